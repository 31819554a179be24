package experiments

import "github.com/corebook/corebook/script/internal/bindings/api"

func (e *experiments) searchSection() api.Section {
	return api.Section{
		Title:     "Optimising and evolving",
		Functions: []api.Function{e.optimizeFunction(), e.evolveFunction(), e.mutateFunction()},
		Classes:   []api.AnyClass{optimumClass(), evolutionClass()},
	}
}
