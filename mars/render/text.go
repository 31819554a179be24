package render

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/corebook/corebook/display/chart"
	"github.com/corebook/corebook/internal/text"
	"github.com/corebook/corebook/mars/replay"
)

// In text, the core is at most textRows lines of textColumns characters.
const textColumns, textRows = 50, 16

// letter stands for a warrior in text. Each has a capital.
func letter(warrior int) rune {
	return []rune("abcdefghijklmnopqrstuvwxyzγδθλξπσφψω")[warrior]
}

// SnapshotText draws the core with characters.
func SnapshotText(now *replay.Snapshot) string {
	foot := legendText(now.Setup, now) + coreKeyText(now.Setup)
	return fmt.Sprintf("%s\n%s\n\n%s\n%s", now.Title(), now.Moment(), coreText(now), foot)
}

// cellsPerLetter is a round number.
func cellsPerLetter(coreSize int) int {
	rows := chart.Ticks(0, float64(max(coreSize/textColumns, textRows)), textRows)
	return max(1, int(rows[1]))
}

func coreText(now *replay.Snapshot) string {
	per := cellsPerLetter(now.Rules.CoreSize)
	var letters []rune
	for marks := range slices.Chunk(now.Marks(), per) {
		counts := make([]int, len(now.Warriors))
		for _, mark := range marks {
			if mark.Owner != replay.Nobody {
				counts[mark.Owner]++
			}
		}
		if most := slices.Max(counts); most > 0 {
			letters = append(letters, letter(slices.Index(counts, most)))
		} else {
			letters = append(letters, '.')
		}
	}
	for warrior := range now.Warriors {
		for _, address := range now.Processes(warrior) {
			letters[address/per] = unicode.ToUpper(letter(warrior))
		}
	}
	var out strings.Builder
	address := 0
	for row := range slices.Chunk(letters, textColumns) {
		fmt.Fprintf(&out, "%*d %s\n", len(strconv.Itoa(now.Rules.CoreSize-1)), address, string(row))
		address += per * textColumns
	}
	return out.String()
}

func coreKeyText(setup *replay.Setup) string {
	return fmt.Sprintf("A letter is %s, and says who wrote there; a capital is a process.", text.Plural(cellsPerLetter(setup.Rules.CoreSize), "cell"))
}

// legendText names the warriors. If there is a snapshot, it says how they stand.
func legendText(setup *replay.Setup, now *replay.Snapshot) string {
	var out strings.Builder
	for warrior, name := range setup.Names() {
		fmt.Fprintf(&out, "%c  %s", letter(warrior), name)
		if now != nil {
			out.WriteString(": " + standing(now, warrior))
			if address, alive := now.Next(warrior); alive {
				fmt.Fprintf(&out, "; next %s at %d", now.Text(address), address)
			}
		}
		out.WriteByte('\n')
	}
	return out.String()
}
