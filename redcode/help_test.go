package redcode_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/corebook/corebook/redcode"
)

func TestHelpOnTheWordsOf1986WorksIn1986(t *testing.T) {
	for word := range strings.FieldsSeq("DAT MOV ADD SUB JMP JMZ JMN DJN CMP SPL # $ @ <") {
		topic, _ := redcode.Help(word)
		assemble(t, redcode.Source{Text: ";redcode-86\n" + topic.Example})
	}
}

func TestHelp(t *testing.T) {
	for _, topic := range redcode.Topics() {
		w := assemble(t, redcode.Source{Text: topic.Example})
		if !strings.Contains(topic.Example, topic.Word) || len(w.Warnings) > 0 {
			t.Errorf("%s has a poor example", topic)
		}
	}
	words := strings.Fields(".A .B .AB .BA .F .X .I # $ @ < > * { }")
	for op := range redcode.Opcode(redcode.NumOpcodes) {
		words = append(words, strings.ToLower(op.String()))
	}
	for _, word := range words {
		if _, ok := redcode.Help(word); !ok {
			t.Errorf("no help for %s", word)
		}
	}
	for offset, want := range map[int]string{3: ";name", 9: "MOV", 13: ".AB", 15: "@", 18: ""} {
		if topic, _ := redcode.HelpAt(";name X\nmov.ab @ptr, 1", offset); topic.Word != want {
			t.Errorf("at %d: got %q, want %q", offset, topic.Word, want)
		}
	}
	if got := redcode.Words(dwarf + "mo")[:4]; !reflect.DeepEqual(got, []string{"bomb", "loop", "step", "DAT"}) {
		t.Errorf("words start %v", got)
	}
}
