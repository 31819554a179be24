package experiments

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"sync"

	"github.com/corebook/corebook/internal/text"
	"github.com/corebook/corebook/redcode"
	"github.com/corebook/corebook/script/internal/bindings/api"
	"github.com/dop251/goja"
)

// maxSweep is hours of matches. A grid reaches more by a slip of the finger.
const maxSweep = 1_000_000

// A sweepSpace is the values of each parameter.
type sweepSpace struct {
	axes []api.Pair[[]goja.Value]
	grid bool // the function takes an object, and not the one value
	size int
}

// warriorNames tells apart the warriors among the values, which are often
// versions of one.
func (s sweepSpace) warriorNames() []map[*goja.Object]string {
	labels := make([]map[*goja.Object]string, len(s.axes))
	for j, axis := range s.axes {
		var values []*goja.Object
		var warriors []*redcode.Warrior
		for _, value := range axis.Value {
			if warrior, ok := api.As[*redcode.Warrior](value); ok {
				values, warriors = append(values, value.(*goja.Object)), append(warriors, warrior)
			}
		}
		labels[j] = map[*goja.Object]string{}
		for i, name := range redcode.Names(warriors...) {
			labels[j][values[i]] = name
		}
	}
	return labels
}

func sweepSpaceType() api.Type[sweepSpace] {
	list := api.ListOf(api.Any())
	const name = "any[] | Record<string, any[]>"
	return api.Type[sweepSpace]{Name: name, Read: func(c *api.Call, v goja.Value) (space sweepSpace, err error) {
		switch {
		case api.IsList(v):
			space.axes = []api.Pair[[]goja.Value]{{Key: "value"}}
			space.axes[0].Value, err = list.Read(c, v)
		case api.IsPlainObject(v):
			space.grid = true
			space.axes, err = api.ObjectOf(list).Read(c, v)
		default:
			err = api.Expected("an array, or an object of arrays", v)
		}
		space.size = min(len(space.axes), 1)
		for _, axis := range space.axes {
			space.size = min(space.size*len(axis.Value), maxSweep+1)
		}
		switch {
		case err != nil:
			return space, err
		case space.size == 0:
			return space, errors.New("there are none to sweep over")
		case space.size > maxSweep:
			return space, fmt.Errorf("a sweep has at most %s points", text.Count(maxSweep))
		}
		return space, nil
	}}
}

// point returns the i'th set of values. The last parameter changes fastest.
func (s sweepSpace) point(i int) api.Object {
	point := make(api.Object, len(s.axes))
	for j, axis := range slices.Backward(s.axes) {
		point[j] = api.Pair[any]{Key: axis.Key, Value: axis.Value[i%len(axis.Value)]}
		i /= len(axis.Value)
	}
	return point
}

// A measurer is a sweep's function, with the name of its parameter if it has a simple one.
type measurer struct {
	call      api.Callback
	parameter string
}

var firstParameter = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:function\b[^(]*)?\(?\s*([\pL_]\w*)\s*(?:[,)]|=>)`)
})

func measureType() api.Type[measurer] {
	function := api.Func("(value: any, index: number) => any")
	return api.Type[measurer]{Name: function.Name, Read: func(c *api.Call, v goja.Value) (m measurer, err error) {
		m.call, err = function.Read(c, v)
		if err != nil {
			return m, err
		}
		if found := firstParameter().FindStringSubmatch(v.String()); found != nil {
			m.parameter = found[1]
		}
		return m, nil
	}}
}
