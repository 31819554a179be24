package redcode_test

import (
	"encoding/binary"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/corebook/corebook/redcode"
)

func ExampleAssemble() {
	env := redcode.Environment{CoreSize: 8000, Length: 100}
	w, _ := redcode.Assemble(redcode.Source{Text: ";name Imp\nMOV 0, 1"}, env)
	fmt.Println(w.Name, w.Code[0].Format(env.CoreSize))

	_, err := redcode.Assemble(redcode.Source{Text: "MOVE 0, 1"}, env)
	fmt.Println(err)
	// Output:
	// Imp MOV.I $0, $1
	// line 1: `MOVE` is not an opcode; did you mean `MOV`?
	//     MOVE 0, 1
	//     ^
}

func inUTF16(text string, order binary.AppendByteOrder) string {
	var saved []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		saved = order.AppendUint16(saved, unit)
	}
	return string(saved)
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	swap := func(from, to string) string { return strings.ReplaceAll(dwarf, from, to) }
	want := assemble(t, redcode.Source{Text: dwarf})
	for name, saved := range map[string]string{
		"lower case":       strings.NewReplacer("ADD", "add", "EQU", "Equ").Replace(dwarf),
		"tabs":             swap("     ", "\t"),
		"CRLF":             swap("\n", "\r\n"),
		"CR":               swap("\n", "\r"),
		"no final newline": strings.TrimSpace(dwarf),
		"Ctrl-Z":           dwarf + "\x1a",
		"NUL":              dwarf + "\x00\n",
		"UTF-8 mark":       "\uFEFF" + dwarf,
		"UTF-16LE":         inUTF16("\uFEFF"+dwarf, binary.LittleEndian),
		"UTF-16BE":         inUTF16("\uFEFF"+dwarf, binary.BigEndian),
		"Latin-1":          swap("cells", "Zellen \xfcber"),
		"no-break spaces": strings.NewReplacer("     ", "\u00a0\u00a0", ", ", ",\u202f",
			"name ", "name\u00a0").Replace(dwarf),
		"minus sign":         swap("-", "\u2212"),
		"en dash":            swap("-", "\u2013"),
		"Windows-1252":       strings.NewReplacer("-", "\x96", ", ", ",\xa0").Replace(dwarf),
		"Word's soft breaks": swap("\n", "\v"),
		"line separators":    swap("\n", "\u2028"),
		"a page break":       swap("cells\n", "cells\f\n"),
	} {
		w := assemble(t, redcode.Source{Text: redcode.Decode([]byte(saved))})
		if !reflect.DeepEqual(w.Program, want.Program) || w.Name != "Dwarf" || w.Strategy != "Bombs every\nfourth cell." ||
			w.Lines[2].Number != 9 || w.Source.Header().Hill != "94" {
			t.Errorf("%s: got %+v", name, w)
		}
	}
}

func TestNames(t *testing.T) {
	for saved, want := range map[string]string{
		";name K\xe4fer\nMOV 0, 1":                      "Käfer",
		";name Käfer\nMOV 0, 1":                         "Käfer",
		"; Name: Imp\nMOV 0, 1":                         "Imp",
		"; name of the step\ns EQU 1\nMOV 0, s":         "file",
		"MOV 0, 1\n; name Schritt\nDAT 0":               "file",
		";name Imp\n; Name Schritt\nMOV 0, 1":           "Imp",
		";name Imp\nMOV 0, 1\nEND\n;name Dwarf":         "Imp",
		";name Old\nHello!\n;redcode\n;name Imp\nJMP 0": "Imp",
	} {
		if w := assemble(t, redcode.Source{Text: redcode.Decode([]byte(saved)), File: "file.red"}); w.Name != want {
			t.Errorf("%q is named %q, want %q", saved, w.Name, want)
		}
	}
}

func TestPMARSLosesWhatPMARSLoses(t *testing.T) {
	for source, want := range map[string]string{
		"MOV 0, 1\n;Redcode is fun\nJMP 1 2":    "JMP.B $12, $0",
		";redcode\nJMP 1 -2\n;redcode\nDAT 0":   "JMP.B $-1, $0",
		"JMP0\nJMP 0 ; soft\vDAT 0":             "JMP.B $0, $0",
		";name A\nJMP x\nEND\n;name B\nx DAT 0": "JMP.B $0, $0",
		"e EQU\nFOR 2\nJMP #e, 1\nEND":          "JMP.B #0, $1",
		"JMP x ; \\\nx DAT 0":                   "JMP.B $0, $0",
	} {
		w, err := redcode.AssemblePMARS(redcode.Source{Text: source}, standard("94"), redcode.Registers{})
		if err != nil || len(w.Code) != 1 || w.Code[0].Format(8000) != want {
			t.Errorf("%q: got %s, want %s", source, outcome(w, err), want)
		}
	}
	const saved = ";name K\xe4fer\v2 "
	text, err := redcode.Read(strings.NewReader(saved))
	if got := (redcode.Source{Text: text}).Header().RawName; err != nil || ";name "+got != saved {
		t.Errorf("the raw name is %q, %v", got, err)
	}
}

func TestPositions(t *testing.T) {
	for source, want := range map[string][2]int{
		"\r\r\u00a0\tJMP nowhere":     {3, 7},
		"MOV 0, \\\r\n  1 + nowhere":  {2, 7},
		"m EQU DAT 0\nEQU DAT 1/0\nm": {2, 10},
	} {
		if ds := refusal(redcode.Source{Text: source}); len(ds) != 1 || [2]int{ds[0].Line, ds[0].Column} != want {
			t.Errorf("%q: got %+v, want one error at %v", source, ds, want)
		}
	}
}

func TestOneShortErrorNamesTheCause(t *testing.T) {
	doubling, chain := "e0 EQU 1\n", "e0 EQU 1\n"
	for i := 1; i <= 60; i++ {
		doubling += fmt.Sprintf("e%d EQU e%d+e%[2]d\n", i, i-1)
	}
	for i := 1; i <= 2000; i++ {
		chain += fmt.Sprintf("e%d EQU e%d\n", i, i-1)
	}
	for _, test := range []struct{ source, want string }{
		{"", "empty"},
		{" \n\n", "empty"},
		{"PK\x03\x04\x14\x00\n\x06\x00word/document.xml\n\x99", "Word document"},
		{"%PDF-1.7\n1 0 obj", "PDF"},
		{"\x00\xea\x83\xf3zork\x00\x00", "42 schools"},
		{redcode.Decode([]byte("\x00\xea\x83\xf3zork")), "42 schools"},
		{"<!DOCTYPE html>\n<pre>\nMOV 0, 1\n</pre>", "web page"},
		{"JMP top\n\x1b[32mtop DAT 0\x1b[0m", "colour code"},
		{`{"cells": [], "nbformat": 4}`, "notebook"},
		{`{\rtf1 MOV 0, 1}`, "RTF"},
		{inUTF16(dwarf, binary.LittleEndian), "UTF-16"},
		{"MOV\xa00, 1", "UTF-8"},
		{strings.Repeat(";", redcode.MaxSourceSize+1), "size limit"},
		{"FOR 9999\nFOR 9999\nFOR 9999\nROF\nROF\nROF", "work limit"},
		{"FOR 999999999999\nROF", "work limit"},
		{doubling + "DAT e60", "grows past the limit"},
		{"DAT e60\n" + doubling, "grows past the limit"},
		{"DAT " + strings.Repeat("1 ", 30_000), "work limit"},
		{"DAT " + strings.Repeat("1+", 1_000_000), "line is longer than the limit"},
		{chain + "DAT e2000", "depth limit"},
		{strings.Repeat("FOR 1\n", 2000), "depth limit"},
		{"DAT " + strings.Repeat("(", 10_000), "depth limit"},
		{"DAT " + strings.Repeat("-", 10_000), "depth limit"},
		{"FOR 20000\nDAT 0\nROF", "limit of 10000 instructions"},
		{"DAT " + strings.Repeat("9", 1000), "too large"},
	} {
		ds := refusal(redcode.Source{Text: test.source})
		if len(ds) != 1 || !strings.Contains(ds[0].Message, test.want) || len(ds.Error()) > 500 {
			t.Errorf("%.40q: got %.600q, want one error with %q", test.source, ds.Error(), test.want)
		}
	}
}
