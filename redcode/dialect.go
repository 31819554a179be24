package redcode

// A Dialect says how source text is read and what its instructions do.
type Dialect string

// The dialects.
const (
	Dialect94    Dialect = "94"
	Dialect94NoP Dialect = "94nop" // '94 without LDP, STP and PIN
	Dialect88    Dialect = "88"
	Dialect86    Dialect = "86"
	Dialect84    Dialect = "84"
	DialectKDK   Dialect = "kdk"
)
