package pmars

import (
	"bytes"
	"cmp"
	"fmt"

	"github.com/corebook/corebook/redcode"
)

func nameAndAuthor(w *redcode.Warrior) (name, author string) {
	header := w.Source.Header()
	return cmp.Or(header.RawName, "Unknown"), cmp.Or(header.RawAuthor, "Anonymous")
}

// writeListing writes a warrior in pMARS's columns.
func writeListing(out *bytes.Buffer, w *redcode.Warrior) {
	name, author := nameAndAuthor(w)
	fmt.Fprintf(out, "Program \"%s\" (length %d) by \"%s\"\n\n", name, len(w.Code), author)
	icws88, hasEntry := w.Dialect == redcode.Dialect88, w.Start < len(w.Code)
	if hasEntry && !icws88 {
		fmt.Fprintln(out, "       ORG      START")
	}
	for i, in := range w.Code {
		label, operation := "", in.Opcode.String()
		if i == w.Start {
			label = "START"
		}
		if !icws88 {
			operation += "." + in.Modifier.String()
		}
		fmt.Fprintf(out, "%-6s %-6s %s%6d, %s%6d     \n", label, operation,
			in.AMode, redcode.Signed(in.A, w.CoreSize), in.BMode, redcode.Signed(in.B, w.CoreSize))
	}
	if hasEntry && icws88 {
		fmt.Fprintln(out, "       END      START")
	}
	fmt.Fprintln(out)
}
