package text

import "fmt"

func Example() {
	fmt.Println(Count(-123), Count(-123456), Count(1234567), Fixed(-1234.56, 1), Fixed(-0.01, 1))
	fmt.Println(Plural(1, "round"), Plural(0, "match"), Plural(8000, "process"), Capitalize("über"))
	fmt.Println(Shorten("Käfer", 5), Shorten("Käfer", 4), Shorten("a\tb\x1b", 9))
	// Output:
	// -123 -123,456 1,234,567 -1,234.6 0.0
	// 1 round 0 matches 8,000 processes Über
	// Käfer Käf… a b�
}
