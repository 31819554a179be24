package kernel

import (
	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/kernel/internal/output"
)

// An object is the content of an outgoing message.
type object = map[string]any

func eventContent(e output.Event) object {
	switch e.Kind {
	case output.Print:
		return object{"name": e.Stream, "text": e.Text}
	case output.Clear:
		return object{"wait": e.Wait}
	}
	transient := object{}
	if e.ID != "" {
		transient["display_id"] = e.ID
	}
	return bundleContent(e.Bundle, object{"transient": transient})
}

func bundleContent(bundle display.Bundle, content object) object {
	mime := output.ToMIME(bundle)
	content["data"], content["metadata"] = mime.Data, mime.Metadata
	return content
}

func errorContent(err error) object {
	e := output.ToError(err)
	return object{"ename": e.Name, "evalue": e.Message, "traceback": e.Traceback}
}

// failure is the reply to a request that failed.
func failure(err error) object {
	content := errorContent(err)
	content["status"] = "error"
	return content
}
