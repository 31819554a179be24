package script

import (
	"testing"

	"github.com/corebook/corebook/internal/fixture/arenatest"
	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/notebooks/classics"
	"github.com/corebook/corebook/redcode"
	"github.com/corebook/corebook/script/internal/bindings/api"
)

// checkAsData checks that a warrior comes back from its instructions, by way of JSON and of a
// saved file, and that it has a child. It reports false if the warrior does not suit the rules.
func checkAsData(t *testing.T, h *Host, source redcode.Source, rules mars.Config) bool {
	t.Helper()
	source.Rules = rules
	original, err := rules.Assemble(source, 2, 100)
	if err != nil {
		return false
	}
	h.define("w", original)
	run(t, h, `
		var copy = assemble(JSON.parse(JSON.stringify({instructions: w.instructions, start: w.start, name: w.name})))
		var child = mutate(w)`)
	copied, _ := api.As[*redcode.Warrior](h.session.Runtime.Get("copy"))
	for _, source := range []redcode.Source{copied.Source, {Text: copied.Saved(), Dialect: redcode.Dialect94}} {
		again, err := rules.Assemble(source, 2, 100)
		if err != nil || arena.Fingerprint(again.Program) != arena.Fingerprint(original.Program) {
			t.Errorf("%s came back as\n%s%v", original.Name, source.Text, err)
		}
	}
	child, _ := api.As[*redcode.Warrior](h.session.Runtime.Get("child"))
	again, err := rules.Assemble(child.Source, 2, 100)
	if err != nil || arena.Fingerprint(again.Program) == arena.Fingerprint(original.Program) {
		t.Errorf("%s has the child\n%s%v", original.Name, child.Source.Text, err)
	}
	return true
}

func TestClassicsAsData(t *testing.T) {
	sources := []redcode.Source{
		{Text: "PIN 0\nJMP 0"},
		{Text: "PIN -3\nJMP 1\nLDP #1, 2"},
		{Text: "DAT #5\nstart CMP #1, <2\nSPL @1\nADD #3, 4\nSUB #3, 4\nMOV #1, @-2\nDJN 0, 3\nEND start"},
	}
	for _, name := range classics.Names() {
		source, _ := classics.Source(name)
		sources = append(sources, source)
	}
	h := newHost(t)
	for _, source := range sources {
		fits := 0
		for _, rules := range mars.Presets() {
			if checkAsData(t, h, source, rules) {
				fits++
			}
		}
		if fits == 0 {
			t.Errorf("no rules suit\n%s", source.Text)
		}
	}
}

func TestTheArchiveAsData(t *testing.T) {
	h, checked := newHost(t), 0
	for _, source := range arenatest.Sources(t, "*/*") {
		for _, rules := range mars.Presets() {
			if checkAsData(t, h, source, rules) {
				checked++
				break
			}
		}
	}
	t.Logf("checked %d", checked)
	if checked == 0 {
		t.Error("no rules suit any warrior of the archive")
	}
}
