// Corebook is a Jupyter kernel and scripting host for Core War.
package main

import (
	"os"

	"github.com/corebook/corebook/internal/cli"
)

func main() { os.Exit(cli.Main(os.Args, os.Stdin, os.Stdout, os.Stderr)) }
