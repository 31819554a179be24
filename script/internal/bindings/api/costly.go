package api

import "context"

// costly is the value of a field that has yet to be worked out.
type costly func(Host) any

// CostlyField declares a field that takes long enough to work out that Stop must end it.
// It is unlisted, so that only a script that names it pays for it.
func CostlyField[T, V any](name, doc string, get func(T, context.Context) (V, error)) Member {
	field := Field[T, V](name, doc, nil).Unlisted()
	field.get = func(owner any) any {
		return costly(func(host Host) any {
			value, err := get(owner.(T), host.Context())
			if err != nil {
				host.Poll()
				host.Abort(err)
			}
			return value
		})
	}
	return field
}
