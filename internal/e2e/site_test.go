package e2e

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/corebook/corebook/internal/fixture"
	"github.com/corebook/corebook/notebooks"
)

var allLessons = flag.Bool("all-lessons", false, "run every lesson of the site, and not just three")

func TestSiteRunsTheCourse(t *testing.T) {
	s := newSite(t)
	s.publish(t)
	s.writeCourse()
	if _, err := os.Stat(filepath.Join(s.out, "files", "solutions")); err == nil {
		t.Error("the solutions were published")
	}
	kernels, _ := filepath.Glob(filepath.Join(s.out, "extensions", "*", "static", "*", "kernel.bin"))
	if len(kernels) != 1 {
		t.Fatalf("the site's kernels are %q", kernels)
	}
	if info, err := os.Stat(kernels[0]); err != nil || info.Size() > 8<<20 {
		t.Errorf("the kernel is over 8 MB: %+v, %v", info, err)
	}
	s.open(s.address)
	s.awaitKernel("01-core.ipynb")
	s.await(cell(2) + `.querySelector(".jp-RenderedHTML *")`)
	listing := evaluate[string](s.browser, cell(2)+`.querySelector(".jp-OutputArea").textContent`)
	if strings.Contains(listing, "\n,") {
		t.Errorf("a stored output has commas between its lines: %q", listing)
	}

	lessons := []string{gnomLesson, "de/" + gnomLesson, "14-teacher.ipynb"} // Two share a name, and one reads files.
	if *allLessons {
		lessons = notebooks.Lessons()
	}
	for _, lesson := range lessons {
		s.visit(lesson)
		s.lab.command("notebook:clear-all-cell-outputs")
		start := time.Now()
		s.runAll()
		t.Logf("%s took %.1f s", lesson, time.Since(start).Seconds())
		s.lab.command("docmanager:save")
		s.write(lesson, []byte(evaluate[string](s.browser, stored(lesson))))
		s.run(s.corebook, "run", "--check", lesson)
		foreign := evaluate[[]string](s.browser, fmt.Sprintf(`performance.getEntriesByType("resource")
			.map(entry => entry.name).filter(name => /^http/.test(name) && !name.startsWith(%q))`, s.origin))
		if len(foreign) > 0 {
			t.Errorf("%s fetched %q", lesson, foreign)
		}
	}
	s.screenshot("site")
}

// JupyterLite would leave out a notebook of this name, and take its folder for a file.
const ownNotebook = "week 1.2/Untitled.ipynb"

func TestSiteOfAFolder(t *testing.T) {
	s := newSite(t)
	s.writeNotebook(ownNotebook, "MOV 0, 1", "'the second cell'")
	s.write("week 1.2/müller.red", []byte(";name M\xfcller\nMOV 0, 1\n"))
	s.publish(t, s.dir)
	s.visit(ownNotebook)
	s.await(keywords(cell(0)) + ` === "MOV"`)
	s.checkFiles(t)
	s.checkConversation(t)
	s.checkFailedRunAll()
	s.checkRunawayCells(t)
	s.checkEditsOutliveANewSite(t)
}

func (s *site) checkFiles(t *testing.T) {
	s.upload("week 1.2/notepad.red", []byte("\xff\xfe;\x00n\x00a\x00m\x00e\x00 \x00\xd6\x00\n\x00J\x00M\x00P\x00 \x000\x00"))
	fixture.WantAll(t, s.execute(`load("*.red").map(w => w.name).join()`), "Müller,Ö")
	fixture.WantAll(t, s.execute(`save("out/a/NOTES", "ä"); save("out/a/NOTES", "äö"); readFile("/week 1.2/out/a/NOTES")`), "äö")
	fixture.WantAll(t, s.execute(`readFile("muller.red")`), `did you mean \"müller.red\"`)
	s.execute(`save("out/core.png", battle(classics.imp, classics.dwarf).snapshot(10))`)
	fixture.WantAll(t, evaluate[string](s.browser, contents+`.get("week 1.2/out", {content: true}).then(folder =>
		folder.content.map(f => [f.name, f.type, f.content?.slice(0, 5)]).sort().join(";"))`),
		"a,directory,;core.png,file,iVBOR")
	const resumed = `match(classics.paper, classics.stone, {rounds: 20, checkpoint: "night.checkpoint"}).seed`
	fixture.WantAll(t, s.execute("var first = "+resumed+"; 'played'"), "played")
	fixture.WantAll(t, s.execute("first === "+resumed+" && 'resumed'"), "resumed")
}

func (s *site) checkConversation(t *testing.T) {
	s.start(`"hello " + input("Name?")`)
	s.answer("Gnom")
	fixture.WantAll(t, s.shown(), "hello Gnom")
	fixture.WantAll(t, s.execute(`await new Promise(done => setTimeout(done, 5, "later"))`), "later")
	fixture.WantAll(t, s.execute("match?"), "rounds")
	fixture.WantAll(t, s.execute("cluster()"), "cannot be used from a browser")
	fixture.WantAll(t, evaluate[string](s.browser, panel+`.sessionContext.session.kernel
		.requestComplete({code: "tourn", cursor_pos: 5}).then(reply => reply.content.matches.join())`), "tournament")
}

// checkFailedRunAll wants a cell that never ran to show no number.
func (s *site) checkFailedRunAll() {
	s.setSource(0, "throw new Error('stop here')")
	s.begin("notebook:run-all-cells")
	s.shown()
	s.execute("'after the reply to the second cell'")
	s.await(cell(1) + `.querySelector(".jp-InputPrompt").textContent === "[ ]:"`)
}

func (s *site) checkRunawayCells(t *testing.T) {
	s.execute("const kept = 'still here'")
	stop := func(code, sign string) string {
		s.start("console.log('begun');" + code)
		s.await(cell(0) + ".querySelector('.jp-OutputArea')?.textContent.match(/" + sign + "/)")
		start := time.Now()
		s.lab.command("notebook:interrupt-kernel")
		defer func() { t.Logf("%s stopped after %v", code, time.Since(start)) }()
		return s.shown()
	}
	fixture.WantAll(t, stop("for (;;);", "begun"), "Interrupted")
	fixture.WantAll(t, stop("const fib = n => n < 2 ? n : fib(n - 1) + fib(n - 2); fib(99)", "begun"), "Interrupted")
	fixture.WantAll(t, stop("match(classics.paper, classics.mice, {rounds: 1e5})", "left"), "Interrupted")
	fixture.WantAll(t, stop("match(classics.paper, classics.mice, {rounds: 1e5, checkpoint: 'long'})", "left"), "Interrupted")
	fixture.WantAll(t, s.execute("function deep() { [1].map(deep) }; deep()"), "RangeError")
	fixture.WantAll(t, s.execute("{ const all = []; for (;;) all.push(new Uint8Array(1e6)) }"), "Out of memory")
	fixture.WantAll(t, s.execute("kept"), "still here")

	// What eval compiles has no preemption points. So long a text is sent without waiting for one.
	fixture.WantAll(t, stop(`eval("console.log('inside'.padEnd(40000)); for (;;);")`, "inside"), "variables are gone")
	fixture.WantAll(t, s.execute("typeof kept"), "undefined")
}

func (s *site) checkEditsOutliveANewSite(t *testing.T) {
	s.setSource(0, "'my own work'")
	saved := func() bool { return strings.Contains(evaluate[string](s.browser, stored(ownNotebook)), "my own work") }
	fixture.Await(t, "the edit to be saved by itself", saved)
	s.await("!" + panel + ".context.model.dirty")
	s.write("week 1.2/news.txt", []byte("a new file"))
	s.publish(t, s.dir)
	s.visit(ownNotebook)
	s.await(cell(0) + `.textContent.includes("my own work")`)
	fixture.WantAll(t, s.execute(`readFile("news.txt") + readFile("out/a/NOTES")`), "a new fileäö")
}
