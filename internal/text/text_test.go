package text

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"unicode/utf8"
)

func Example() {
	fmt.Println(Count(-123), Count(-123456), Count(1234567), Fixed(-1234.56, 1), Fixed(-0.01, 1))
	fmt.Println(Plural(1, "round"), Plural(0, "match"), Plural(8000, "process"), Capitalize("über"))
	fmt.Println(Shorten("Käfer", 5), Shorten("Käfer", 4), Shorten("a\tb\x1b", 9))
	// Output:
	// -123 -123,456 1,234,567 -1,234.6 0.0
	// 1 round 0 matches 8,000 processes Über
	// Käfer Käf… a b�
}

func TestShortenKeepsSignsWhole(t *testing.T) {
	for _, sign := range []string{"x", "o\u0308", "q\u0323\u0308", "🇩🇪", "👩\u200d🔬", "कि"} {
		size := utf8.RuneCountInString(sign)
		for n := 1; n < 5*size; n++ {
			if got, want := Shorten(strings.Repeat(sign, 5), n), strings.Repeat(sign, (n-1)/size)+"…"; got != want {
				t.Errorf("in %d characters: %+q, want %+q", n, got, want)
			}
		}
	}
}

func TestFixed(t *testing.T) {
	for want, v := range map[string]float64{
		"1,234,567.89": 1234567.891, "-1,000.00": -999.999, "0.00": -0.001,
		"NaN": math.NaN(), "-Infinity": math.Inf(-1), "Infinity": math.Inf(1), "1e+20": 1e20,
	} {
		if got := Fixed(v, 2); got != want {
			t.Errorf("Fixed(%v, 2) = %q, want %q", v, got, want)
		}
	}
}
