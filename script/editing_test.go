package script

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func editingHost(t testing.TB) *Host {
	h := newHost(t)
	run(t, h, `const größe = {eins: 1, get effect() { effects++; return {x: 1} }}, ws = [classics.imp]; let effects = 0
		const proxy = new Proxy({a: 1}, {ownKeys() { effects++ }, get() { effects++ }}); save("hill/imp.red", ws[0])`)
	return h
}

// A | marks the cursor. Each case lists all the words that should be offered.
func TestComplete(t *testing.T) {
	h := editingHost(t)
	run(t, h, `const text = "step EQU 4\nstart EQU 2\ngap EQU 1\nbomb EQU DAT 0\nJMP step, <start+gap", ts = [assemble(text)]`)
	for marked, want := range map[string]string{
		"assem|":                                "assemble",
		"1 + grö| + 2":                          "größe",
		"whi|":                                  "while",
		"größe.|":                               "effect eins",
		"größe?.ei|":                            "eins",
		"größe.effect.|":                        "",
		"proxy.|":                               "a",
		"classics.knirps|":                      "knirps knirpsGrab knirpsKanone",
		"ws[0].st|":                             "start strategy",
		"`${ws[0].name.toUp|":                   "toUpperCase",
		`"a(".padS|`:                            "padStart",
		"[1, 2].flatM|":                         "flatMap",
		"Math.fl|":                              "floor",
		"display.cl|":                           "clear",
		"assemble(x).with({}).au|":              "author",
		"assemble(x)\n  .code.joi|":             "join",
		"assemble(x).warnings[i].col|":          "column",
		"assemble(x, {|":                        "name rules",
		"assemble(f(1, 2), {name: [1], r|})":    "rules",
		"assemble(x, {name: grö|":               "größe",
		`assemble(x, {rules: "94|"})`:           "94 94nop 94x",
		"assemble(x, {rules: {c|":               "coreSize cycles",
		"assemble(x, {rules: {preset: 't|":      "tiny",
		`load("hi|`:                             "hill/",
		`grade("hi|`:                            "hill/",
		`load("hill/|")`:                        "hill/imp.red",
		"// assem|":                             "",
		"nothing.|":                             "",
		"ts[0].with({|":                         "step start gap",
		"ts[0].with({gap: 2, st|":               "step start",
		"ts[0].with({gap: 2}).with({g|":         "gap",
		"ts[0].with({gap: tex|":                 "text",
		"classics.dwarf.with({|":                "step",
		"optimize(ts[0], {|":                    "step start gap",
		"f(1, optimize(text, {step: [1, 9], g|": "gap",
		"optimize(ts[0].with({gap: 1, a: 2}),\n{g|": "gap",
		"optimize(v => v, {|":                       "",
		"optimize(unknown, {|":                      "",
		"optimize(text, {step: [1, 9]}, ts, {sta|":  "stages",
		"%%r|":                            "%%redcode",
		"%%js\nassem|":                    "assemble",
		"%%redcode\nJM|":                  "JMP JMZ JMN",
		"%%redcode\nsp|":                  "spl",
		"%%redcode\nMOV.A| 0, 1":          "A AB",
		"%%redcode\nbomb DAT 0\nMOV @bo|": "bomb",
		";redcode\n;na|":                  "name",
		"MOV 0, 1 ; JM|":                  "",
	} {
		before, after, _ := strings.Cut(marked, "|")
		words, from, to := h.Complete(before+after, len(before))
		var got []string
		for _, word := range words {
			got = append(got, word.Text)
			if to != len(before) || !strings.HasPrefix(word.Text, before[from:]) {
				t.Errorf("%s: %s would replace %d to %d", marked, word.Text, from, to)
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %v, want %s", marked, got, want)
		}
	}
	if run(t, h, "effects") != "0" {
		t.Error("completion ran the user's code")
	}
}

func TestInspect(t *testing.T) {
	h := editingHost(t)
	for marked, want := range map[string]string{
		"asse|mble":               "assemble(source, {name, rules})",
		"assemble(nothing|, 1)":   "assemble(source",
		"range(1, |":              "range(from",
		"assemble(x, {na|me: 1})": "name: string",
		"ws[0].wi|th":             "Warrior.with(values)",
		"ws[0].code|":             "Warrior.code",
		"größe|":                  "{ eins: 1",
		"%%redcode\nDJ|N 0, 1":    "DJN (opcode)",
		"MOV.A|B 0, 1":            ".AB (modifier)",
		"MOV 0, |@1":              "@ (mode)",
		"assemble(`SP|L 0`)":      "SPL (opcode)",
		"JMZ|":                    "JMZ (opcode)",
		"nothing|":                "",
	} {
		before, after, _ := strings.Cut(marked, "|")
		bundle := h.Inspect(before+after, len(before))
		if (bundle == nil) != (want == "") || bundle != nil && !strings.HasPrefix(bundle.Text, want) {
			t.Errorf("%s: got %v, want %s", marked, bundle, want)
		}
	}
}

func TestIsComplete(t *testing.T) {
	h := newHost(t)
	for code, want := range map[string]string{
		"":                          "complete",
		"1 + 1":                     "complete",
		"await f()":                 "complete",
		"match?":                    "complete",
		"1 +":                       "incomplete",
		"x ?":                       "incomplete",
		"await f(":                  "incomplete  ",
		"function f() {\n if (x) {": "incomplete    ",
		"({a: 1,":                   "incomplete    ",
		"f(`text\nmore":             "incomplete",
		"/* comment":                "incomplete",
		"%%js":                      "incomplete",
		"%%redcode x":               "incomplete",
		"MOV 0, 1":                  "incomplete",
		"MOV 0, 1\n":                "complete",
		"MOV 0, 1\nEND":             "complete",
		"1 +* 2":                    "invalid",
		"f())":                      "invalid",
		"'open":                     "invalid",
		"%%nothing":                 "invalid",
	} {
		if status, indent := h.IsComplete(code); status+indent != want {
			t.Errorf("%q: got %q, want %q", code, status+indent, want)
		}
	}
}

func TestNoTextUpsetsTheHost(t *testing.T) {
	h, random := editingHost(t), rand.New(rand.NewPCG(1, 2))
	pieces := append(strings.Fields("( ) [ ] { } . ?. ... , : ; ? ' \" ` ${ / /* // \\ = => % %%js %%redcode ws größe assemble rules MOV 0 await const class var x \xff"), " ", "\n", "\r")
	for range 2000 {
		code := ""
		for range random.IntN(9) {
			code += pieces[random.IntN(len(pieces))]
		}
		cursor := random.IntN(len(code) + 1)
		if _, from, to := h.Complete(code, cursor); from < 0 || from > to || to > len(code) {
			t.Fatalf("%q at %d: completion replaces %d to %d", code, cursor, from, to)
		}
		h.Inspect(code, cursor)
		h.IsComplete(code)
		_, err := h.Execute(t.Context(), code, &transcript{})
		if err != nil && strings.HasPrefix(err.Error(), "InternalError") {
			t.Errorf("%q: %v", code, err)
		}
	}
}
