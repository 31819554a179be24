package mars_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/redcode"
)

func TestAssembleNamesAPresetThatFits(t *testing.T) {
	const long = "FOR 150\nDAT 0\nROF"
	for _, test := range []struct{ rules, source, ending string }{
		{"94", ";assert CORESIZE==800\nJMP 0", `this warrior asserts CORESIZE==800: try rules "tiny"`},
		{"94", ";assert CORESIZE==1234\nJMP 0", "this warrior asserts CORESIZE==1234"},
		{"94", long, `try rules "94x"`},
		{"94", ";redcode-lp\n" + long, `try rules "lp"`},
		{"94", "FOR 500\nDAT 0\nROF", "allow a length of 100"},
		{"94", ";redcode-86\n" + strings.Repeat("DAT 0\n", 150), `try rules "86"`},
		{"88", "MOV }1, 2", "or choose rules of '94: try rules \"94\""},
		{"94nop", "LDP #0, 1", `try rules "94"`},
	} {
		rules, _ := mars.Preset(test.rules)
		_, err := rules.Assemble(redcode.Source{Text: test.source}, 2, 1)
		var problems redcode.Diagnostics
		if !errors.As(err, &problems) || !strings.HasSuffix(problems[0].Message, test.ending) {
			t.Errorf("%.40q: got %v, want the ending %s", test.source, err, test.ending)
		}
	}
}

func TestInspectLeavesMisfitsForPlay(t *testing.T) {
	w, err := mars.Inspect(redcode.Source{Text: ";assert CORESIZE==80\nJMP 0"}, nil)
	if err != nil || len(w.Warnings) != 1 || !strings.Contains(w.Warnings[0].Message, `"nano"`) {
		t.Errorf("got %+v, %v", w, err)
	}
}

func TestWhereADialectComesFrom(t *testing.T) {
	rules := func(name string) *mars.Config {
		if c, err := mars.Preset(name); err == nil {
			return &c
		}
		return nil
	}
	for _, test := range []struct {
		header, loaded, played string
		want                   redcode.Dialect
	}{
		{"", "", "94", "94"},
		{"", "", "86", "86"},
		{"", "86", "94", "86"},
		{"", "94", "86", "94"},
		{";redcode-94\n", "", "kdk", "kdk"},
		{";redcode-84\n", "86", "94", "84"},
	} {
		w, err := mars.Inspect(redcode.Source{Text: test.header + "MOV #0, 1"}, rules(test.loaded))
		if err == nil {
			w, err = rules(test.played).Assemble(w.Source, 2, 1)
		}
		if err != nil || w.Dialect != test.want {
			t.Errorf("%+v: got %+v, %v", test, w, err)
		}
	}
}

func TestAdviceNamesTheHeaderUnderWhichAProgramLives(t *testing.T) {
	const twins = "DAT 0\nDAT 99\nstart MOV @-2, @-1\nCMP -3, #9\nJMP 4\nADD #1, -5\nADD #1, -5\nJMP -5\n" +
		"MOV #99, 93\nJMP 93"
	for source, want := range map[string]string{
		twins:                                    ";redcode-84",
		strings.ReplaceAll(twins, ",", ""):       ";redcode-84",
		"DAT 0\nstart CMP -1, #0\nDAT 0\nJMP -2": ";redcode-86",
	} {
		_, err := mars.Inspect(redcode.Source{Text: source}, nil)
		got := fmt.Sprint(err)
		if !strings.Contains(got, want) || strings.Count(got, want) != strings.Count(got, ";redcode-") {
			t.Errorf("%q: got %v, want only the advice %s", source, err, want)
		}
	}
}
