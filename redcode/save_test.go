package redcode_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/corebook/corebook/redcode"
)

func TestASavedWarriorLoadsAsTheSame(t *testing.T) {
	const code = "step EQU (4 + 1) ; far\nstart ADD #step, bomb\nMOV #0, @bomb\nJMP start\nbomb DAT #2 - step"
	heads := []string{
		"", "\n\n", ";redcode\n", ";redcode-tiny\n;name A\n", ";redcode-86\n", "; redcode\n",
		";redcodes are fun\n;names too\n",
		";name A\n;name B\n", "; Name A\n", "From: me\n;name A\n;redcode-94 verbose\n", ";name A \\\nand more\n",
	}
	givens := []redcode.Source{
		{}, {File: "hill/stem.red"}, {Name: "Given \\"}, {Name: "Unknown"},
		{Name: "Other", Values: map[string]int{"step": -7}},
	}
	for _, dialect := range dialects() {
		for _, head := range heads {
			for _, source := range givens {
				for _, lineEnd := range []string{"\n", "\r\n", "\r"} {
					source.Text, source.Dialect = strings.ReplaceAll(head+code, "\n", lineEnd), dialect
					w, err := redcode.Assemble(source, standard("94"))
					if err != nil {
						t.Fatalf("%+v: %v", source, err)
					}
					again, err := redcode.Assemble(redcode.Source{Text: w.Saved()}, standard("94"))
					if err != nil || !reflect.DeepEqual(again.Program, w.Program) || again.Name != w.Name ||
						w.Dialect.Historic() && again.Dialect != w.Dialect {
						t.Fatalf("%+v is saved as %q, which gives\n%s", source, w.Saved(), outcome(again, err))
					}
				}
			}
		}
	}
}
