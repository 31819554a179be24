package papermill_test

import (
	"fmt"

	"github.com/corebook/corebook/internal/papermill"
)

func ExampleTranslate() {
	fmt.Println(papermill.Translate(`# Parameters
rounds = 200
exact = True
title = "None \"True\" \\U0001f600 \U0001f600"
limits = {
    'say "False"': [None, float('-inf'), float("nan")],
}`))
	fmt.Println(papermill.Translate("x = True"))
	// Output:
	// // Parameters
	// let rounds = 200
	// let exact = true
	// let title = "None \"True\" \\U0001f600 \u{0001f600}"
	// let limits = {
	//     'say "False"': [null, -Infinity, NaN],
	// }
	// x = True
}
