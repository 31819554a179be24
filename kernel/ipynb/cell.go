package ipynb

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/corebook/corebook/kernel/internal/output"
)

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

// knownMinor is the latest minor version of nbformat 4. A later one may have other types of cell.
const knownMinor = 5

func parseCell(data []byte, minor int) (*Cell, error) {
	var file struct {
		Cell
		Metadata    cellMetadata
		Attachments map[string]map[string]Text
	}
	cell := &file.Cell
	if err := cmp.Or(json.Unmarshal(data, &file), json.Unmarshal(data, &cell.fields)); err != nil {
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

// hasCode reports whether there is anything to run in the cell.
func (c *Cell) hasCode() bool { return c.Type == "code" && strings.TrimSpace(string(c.Source)) != "" }

func (c *Cell) runs() bool { return c.hasCode() && !c.skipped() }

func (c *Cell) skipped() bool { return c.leftOut || c.tagged("skip-execution") }

// tagged reports whether the cell has any of these tags.
func (c *Cell) tagged(tags ...string) bool {
	return slices.ContainsFunc(tags, func(tag string) bool { return slices.Contains(c.metadata.Tags, tag) })
}

// edited reports whether an output is no longer as Corebook sealed it.
func (c *Cell) edited() bool {
	return slices.ContainsFunc(c.Outputs, func(o Output) bool {
		seal := o.ownMetadata().Seal
		return seal != nil && seal.Format == output.SealFormat && seal.Digest != output.Digest(o.Data)
	})
}

// stopped reports whether the cell was interrupted, or was still running when it was saved.
func (c *Cell) stopped() bool {
	return slices.ContainsFunc(c.Outputs, func(o Output) bool {
		return o.ErrorName == "Interrupted" || output.IsBar(o.Data)
	})
}
