// Package ipynb reads, runs, checks and writes Jupyter notebooks without Jupyter.
package ipynb

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/corebook/corebook/kernel/internal/wire"
)

// A Notebook is a file in nbformat 4. What this package has no use for is kept
// as it was read.
type Notebook struct {
	Cells []*Cell
	// Kernel is the kernel that the notebook asks for, if any.
	Kernel KernelSpec

	fields   fields
	metadata fields
}

// A KernelSpec names a kernel in a notebook's metadata.
type KernelSpec struct {
	DisplayName string `json:"display_name"`
	Language    string `json:"language,omitempty"`
	Name        string `json:"name"`
}

// A Cell is a cell of any type. Only code has a count and outputs.
type Cell struct {
	Type    string   `json:"cell_type"`
	Source  Text     `json:"source"`
	Count   *int     `json:"execution_count"`
	Outputs []Output `json:"outputs"`

	metadata    cellMetadata
	leftOut     bool // of a check
	attachments map[string]map[string]Text
	fields      fields
}

// cellMetadata says how a cell is to be shown.
type cellMetadata struct {
	Tags    []string
	Jupyter struct {
		SourceHidden  bool `json:"source_hidden"`
		OutputsHidden bool `json:"outputs_hidden"`
	}
	// Either may give the MIME type of a raw cell.
	Format      Text
	RawMIMEType Text `json:"raw_mimetype"`
}

// fields is a JSON object whose values are not looked into.
type fields map[string]json.RawMessage

// Text is a string, which a notebook file may hold as a list of lines.
type Text string

// UnmarshalJSON reads either form. JSON of another shape, as under
// application/json, stands for itself.
func (t *Text) UnmarshalJSON(data []byte) error {
	var lines []string
	if json.Unmarshal(data, &lines) == nil {
		*t = Text(strings.Join(lines, ""))
	} else if json.Unmarshal(data, (*string)(t)) != nil {
		*t = Text(data)
	}
	return nil
}

func lines(text Text) []string {
	return slices.AppendSeq([]string{}, strings.Lines(string(text)))
}

// Parse reads a notebook.
func Parse(data []byte) (*Notebook, error) {
	var file struct {
		Format   int `json:"nbformat"`
		Minor    int `json:"nbformat_minor"`
		Metadata fields
		Cells    []json.RawMessage
	}
	nb := &Notebook{}
	if err := json.Unmarshal(data, &nb.fields); err != nil {
		return nil, notANotebook(data, err)
	}
	if err := json.Unmarshal(data, &file); err != nil {
		return nil, notANotebook(data, err)
	}
	switch {
	case file.Format == 0 || file.Format == 4 && file.Cells == nil:
		return nil, errors.New(`not a notebook: it needs "nbformat" and "cells"`)
	case file.Format != 4:
		return nil, fmt.Errorf("the notebook is in format %d, not 4: open and save it in Jupyter first", file.Format)
	}
	nb.metadata = fields{}
	maps.Copy(nb.metadata, file.Metadata)
	if spec, ok := nb.metadata["kernelspec"]; ok {
		if err := json.Unmarshal(spec, &nb.Kernel); err != nil {
			return nil, fmt.Errorf("the notebook's kernelspec: %w", err)
		}
	}
	for i, raw := range file.Cells {
		cell, err := parseCell(raw, file.Minor)
		if err != nil {
			return nil, fmt.Errorf("cell %d: %w", i+1, err)
		}
		nb.Cells = append(nb.Cells, cell)
	}
	nb.fields["nbformat_minor"] = encode(file.Minor)
	if file.Minor >= 5 {
		nb.mendIDs()
	}
	return nb, nil
}

func notANotebook(data []byte, err error) error {
	if len(bytes.TrimSpace(data)) == 0 {
		return errors.New("not a notebook: the file is empty")
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("not a notebook: line %d: %w", 1+bytes.Count(data[:syntax.Offset], []byte("\n")), err)
	}
	return fmt.Errorf("not a notebook: %w", err)
}

// knownMinor is the latest minor version of nbformat 4. A later one may have other types of cell.
const knownMinor = 5

func parseCell(data []byte, minor int) (*Cell, error) {
	var file struct {
		Cell
		Metadata    cellMetadata
		Attachments map[string]map[string]Text
	}
	cell := &file.Cell
	if err := json.Unmarshal(data, &file); err != nil {
		return nil, err
	}
	if err := json.Unmarshal(data, &cell.fields); err != nil {
		return nil, err
	}
	if !cell.known() && minor > knownMinor {
		return cell, nil
	}
	if !cell.known() {
		return nil, fmt.Errorf(`its "cell_type" is %q, not code, markdown or raw`, cell.Type)
	}
	source := cell.fields["source"]
	if json.Unmarshal(source, new(string)) != nil && json.Unmarshal(source, new([]string)) != nil {
		return nil, errors.New(`its "source" must be text`)
	}
	if cell.fields["metadata"] == nil {
		cell.fields["metadata"] = encode(fields{})
	}
	cell.metadata, cell.attachments = file.Metadata, file.Attachments
	return cell, nil
}

func (c *Cell) known() bool { return c.Type == "code" || c.Type == "markdown" || c.Type == "raw" }

// mendIDs gives an id to each cell that lacks one of its own, as happens when
// notebooks are merged as text.
func (nb *Notebook) mendIDs() {
	owners := map[string]*Cell{"": nil}
	for _, cell := range nb.Cells {
		if _, taken := owners[string(cell.fields["id"])]; !taken {
			owners[string(cell.fields["id"])] = cell
		}
	}
	n := 0
	for _, cell := range nb.Cells {
		for owners[string(cell.fields["id"])] != cell {
			n++
			if id := encode(fmt.Sprint("cell-", n)); owners[string(id)] == nil {
				cell.fields["id"], owners[string(id)] = id, cell
			}
		}
	}
}

// Bytes returns the notebook's file, laid out as Jupyter lays it out.
func (nb *Notebook) Bytes() []byte {
	cells := make([]fields, len(nb.Cells))
	for i, cell := range nb.Cells {
		cells[i] = maps.Clone(cell.fields)
		if cell.known() {
			cells[i]["source"] = encode(lines(cell.Source))
		}
		if cell.Type == "code" {
			cells[i]["execution_count"] = encode(cell.Count)
			cells[i]["outputs"] = encode(append([]Output{}, cell.Outputs...))
		}
	}
	file := maps.Clone(nb.fields)
	file["cells"], file["metadata"] = encode(cells), encode(nb.metadata)
	var out bytes.Buffer
	_ = json.Indent(&out, encode(file), "", " ") // it has just been encoded
	return append(out.Bytes(), '\n')
}

func encode(value any) json.RawMessage { return wire.Marshal(value) }
