//go:build !js

package preempt

// Needed says whether Point does anything.
const Needed = false

// Point does nothing where Go preempts goroutines itself.
func Point() {}
