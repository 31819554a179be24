package game

import (
	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/notebooks/classics"
	"github.com/corebook/corebook/redcode"
	"github.com/corebook/corebook/script/internal/bindings/api"
)

// allClassics is the value of `classics`. Each is assembled when it is first read.
type allClassics struct{}

func classicsClass() api.Class[allClassics] {
	class := api.Class[allClassics]{Name: "Classics", Doc: "The type of `classics`. Each warrior's `strategy` says how it works."}
	class.WarnsOfTypos = true
	class.ToChange = "Make a collection of your own, as in {...classics, mine}"
	for _, name := range classics.Names() {
		class.Fields = append(class.Fields, api.Field(name, "", func(allClassics) *redcode.Warrior {
			source, _ := classics.Source(name)
			w, _ := mars.Inspect(source, nil) // the classics' own tests assemble each
			return w
		}))
	}
	return class
}
