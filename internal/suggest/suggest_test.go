package suggest_test

import (
	"testing"

	"github.com/corebook/corebook/internal/suggest"
)

func TestNearest(t *testing.T) {
	among := []string{"MOD", "MOV", "JMP", "rounds", "coreSize", "a"}
	for word, want := range map[string]string{
		"move": "MOV", "mvo": "MOV", "jpm": "JMP", "round": "rounds", "ruonds": "rounds",
		"coresize": "coreSize", "core": "coreSize", "": "", "b": "", "banana": "",
	} {
		if got, ok := suggest.Nearest(word, among); got != want || ok != (want != "") {
			t.Errorf("%q: got %q, %v; want %q", word, got, ok, want)
		}
	}
}
