package guard

import (
	"errors"
	"fmt"
	"time"

	"github.com/corebook/corebook/internal/text"
	"github.com/corebook/corebook/script/internal/js/native"
	"github.com/dop251/goja"
)

// The limits.
const (
	MaxString = 1 << 27     // UTF-16 units: up to 256 MB
	MaxArray  = 30_000_000  // elements: 480 MB before they hold anything
	MaxDepth  = 2_000       // levels of nested data that our own Go code walks
	MaxSearch = time.Second // for one search for a regular expression
)

// StackOverflow is what JavaScript says of runaway recursion.
const StackOverflow = "Maximum call stack size exceeded"

// ThrowOverflow throws the error of runaway recursion.
func ThrowOverflow(runtime *goja.Runtime) {
	native.Throw(runtime, "RangeError", errors.New(StackOverflow)) //nolint:staticcheck // These are Node's words.
}

const (
	longString = "Invalid string length: the limit is %s characters"
	longArray  = "Invalid array length: the limit is %s elements"
)

// CheckString throws if a string of that length would be too long to make. The +
// operator only links its operands, so a string can be longer than any memory.
func CheckString(runtime *goja.Runtime, length int64) {
	check(runtime, float64(uint64(length)), MaxString, longString) // a length that has overflowed is negative
}

// CheckArray throws if an array of that length would be too long to make.
func CheckArray(runtime *goja.Runtime, length float64) { check(runtime, length, MaxArray, longArray) }

// CheckDepth throws if data is nested too deeply to walk.
func CheckDepth(runtime *goja.Runtime, depth int) {
	check(runtime, float64(depth), MaxDepth, "Too deeply nested: the limit is %s levels")
}

func check(runtime *goja.Runtime, size float64, limit uint64, format string) {
	if size > float64(limit) {
		native.Throw(runtime, "RangeError", fmt.Errorf(format, text.Count(int(limit))))
	}
}
