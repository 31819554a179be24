package script_test

import (
	"context"
	"fmt"
	"os"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/script"
)

func Example() {
	host, out := script.New(script.Options{}), &display.Terminal{Out: os.Stdout, Err: os.Stderr}
	for _, cell := range []string{
		"%%redcode imp\nMOV 0, 1",
		"console.log(imp.code, match(imp, imp, {rounds: 10}).ties)",
	} {
		if _, err := host.Execute(context.Background(), cell, out); err != nil {
			fmt.Println(err)
		}
	}
	// Output: [ 'MOV.I $0, $1' ] 10
}
