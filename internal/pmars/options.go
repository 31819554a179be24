package pmars

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/redcode"
)

const usage = `Usage: corebook pmars [options] FILE...
The file - is standard input, and 2- is two warriors from it.

  -r N   rounds to play [1]              -b     brief: no listings
  -s N   core size [8000]                -k     results in KotH format
  -c N   cycles until a tie [80000]      -o     sort the results by score
  -p N   most processes [8000]           -8     enforce ICWS'88
  -l N   greatest length [100]           -f     take the placements from the warriors' code
  -d N   least distance [the length]     -F N   first address of the second warrior
  -S N   size of P-space [core / 16]     -P     play every placement, none twice
  -R N   read limit [none]               -= F   score formula [(W*W-1)/S]
  -W N   write limit [none]              -@ F   read more options from the file F
  -Q N   exit with a score or a rank
`

// unset is a number that no option has given.
const unset = -1

const (
	maxLength      = 1000 // as in pMARS
	maxOptionFiles = 32   // ends a file that includes itself
)

// options is a parsed command line.
type options struct {
	config                                            mars.Config
	rounds, position, query                           int
	brief, koth, sorted, icws88, fixed, permute, help bool
	formula                                           string
	files                                             []string // "" is standard input

	stdin    *bufio.Reader
	included int
}

func parseOptions(args []string, stdin io.Reader) (*options, error) {
	o := &options{config: mars.Presets()[0], rounds: unset, query: unset, stdin: bufio.NewReader(stdin)}
	o.formula = "(W*W-1)/S"
	o.config.Distance, o.config.PSpace = unset, unset
	err := o.parse(func() (word string, _ error) {
		if len(args) > 0 {
			word, args = args[0], args[1:]
		}
		return word, nil
	})
	if err != nil || o.help || o.onlyAsks() {
		return o, err
	}
	return o, o.applyDefaults()
}

// onlyAsks reports whether the command is a question about the program, as in `pmars -Q 1000`.
func (o *options) onlyAsks() bool { return o.query >= 1000 && len(o.files) == 0 }

func (o *options) parse(next words) error {
	for {
		word, err := next()
		switch {
		case err != nil || word == "" || word == "$":
			return err
		case word == "--help" || word == "-h":
			o.help = true
		case word[0] == '-' && word != "-":
			err = o.parseFlags(word, next)
		default:
			err = o.addWarriors(word)
		}
		if err != nil {
			return err
		}
	}
}

func (o *options) addWarriors(word string) error {
	count := 1
	if digits, fromStdin := strings.CutSuffix(word, "-"); fromStdin {
		if digits != "" {
			count, _ = strconv.Atoi(digits)
		}
		if count < 1 {
			return fmt.Errorf("%q is not a number of warriors to read from standard input", word)
		}
		word = ""
	}
	if count > mars.MaxWarriors-len(o.files) {
		return fmt.Errorf("a battle takes %d warriors at most", mars.MaxWarriors)
	}
	for range count {
		o.files = append(o.files, word)
	}
	return nil
}

// parseFlags reads a group such as -bkr, in which only the last flag may take a value.
func (o *options) parseFlags(group string, next words) error {
	for i, flag := range group[1:] {
		if on := o.toggle(flag); on != nil {
			*on = !*on
			continue
		}
		if number, _, _ := o.number(flag); number == nil && flag != '=' && flag != '@' {
			return unknownFlag(flag, group)
		}
		if i+2 < len(group) {
			return fmt.Errorf("-%c takes its value after a space, not as in %s", flag, group)
		}
		value, err := next()
		if err != nil {
			return err
		}
		if value == "" || value == "$" {
			return fmt.Errorf("-%c needs a value", flag)
		}
		return o.set(flag, value)
	}
	return nil
}

func (o *options) toggle(flag rune) *bool {
	switch flag {
	case 'b':
		return &o.brief
	case 'k':
		return &o.koth
	case 'o':
		return &o.sorted
	case '8':
		return &o.icws88
	case 'f':
		return &o.fixed
	case 'P':
		return &o.permute
	}
	return nil
}

func (o *options) number(flag rune) (value *int, least, most int) {
	c := &o.config
	switch flag {
	case 'r':
		return &o.rounds, 0, arena.MaxRounds
	case 's':
		return &c.CoreSize, 2, mars.MaxCoreSize
	case 'c':
		return &c.Cycles, 1, mars.MaxCycles
	case 'p':
		return &c.Processes, 1, mars.MaxProcesses
	case 'l':
		return &c.Length, 1, maxLength
	case 'd':
		return &c.Distance, 1, mars.MaxCoreSize
	case 'S':
		return &c.PSpace, 1, mars.MaxCoreSize
	case 'R':
		return &c.ReadLimit, 1, mars.MaxCoreSize
	case 'W':
		return &c.WriteLimit, 1, mars.MaxCoreSize
	case 'F':
		return &o.position, 0, 1 << 30 // it is a seed too, so it may lie outside the core
	case 'Q':
		return &o.query, 0, math.MaxInt32
	}
	return nil, 0, 0
}

func (o *options) set(flag rune, value string) error {
	switch flag {
	case '=':
		o.formula = value
		return nil
	case '@':
		return o.include(value)
	}
	number, least, most := o.number(flag)
	n, err := strconv.ParseUint(value, 10, 31)
	if err != nil || int(n) < least || int(n) > most {
		return fmt.Errorf("-%c takes a whole number from %d to the limit of %d, not %q", flag, least, most, value)
	}
	*number = int(n)
	return nil
}

func unknownFlag(flag rune, group string) error {
	switch flag {
	case 'e':
		return errors.New("-e starts pMARS's debugger, which corebook lacks; use debug(a, b) in `corebook lab` or `corebook repl`")
	case 'v':
		return errors.New("-v sets up pMARS's display, which corebook lacks; use battle(a, b) in `corebook lab`")
	case 'V':
		return errors.New("-V traces pMARS's assembler, which corebook lacks; use -r 0 to see the listing")
	}
	return fmt.Errorf("unknown option -%c in %s; --help lists the options", flag, group)
}

// include parses a file of options. On standard input, warriors may follow a $.
func (o *options) include(file string) error {
	o.included++
	if o.included > maxOptionFiles {
		return fmt.Errorf("-@ is used past the limit of %d times; does %s include itself?", maxOptionFiles, file)
	}
	if file == "-" {
		return o.parse(wordsOf(o.stdin))
	}
	text, err := readFile(file)
	if err != nil {
		return err
	}
	return o.parse(wordsOf(bufio.NewReader(strings.NewReader(text))))
}

// applyDefaults fills in the defaults that depend on other options, and checks them together.
func (o *options) applyDefaults() error {
	c, warriors := &o.config, len(o.files)
	if c.Distance == unset {
		c.Distance = c.Length
	}
	if c.PSpace == unset {
		c.PSpace = mars.DefaultPSpace(c.CoreSize)
	}
	if o.icws88 {
		c.Dialect = redcode.Dialect88
	}
	switch {
	case warriors == 0:
		return errors.New("no warrior file is given\n\n" + strings.TrimSpace(usage))
	case o.fixed && o.position != 0:
		return errors.New("-f and -F both choose the placements; give only one")
	case c.CoreSize < warriors*c.Distance:
		return fmt.Errorf("a core of %d is too small for %d warriors at a distance of %d; lower -l and -d", c.CoreSize, warriors, c.Distance)
	case o.position != 0 && o.position < c.Distance:
		return fmt.Errorf("-F %d is nearer than the least distance, %d", o.position, c.Distance)
	case c.PSpace > c.CoreSize:
		return fmt.Errorf("a P-space of %d is larger than the core", c.PSpace)
	case o.permute && warriors != 2:
		return fmt.Errorf("-P needs two warriors, not %d", warriors)
	case o.rounds == unset && o.permute:
		o.rounds = arena.Options{Config: *c, Rounds: arena.All}.NominalRounds()
	case o.rounds == unset:
		o.rounds = 1
	}
	return c.Validate()
}
