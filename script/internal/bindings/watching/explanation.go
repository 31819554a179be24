package watching

import (
	"io"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/mars/render"
	"github.com/corebook/corebook/mars/replay"
	"github.com/corebook/corebook/script/internal/bindings/api"
)

// A fate is a replay.Fate with null for what does not apply.
type fate struct {
	Alive, Slowed                bool
	Reason, Text                 string
	Cycle, Address, Killer, Line *int
}

func newFate(f replay.Fate) fate {
	made := fate{Alive: f.Alive, Slowed: f.Slowed, Reason: string(f.Reason), Text: f.Text}
	if !f.Alive {
		made.Cycle, made.Address = &f.Cycle, &f.Address
		made.Killer, made.Line = indexOrNull(f.Killer), nullIfZero(f.Line)
	}
	return made
}

func explanationClass() api.Class[*replay.Explanation] {
	return api.Class[*replay.Explanation]{
		Name: "Explanation", Doc: "Why a round went as it did. It prints as its text.",
		Fields: []api.Member{
			api.Field("text", "All of it in words.", (*replay.Explanation).String),
			api.Field("fates", "For each warrior: a `reason` such as \"own bomb\" or \"imp\"; its `killer`, which is null unless alone it would have outlived that cycle; the source `line` at which it was hit; and whether SPL bombs `slowed` it.",
				func(e *replay.Explanation) []fate {
					fates := make([]fate, len(e.Fates))
					for _, f := range e.Fates {
						fates[f.Warrior] = newFate(f)
					}
					return fates
				}),
		},
		Show: func(e *replay.Explanation, _ *api.Call) (display.Bundle, error) { return render.Explanation(e), nil },
		Text: (*replay.Explanation).String,
	}
}

// A cause is a replay.Cause as scripts see it.
type cause struct {
	Warrior                        int
	Reason                         string
	Line                           *int
	Rounds, SelfInflicted, Example int
}

func matchExplanationClass() api.Class[*replay.MatchExplanation] {
	asText := func(e *replay.MatchExplanation) string { return render.Causes(e).Text }
	return api.Class[*replay.MatchExplanation]{
		Name: "MatchExplanation", Doc: "How the warriors of a match tend to die. `save` writes its causes as .csv.",
		Fields: []api.Member{
			api.Field("causes", "One for each warrior, way and source line of dying, the commonest first. Of its `rounds`, `selfInflicted` had no killer; `example` is the first, for `replay`.",
				func(e *replay.MatchExplanation) []cause {
					causes := make([]cause, len(e.Causes))
					for i, c := range e.Causes {
						causes[i] = cause{c.Warrior, string(c.Reason), nullIfZero(c.Line), c.Rounds, c.SelfInflicted, c.Example}
					}
					return causes
				}),
			api.Field("text", "All of it in words and tables.", asText).Unlisted(),
		},
		Show: func(e *replay.MatchExplanation, _ *api.Call) (display.Bundle, error) { return render.Causes(e), nil },
		Text: asText,
		Save: map[string]func(*replay.MatchExplanation, *api.Call, io.Writer) error{
			".csv": api.Writing(func(e *replay.MatchExplanation) []byte { return render.CauseTable(e).CSV() }),
		},
	}
}
