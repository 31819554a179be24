package kernel

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/kernel/internal/output"
)

// Run All sends its cells one by one, and the first may fail before the last
// has arrived. So a failure is told only after this long without another cell.
const runAllGap = 50 * time.Millisecond

type executeRequest struct {
	Code         *string           `json:"code"`
	Silent       bool              `json:"silent"`
	StoreHistory bool              `json:"store_history"`
	Expressions  map[string]string `json:"user_expressions"`
	AllowStdin   bool              `json:"allow_stdin"`
	StopOnError  bool              `json:"stop_on_error"`
}

func (k *Kernel) execute(ctx context.Context, r *request) (reply object, err error) {
	if r.aborted {
		return object{"status": "aborted"}, nil // With a count, JupyterLab would show the cell as run.
	}
	content := executeRequest{StoreHistory: true, StopOnError: true}
	if err := r.decode(&content); err != nil {
		return nil, err
	}
	if content.Code == nil {
		return nil, errors.New("malformed content: no code")
	}
	code, stored := *content.Code, content.StoreHistory && !content.Silent
	if stored {
		k.count++
	}
	ctx, done := k.interruptible(ctx)
	defer done()

	viewer, publish := unseen(), func(string, object) {}
	if !content.Silent {
		publish = func(msgType string, content object) { k.publish(r, msgType, content) }
		// A program that runs notebooks is neither of these. Nobody watches it, and it might store a bar.
		editor := r.namesCell()
		console := !editor && content.AllowStdin
		viewer = output.Viewer{Send: k.pacedSender(ctx, r), Live: editor || console, Redraws: !console, Displays: &k.displays}
	}
	if content.AllowStdin {
		viewer.Ask = func(prompt string, password bool) (string, error) { return k.ask(ctx, r, prompt, password) }
	}
	publish("execute_input", object{"code": code, "execution_count": k.count})
	value, err := k.run(ctx, code, viewer)
	if stored {
		k.history.add(k.count, code, value)
	}

	reply = object{"status": "ok", "payload": []object{}}
	switch {
	case err != nil:
		if content.StopOnError && !content.Silent {
			k.abortWaiting()
		}
		publish("error", errorContent(err))
		reply = failure(err)
	case value != nil && output.AsksForHelp(code):
		reply["payload"] = []object{{"source": "page", "data": output.ToMIME(*value).Data, "start": 0}}
	case value != nil:
		outputs := value.Outputs()
		publish("execute_result", bundleContent(outputs[0], object{"execution_count": k.count}))
		for _, further := range outputs[1:] {
			publish(string(output.Display), eventContent(output.Event{Kind: output.Display, Bundle: further}))
		}
	}
	if err == nil {
		reply["user_expressions"] = k.evaluate(ctx, content.Expressions)
	}
	reply["execution_count"] = k.count
	return reply, nil
}

func (k *Kernel) run(ctx context.Context, code string, viewer output.Viewer) (*display.Bundle, error) {
	out := output.NewCell(viewer)
	value, err := guard(func() (*display.Bundle, error) { return k.interpreter.Execute(ctx, code, out) })
	out.End(value != nil || err != nil)
	return value, err
}

func unseen() output.Viewer { return output.Viewer{Send: func(output.Event) {}} }

// evaluate answers a request's user_expressions.
func (k *Kernel) evaluate(ctx context.Context, expressions map[string]string) object {
	results := object{}
	for _, name := range slices.Sorted(maps.Keys(expressions)) {
		value, err := k.run(ctx, expressions[name], unseen())
		if err != nil {
			results[name] = failure(err)
		} else {
			results[name] = bundleContent(*cmp.Or(value, &display.Bundle{}), object{"status": "ok"})
		}
	}
	return results
}

// abortWaiting marks the cells that were sent before their sender could know of
// a failure.
func (k *Kernel) abortWaiting() {
	quiet := time.NewTimer(runAllGap)
	defer quiet.Stop()
	for {
		select {
		case r := <-k.requests:
			k.backlog = append(k.backlog, r)
			if r.Type == "execute_request" {
				quiet.Reset(runAllGap)
			}
		case <-quiet.C:
			for _, r := range k.backlog {
				r.aborted = true
			}
			return
		}
	}
}

// namesCell reports whether the request comes from a cell of a notebook editor,
// and so not from a console.
func (r *request) namesCell() bool {
	var metadata struct{ CellID string }
	return json.Unmarshal(r.Metadata, &metadata) == nil && metadata.CellID != ""
}
