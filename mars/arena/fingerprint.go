package arena

import (
	"encoding/binary"

	"github.com/corebook/corebook/redcode"
)

// Fingerprint returns a string that is the same for two programs exactly if they
// are the same program.
func Fingerprint(program redcode.Program) string {
	text := make([]byte, 0, 128)
	text = binary.AppendUvarint(text, uint64(len(program.Code)))
	text = binary.AppendUvarint(text, uint64(program.Start))
	for _, cell := range program.Code {
		text = append(text, byte(cell.Opcode), byte(cell.Modifier), byte(cell.AMode), byte(cell.BMode))
		text = binary.AppendUvarint(text, uint64(cell.A))
		text = binary.AppendUvarint(text, uint64(cell.B))
	}
	if program.PIN != nil {
		text = binary.AppendVarint(text, int64(*program.PIN))
	}
	return string(text)
}
