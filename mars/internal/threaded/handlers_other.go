//go:build !amd64 && !arm64

package threaded

import "github.com/corebook/corebook/redcode"

// Supported says whether this processor has handlers.
const Supported = false

const switchContextHandler = 0

const unsupported = "threaded: no handlers for this processor"

func run(*state, int)                           { panic(unsupported) }
func handlersOf(redcode.Instruction) [2]uintptr { panic(unsupported) }
func (*match) useCountingHandlers()             { panic(unsupported) }
func wrapHandlers() [2]uintptr                  { panic(unsupported) }
