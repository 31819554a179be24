"""Measures a kernel through jupyter_client. Usage: measure.py KERNEL"""

import json
import statistics
import sys
import time

import psutil
from jupyter_client.manager import KernelManager

LAUNCHES, CELLS = 5, 10_000


def launch():
    start = time.perf_counter()
    manager = KernelManager(kernel_name=sys.argv[1])
    manager.start_kernel()
    client = manager.client()
    client.start_channels()
    client.kernel_info(reply=True, timeout=60)
    took = time.perf_counter() - start
    client.wait_for_ready(60)
    return manager, client, took


def round_trip(client):
    """From the request to its reply. The outputs are then read, untimed."""
    start = time.perf_counter()
    sent = client.execute("1 + 1")
    frames = client.shell_channel.socket.recv_multipart()
    took = time.perf_counter() - start
    assert client.session.deserialize(client.session.feed_identities(frames)[1])["content"]["status"] == "ok"
    while True:
        message = client.get_iopub_msg(timeout=60)
        if message["parent_header"].get("msg_id") == sent and message["content"].get("execution_state") == "idle":
            return took, time.perf_counter() - start


launches = []
for attempt in range(LAUNCHES):
    manager, client, took = launch()
    launches.append(took)
    if attempt < LAUNCHES - 1:
        client.stop_channels()
        manager.shutdown_kernel()

megabytes = lambda: psutil.Process(manager.provisioner.pid).memory_info().rss / 1e6
figures = {"launch-ms": 1000 * statistics.median(launches), "idle-MB": megabytes()}
trips = [round_trip(client) for _ in range(CELLS // 10)]
figures["MB-at-1000-cells"] = megabytes()
trips += [round_trip(client) for _ in range(CELLS - len(trips))]
figures["MB-at-10000-cells"] = megabytes()
figures["reply-ms"], figures["outputs-ms"] = (1000 * statistics.median(times) for times in zip(*trips))
client.stop_channels()
manager.shutdown_kernel()
print(json.dumps(figures))
