package standard

import (
	"fmt"
	"math"
	"strconv"

	"github.com/corebook/corebook/script/internal/js/native"
	"github.com/dop251/goja"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"golang.org/x/text/number"
)

// localize is Number.prototype.toLocaleString. With no locale it uses English and
// not the machine's own, so that a notebook reads the same everywhere.
func localize(runtime *goja.Runtime, call goja.FunctionCall) string {
	tag := language.AmericanEnglish
	if locale := call.Argument(0); !goja.IsUndefined(locale) && native.Length(locale) > 0 {
		if list, ok := locale.(*goja.Object); ok {
			locale = native.Element(list, 0)
		}
		var err error
		tag, err = language.Parse(locale.String())
		if err != nil {
			native.Throw(runtime, "RangeError", fmt.Errorf("%q is not a locale", locale))
		}
	}
	options, ok := call.Argument(1).(*goja.Object)
	if !ok {
		options = runtime.NewObject()
	}
	digits := func(name string, fallback int) int {
		if value := options.Get(name); value != nil && !goja.IsUndefined(value) {
			return int(min(max(value.ToInteger(), 0), 20))
		}
		return fallback
	}
	format, scale, most := number.Decimal, 0, 3
	if style := options.Get("style"); style != nil && style.String() == "percent" {
		format, scale, most = number.Percent, 2, 0
	}
	least := digits("minimumFractionDigits", 0)
	most = max(digits("maximumFractionDigits", most), least)
	settings := []number.Option{
		number.MinFractionDigits(least), number.MaxFractionDigits(most),
		number.MinIntegerDigits(digits("minimumIntegerDigits", 1)),
	}
	if grouping := options.Get("useGrouping"); grouping != nil && grouping.StrictEquals(runtime.ToValue(false)) {
		settings = append(settings, number.NoSeparator())
	}
	return message.NewPrinter(tag).Sprint(format(roundHalfUp(call.This.ToFloat(), most+scale), settings...))
}

// roundHalfUp rounds the decimal that x is written as. The library would round a half to even.
func roundHalfUp(x float64, decimals int) float64 {
	shift := func(x float64, places int) float64 {
		shifted, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'f', -1, 64)+"e"+strconv.Itoa(places), 64)
		return shifted
	}
	if math.IsNaN(x) || math.Abs(x) >= 1<<53 {
		return x
	}
	return shift(math.Round(shift(x, decimals)), -decimals)
}
