package display

import (
	"strings"
	"testing"
)

func TestABarIsWipedWithoutEscapeCodes(t *testing.T) {
	var screen strings.Builder
	terminal := &Terminal{Out: &screen, Err: &screen}
	terminal.drawBar("10% 鼠")
	terminal.drawBar("20%")
	terminal.Print(Stdout, "done\n")
	if want := "\r10% 鼠\r" + "\r20%   \r" + "\r   \r" + "done\n"; screen.String() != want {
		t.Errorf("wrote %q, want %q", &screen, want)
	}
}
