"""Jupyter's own conformance tests, and what needs a real kernel process."""

import os
import signal
import subprocess
import sys
import unittest

import jupyter_kernel_test
from jupyter_client.manager import KernelManager


class Conformance(jupyter_kernel_test.KernelTests):
    kernel_name = "corebook"
    language_name = "javascript"
    file_extension = ".js"
    code_hello_world = "console.log('hello, world')"
    code_stderr = "console.error('oops')"
    completion_samples = [{"text": "tourn", "matches": {"tournament"}}]
    complete_code_samples = ["1", "const a = [1, 2]"]
    incomplete_code_samples = ["function f() {", "match(gnom,"]
    invalid_code_samples = ["1 +* 2"]
    code_page_something = "match?"
    code_generate_error = "throw new Error('oops')"
    code_execute_result = [{"code": "6*7", "result": "42"}, {"code": "[1, 2]", "result": "[ 1, 2 ]"}]
    code_display_data = [
        {"code": "display(table([{a: 1}]))", "mime": "text/html"},
        {"code": "display(battle(classics.gnom, classics.knirps).snapshot(10))", "mime": "image/png"},
    ]
    code_history_pattern = "6*7"
    supported_history_operations = ("tail", "range", "search")
    code_inspect_sample = "match"
    code_clear_output = "display.clear()"


class Welcome(jupyter_kernel_test.IopubWelcomeTests):
    kernel_name = "corebook"
    support_iopub_welcome = True


class Process(unittest.TestCase):
    transport = "tcp"

    def setUp(self):
        self.manager = KernelManager(kernel_name="corebook", transport=self.transport)
        self.manager.start_kernel()
        self.addCleanup(self.manager.shutdown_kernel)
        self.client = self.manager.client()
        self.client.start_channels()
        self.addCleanup(self.client.stop_channels)
        self.client.wait_for_ready(60)

    def shown(self, code, on_print=lambda: None, **options):
        """Returns a cell's value, or the name of its error."""
        seen = [None]

        def watch(message):
            kind, content = message["msg_type"], message["content"]
            if kind == "stream":
                on_print()
            elif kind in ("execute_result", "error"):
                seen.append(content.get("ename") or content["data"]["text/plain"])

        self.client.execute_interactive(code, output_hook=watch, timeout=60, **options)
        return seen[-1]

    def test_interrupt_keeps_the_variables(self):
        ways = [self.manager.interrupt_kernel]
        if os.name == "posix":
            ways.append(lambda: self.manager.signal_kernel(signal.SIGINT))
        self.shown("const kept = 7")
        for interrupt in ways:
            for work in ["for (;;);", "for (;;) match(classics.paper, classics.stone, {rounds: 10000})"]:
                self.assertEqual(self.shown("console.log('go'); " + work, interrupt), "Interrupted")
                self.assertEqual(self.shown("kept"), "7")

    @unittest.skipUnless(os.name == "posix", "needs signals")
    def test_an_idle_kernel_survives_sigint(self):
        self.manager.signal_kernel(signal.SIGINT)
        self.assertEqual(self.client.kernel_info(reply=True, timeout=60)["content"]["status"], "ok")

    def test_restart(self):
        for now in (False, True):
            self.shown("var old = 1")
            self.manager.restart_kernel(now=now)
            self.client.wait_for_ready(60)
            self.assertEqual(self.shown("old"), "ReferenceError")

    def test_input(self):
        answer = lambda request: self.client.input(request["content"]["prompt"][0])
        self.assertEqual(self.shown("input('2?') * 21", stdin_hook=answer, allow_stdin=True), "42")


@unittest.skipUnless(os.name == "posix", "ipc needs Unix sockets")
class ProcessOverIPC(Process):
    transport = "ipc"


class Orphan(unittest.TestCase):
    def test_exits_with_its_parent(self):
        parent = (
            "import os; from jupyter_client.manager import start_new_kernel;"
            "kernel = start_new_kernel(kernel_name='corebook'); os._exit(0)"
        )
        # The kernel inherits the pipe, which ends only when it does.
        subprocess.run([sys.executable, "-c", parent], stdout=subprocess.PIPE, timeout=60, check=True)


if __name__ == "__main__":
    unittest.main()
