package locale

import (
	"math"
	"math/big"
	"strings"

	"github.com/corebook/corebook/internal/text"
	"github.com/dop251/goja"
)

// formatNumber is toLocaleString of a number or a BigInt.
func formatNumber(r request, value goja.Value) string {
	l := r.locale(anyLocale)
	style := r.choice("style", "decimal", "percent")
	r.allow("style", "useGrouping", "minimumIntegerDigits", "minimumFractionDigits", "maximumFractionDigits",
		"minimumSignificantDigits", "maximumSignificantDigits")
	scale, decimals, suffix := int64(1), 3, ""
	if style == "percent" {
		scale, decimals, suffix = 100, 0, l.percent
	}
	write, width := digitWriter(r, decimals), r.count("minimumIntegerDigits", 1, 21, 1)
	grouping := r.option("useGrouping")
	if grouping != nil && !grouping.StrictEquals(r.runtime.ToValue(grouping.ToBoolean())) {
		r.refuse("RangeError", "useGrouping must be true or false")
	}

	// What is rounded is the decimal that the number prints as, so 1.005 goes up.
	plain, negative := strings.CutPrefix(value.String(), "-")
	sign := ""
	if negative || plain == "0" && goja.IsNumber(value) && math.Signbit(value.ToFloat()) {
		sign = "-"
	}
	size, finite := new(big.Rat).SetString(plain)
	if !finite {
		return sign + strings.Replace(plain, "Infinity", "∞", 1) + suffix
	}
	whole, fraction := write(size.Mul(size, big.NewRat(scale, 1)))
	whole = strings.Repeat("0", max(width-len(whole), 0)) + whole
	grouped := len(whole) > 4 || !l.fourDigitsUngrouped
	if grouping != nil {
		grouped = grouping.ToBoolean()
	}
	if grouped {
		whole = text.InThrees(whole, l.group)
	}
	if fraction != "" {
		fraction = l.point + fraction
	}
	return sign + whole + fraction + suffix
}

// digitWriter returns the function that rounds as the options say, by default to so many decimals.
func digitWriter(r request, decimals int) func(*big.Rat) (whole, fraction string) {
	if r.option("minimumSignificantDigits") != nil || r.option("maximumSignificantDigits") != nil {
		least := r.count("minimumSignificantDigits", 1, 21, 1)
		most := r.count("maximumSignificantDigits", least, 21, 21)
		return func(size *big.Rat) (string, string) {
			size = round(size, most-magnitude(size))
			return digits(size, least-magnitude(size))
		}
	}
	least := r.count("minimumFractionDigits", 0, 20, 0)
	most := r.count("maximumFractionDigits", least, 20, max(least, decimals))
	return func(size *big.Rat) (string, string) { return digits(round(size, most), least) }
}

// digits writes a decimal in full, with at least so many places.
func digits(size *big.Rat, places int) (whole, fraction string) {
	needed, _ := size.FloatPrec()
	whole, fraction, _ = strings.Cut(size.FloatString(max(needed, places)), ".")
	return whole, fraction
}

// magnitude says where the first digit is: 3 for 123, 1 for 1 and for 0, and -1 for 0.01.
func magnitude(size *big.Rat) int {
	whole, fraction := digits(size, 0)
	if whole != "0" || fraction == "" {
		return len(whole)
	}
	return len(strings.TrimLeft(fraction, "0")) - len(fraction)
}

// round rounds a half up. With negative places it rounds to tens, hundreds and so on.
func round(size *big.Rat, places int) *big.Rat {
	power := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(max(places, -places))), nil)
	scale := new(big.Rat).SetInt(power)
	if places < 0 {
		scale.Inv(scale)
	}
	scaled := new(big.Rat).Mul(size, scale)
	scaled.SetString(scaled.FloatString(0))
	return scaled.Quo(scaled, scale)
}
