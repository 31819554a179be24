//go:build js

// Web is Corebook's kernel as WebAssembly, which "corebook site" publishes.
//
// It runs in the worker of install/site/worker, which gives it the folder of its notebook,
// the browser's files as its file system, and a global "page" to exchange messages with.
package main

import (
	"context"
	"errors"
	"log"
	"syscall/js"

	"github.com/corebook/corebook/internal/about"
	"github.com/corebook/corebook/kernel"
	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/script"
)

// maxHeap is low because a tablet closes a tab that takes much over a gigabyte, and
// a cell is stopped only some way past the limit.
const maxHeap = 256 << 20

func main() {
	page := js.Global().Get("page")
	host := script.New(script.Options{Runner: noCluster{}, MaxHeap: maxHeap})
	port := kernel.OpenPort(context.Background(), host, about.Kernel(), func(message []byte) {
		page.Call("send", string(message))
	})
	page.Call("listen", js.FuncOf(func(_ js.Value, args []js.Value) any {
		if err := port.Receive([]byte(args[0].String())); err != nil {
			log.Printf("dropped a message: %v", err)
		}
		return nil
	}))
	select {} // The page ends the worker.
}

// noCluster plays in this worker, and tells whoever asks for a cluster why there is none.
type noCluster struct{ arena.Local }

func (noCluster) String() string { return "" }

func (noCluster) Workers(context.Context) ([]arena.Worker, error) {
	return nil, errors.New("a cluster cannot be used from a browser; open this notebook with \"corebook lab\"")
}
