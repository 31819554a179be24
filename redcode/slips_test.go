package redcode_test

import (
	"math/rand/v2"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/corebook/corebook/redcode"
)

// A slip replaces one match of a pattern in a line.
type slip struct {
	name        string
	pattern     *regexp.Regexp
	replacement string
	inComments  bool // the pattern sees the whole line, and not only its code
}

func slips() []slip {
	inCode := func(name, pattern, replacement string) slip {
		return slip{name, regexp.MustCompile(pattern), replacement, false}
	}
	inLine := func(name, pattern, replacement string) slip {
		return slip{name, regexp.MustCompile(pattern), replacement, true}
	}
	return []slip{
		inCode("a space for a comma", `,\s*`, " "),
		inCode("a lost comma", `,`, ""),
		inCode("a lost space", `\b[ \t]+`, ""),
		inCode("a semicolon for a colon", `:`, ";"),
		inLine("a stray END", `^`, "END\n"),
		inLine("a stray header", `^`, ";redcode-94\n"),
		inLine("a comment like a header", `^`, ";Redcode: the main loop\n"),
		inLine("a stray FOR 0", `^`, "FOR 0\n"),
		inLine("a line in FOR 0", `^.*\n`, "FOR 0\n${0}ROF\n"),
		inLine("a lost ROF", `(?i)^\s*rof\b`, ""),
		inLine("a backslash after a comment", `\n`, " ; \\\n"),
		inLine("a soft break after a comment", `\n`, " ; so\v"),
		inLine("a line separator after a comment", `\n`, " ; so\u2028"),
	}
}

// apply makes the slip at a random place, and returns the line as it then is.
func (s slip) apply(lines []string, random *rand.Rand) (text, changed string, ok bool) {
	for _, i := range random.Perm(len(lines)) {
		line, seen := lines[i], lines[i]
		if !s.inComments {
			seen, _, _ = strings.Cut(line, ";")
		}
		if matches := s.pattern.FindAllStringIndex(seen, -1); len(matches) > 0 {
			m := matches[random.IntN(len(matches))]
			changed = line[:m[0]] + string(s.pattern.ExpandString(nil, s.replacement, line, m)) + line[m[1]:]
			return strings.Join(lines[:i], "") + changed + strings.Join(lines[i+1:], ""), changed, true
		}
	}
	return "", "", false
}

// ordinaryLine is an instruction or an EQU as people write it on purpose: each
// sign in it has a space on both sides or on neither, and nothing is compared.
const ordinaryLine = `(?i)^\s*(\w+:\s*|\w+\s+){0,2}(dat|jmp|spl|nop|equ)\b(\.\w+)?\s*[#$@<>*{}]?\s*` +
	`[-+(]*\w[\w&]*\)*(([-+*/%]|\s+[-+*/%]\s+)[-+(]*\w[\w&]*\)*)*\s*(;.*)?\s*$`

func TestNoSlipChangesTheCodeInSilence(t *testing.T) {
	ordinary := regexp.MustCompile(ordinaryLine)
	check := func(t *testing.T, warriors []*redcode.Warrior, tries int) {
		random := rand.New(rand.NewPCG(5, 6))
		noticed := map[string]int{}
		for _, w := range warriors {
			if countWarnings(w) > 0 {
				continue // a new warning could not be told from the old
			}
			lines := strings.SplitAfter(strings.ReplaceAll(w.Source.Text, "\r\n", "\n")+"\n", "\n")
			for _, s := range slices.Repeat(slips(), tries) {
				source := w.Source
				text, changed, ok := s.apply(lines, random)
				if !ok {
					continue
				}
				source.Text = text
				got, err := redcode.Inspect(source, w.Environment)
				switch {
				case err != nil || countWarnings(got) > 0:
					noticed[s.name]++
				case reflect.DeepEqual(got.Program, w.Program):
				case len(got.Code) == len(w.Code) && !s.inComments && ordinary.MatchString(changed):
				default:
					t.Errorf("%s: %s changes the code in silence: %q", w.Source.File, s.name, changed)
				}
			}
		}
		if len(noticed) < len(slips())-3 { // Rare line breaks are read rightly, and few labels have a colon.
			t.Errorf("some slips were never made: %v", noticed)
		}
	}
	t.Run("classics", func(t *testing.T) { check(t, classicWarriors(), 20) })
	t.Run("archive", func(t *testing.T) { check(t, archiveWarriors(t), 2) })
}

// countWarnings counts the warnings that no other rules would remove.
func countWarnings(w *redcode.Warrior) int {
	n := 0
	for _, warning := range w.Warnings {
		if !warning.Misfit {
			n++
		}
	}
	return n
}

// A warning on many sound warriors would teach users to ignore warnings.
func TestFewRealWarriorsGetAWarning(t *testing.T) {
	warriors := archiveWarriors(t)
	warned := 0
	for _, w := range warriors {
		warned += min(countWarnings(w), 1)
	}
	if warned*20 > len(warriors) {
		t.Errorf("%d of %d warriors get a warning", warned, len(warriors))
	}
}
