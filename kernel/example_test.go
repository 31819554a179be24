package kernel_test

import (
	"context"
	"log"
	"os"

	"github.com/corebook/corebook/kernel"
)

// A whole kernel, for any Interpreter. Jupyter names the connection file.
func Example() {
	connection, err := kernel.ReadConnection(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	k, err := kernel.Listen(connection, parrot{}, kernel.Info{Implementation: "parrot"})
	if err != nil {
		log.Fatal(err)
	}
	k.Serve(context.Background())
}
