// Package ipynb reads, runs, checks and writes Jupyter notebooks without Jupyter.
package ipynb

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"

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

// fields is a JSON object whose values are not looked into.
type fields map[string]json.RawMessage

// Parse reads a notebook.
func Parse(data []byte) (*Notebook, error) {
	var file struct {
		Format   int `json:"nbformat"`
		Minor    int `json:"nbformat_minor"`
		Metadata fields
		Cells    []json.RawMessage
	}
	nb := &Notebook{}
	if err := cmp.Or(json.Unmarshal(data, &nb.fields), json.Unmarshal(data, &file)); err != nil {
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
			id := encode(fmt.Sprint("cell-", n))
			if owners[string(id)] == nil {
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
