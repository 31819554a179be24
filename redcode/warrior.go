package redcode

import "fmt"

// A Source is a warrior before assembly. What it assembles to depends on the
// Environment, so a Source is what is kept from one match to the next.
type Source struct {
	Text    string
	File    string         // shown in diagnostics; may be empty
	Name    string         // replaces the ;name line, if set
	Dialect Dialect        // fixed at loading, if set; a header still wins
	Values  map[string]int // replace the numbers of these EQUs, which must be plain constants

	// These change no instruction. They are here since they must follow a warrior through hills, grading and searches.
	Label  string       // tells it from others of its name, in every result
	Rules  fmt.Stringer // the mars.Config that it was loaded under, if one was named
	Unseen bool         // it was given as bare text, so nobody has seen its warnings
}

// An Environment is all that assembly depends on besides the Source.
type Environment struct {
	Dialect               Dialect // for a Source that has none
	CoreSize              int
	Cycles                int
	Processes             int
	Length                int
	Distance              int
	PSpace                int
	ReadLimit, WriteLimit int // 0 is no limit
	Rounds                int
	Warriors              int
}

// A Warrior is a Source assembled for one Environment. It is shared between
// goroutines, so nothing may change it.
type Warrior struct {
	Program
	Name, Author, Strategy string
	Dialect                Dialect
	CoreSize               int // what the fields of Code were reduced by
	Source                 Source
	Lines                  []Line         // where each instruction of Code was written
	Labels                 map[string]int // offsets into Code
	Environment            Environment
	Warnings               Diagnostics // what assembled, but probably not as it was meant
}

// A Program is the part of a Warrior that a simulator needs.
type Program struct {
	Code  []Instruction
	Start int  // offset of the first instruction to run; pMARS lets it lie past the end
	PIN   *int // programs with the same PIN share their P-space
}

// A Line is a line of source text, numbered from 1.
type Line struct {
	Number int
	Text   string
}
