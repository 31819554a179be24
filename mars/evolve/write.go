package evolve

import (
	"fmt"
	"strings"

	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/redcode"
)

const evolvedName = "Evolved"

// write makes a program a warrior with a source, in the dialect of the rules.
func write(program redcode.Program, name string, config mars.Config, rounds int) (*redcode.Warrior, error) {
	source := redcode.Source{Text: program.Listing(name, config.Dialect, config.CoreSize), Dialect: config.Dialect}
	// Where a header can name the rules, matches of such warriors then default to them.
	header := redcode.Header{Hill: config.Preset}.Comments()
	if config.Dialect == redcode.Dialect94 && mars.RulesFor(redcode.Source{Text: header}) == config {
		_, body, _ := strings.Cut(source.Text, "\n")
		source.Text = header + body
	}
	warrior, err := redcode.Assemble(source, config.Environment(2, rounds))
	if err != nil || arena.Fingerprint(warrior.Program) != arena.Fingerprint(program) {
		return nil, fmt.Errorf("it cannot be written under rules %s", config)
	}
	return warrior, nil
}
