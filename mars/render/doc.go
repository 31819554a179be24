// Package render shows a battle: the core at one moment or at several, a range of
// it with its disassembly, address against time, charts, an animation, and a
// player for the browser. Each has a text form for a terminal, and the same
// battle always gives the same bytes.
package render
