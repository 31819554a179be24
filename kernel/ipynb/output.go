package ipynb

import (
	"encoding/base64"
	"encoding/json"
	"slices"
	"strings"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/kernel/internal/output"
)

// The types of Output.
const (
	streamOutput  = "stream"
	displayOutput = "display_data"
	resultOutput  = "execute_result"
	errorOutput   = "error"
)

// An Output is one stored output. Its type says which fields count.
type Output struct {
	Type      string          `json:"output_type"`
	Stream    display.Stream  `json:"name"`
	Text      Text            `json:"text"`
	Data      map[string]Text `json:"data"`
	Metadata  json.RawMessage `json:"metadata"`
	Count     *int            `json:"execution_count"`
	ErrorName string          `json:"ename"`
	Message   string          `json:"evalue"`
	Traceback []string        `json:"traceback"`

	id     string          // by which a later cell can update it
	whole  *display.Bundle // what this run showed, in the first of the outputs that it is stored as
	stored json.RawMessage // as it was read, for a cell that is not run
}

// UnmarshalJSON reads an output, and keeps what it has no field for.
func (o *Output) UnmarshalJSON(data []byte) error {
	type plain Output
	o.stored = slices.Clone(data)
	return json.Unmarshal(data, (*plain)(o))
}

// split returns the outputs that store what a run showed.
func (o Output) split() []Output {
	if o.whole == nil {
		return []Output{o}
	}
	var outputs []Output
	for _, bundle := range o.whole.Outputs() {
		mime := output.ToMIME(bundle)
		o.Data, o.Metadata = map[string]Text{}, encode(mime.Metadata)
		for name, form := range mime.Data {
			o.Data[name] = Text(form)
		}
		outputs = append(outputs, o)
		o = Output{Type: displayOutput}
	}
	return outputs
}

// continues reports whether split made the output, and not as the first of its bundle.
func (o Output) continues() bool { return o.Type == displayOutput && o.whole == nil && o.stored == nil }

// wholeBundle is Bundle, with the further outputs of a bundle that this run showed.
func (o Output) wholeBundle() display.Bundle {
	if o.whole != nil {
		return *o.whole
	}
	return o.Bundle()
}

// Bundle returns the output as something to show, whatever its type.
func (o Output) Bundle() display.Bundle {
	if o.Type == streamOutput {
		return display.Bundle{Text: string(o.Text)}
	}
	if o.Type == errorOutput {
		return display.Bundle{Text: strings.Join(o.Traceback, "\n")}
	}
	b := display.Bundle{Text: string(o.Data[output.Text])}
	b.HTML, b.Markdown = string(o.Data[output.HTML]), string(o.Data[output.Markdown])
	if encoded := o.Data[output.PNG]; encoded != "" {
		b.PNG, _ = base64.StdEncoding.DecodeString(string(encoded)) // A check reports a broken picture.
		picture := o.ownMetadata().Picture
		b.Alt, b.Width = picture.Alt, picture.Width
	}
	return b
}

// ownMetadata is the part that Corebook writes. An output can be shown and compared without it.
func (o Output) ownMetadata() (metadata output.Metadata) {
	_ = json.Unmarshal(o.Metadata, &metadata)
	return metadata
}

// MarshalJSON writes just the fields that nbformat allows for the type.
func (o Output) MarshalJSON() ([]byte, error) {
	if o.stored != nil {
		return o.stored, nil
	}
	file := fields{"output_type": encode(o.Type)}
	switch o.Type {
	case streamOutput:
		file["name"], file["text"] = encode(o.Stream), encode(lines(o.Text))
	case errorOutput:
		file["ename"], file["evalue"], file["traceback"] = encode(o.ErrorName), encode(o.Message), encode(o.Traceback)
	default:
		data := fields{}
		for name, form := range o.Data {
			data[name] = encode(form)
			if strings.HasPrefix(name, "text/") {
				data[name] = encode(lines(form))
			}
		}
		file["data"], file["metadata"] = encode(data), o.Metadata
		if o.Type == resultOutput {
			file["execution_count"] = encode(o.Count)
		}
	}
	return encode(file), nil
}
