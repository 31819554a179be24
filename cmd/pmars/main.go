// Pmars is "corebook pmars" alone, for hill scripts and evolvers that start it for
// each match. It links nothing of Jupyter or JavaScript, so it starts sooner.
package main

import (
	"os"

	"github.com/corebook/corebook/internal/pmars"
)

func main() { os.Exit(pmars.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }
