package replay

import "context"

// checkEvery is how many instructions run between looks at a context.
const checkEvery = 1 << 12

type progressKey struct{}

// WithProgress returns a context under which a replay reports, every few thousand
// instructions, the cycle that it has come to. A nil report silences an outer one.
func WithProgress(ctx context.Context, report func(cycle int)) context.Context {
	return context.WithValue(ctx, progressKey{}, report)
}

// pause is called before the nth instruction of a replay. Now and then it
// reports progress, and returns why the replay must stop, if it must.
func pause(ctx context.Context, n int, now *Snapshot) error {
	if n%checkEvery != 0 {
		return nil
	}
	if report, _ := ctx.Value(progressKey{}).(func(int)); report != nil && n > 0 {
		report(now.Cycle())
	}
	return context.Cause(ctx)
}
