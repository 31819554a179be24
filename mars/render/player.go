package render

import (
	"context"
	"fmt"
	"image/png"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/internal/preempt"
	"github.com/corebook/corebook/internal/text"
	"github.com/corebook/corebook/mars/render/internal/tape"
	"github.com/corebook/corebook/mars/replay"
	"golang.org/x/sync/errgroup"
)

// mostPlayerBytes of tape and animation come to 1 MB with the script, once they are in base64.
// Past that, a still picture takes the place of the animation.
const mostPlayerBytes = 660_000

// Player shows a battle between two cycles that it reaches. The HTML needs nothing
// outside itself, and an animation stands in for it where scripts do not run.
func Player(ctx context.Context, battle *replay.Battle, from, to int) (display.Bundle, error) {
	start, err := battle.Snapshot(ctx, from)
	if err != nil {
		return display.Bundle{}, err
	}
	var recording *tape.Tape
	group, ctx := errgroup.WithContext(ctx)
	ctx = preempt.Context(ctx)
	group.Go(func() (err error) {
		// The animation reports the progress of both, since it always plays to the last cycle.
		recording, err = tape.Record(ctx, start.Quiet(), to, from == 0 && to == battle.Result.Cycles)
		return err
	})
	var drawn *animation
	var animated []byte
	var picture display.Bundle // for saving
	group.Go(func() (err error) {
		drawn, err = animator{frames: 12, delay: 50, scale: 1}.draw(ctx, start, to)
		if err == nil {
			animated, picture = display.AnimatedPNG(&drawn.GIF), still(drawn.end, png.BestSpeed)
		}
		return err
	})
	if err := group.Wait(); err != nil {
		return display.Bundle{}, err
	}

	data := newPlayerData(battle.Setup, recording)
	data.Outcome, data.Note = battle.Outcome(), stretchNote(recording.Stretches, to, battle.Result.Cycles)
	standIn := drawn.names.Explain(display.Bundle{
		Text: picture.Text + "\n" + data.Conditions,
		PNG:  animated,
		Alt:  fmt.Sprintf("An animation of the core. %s. %s.", battle.Title(), battle.Outcome()),
	})
	if recording.Size()+len(animated) > mostPlayerBytes {
		standIn = display.Stack(Snapshot(drawn.end), display.Note(data.Conditions)) // This one is compressed with care.
	}
	player, err := data.show(standIn, "In a trusted notebook, this battle is a player with controls.")
	player.PNG, player.Figures = picture.PNG, figuresAt(drawn.end)
	return player, err
}

// figuresAt are what a check of a notebook knows of the stretch that ends there.
func figuresAt(end *replay.Snapshot) map[string]string {
	var figures display.Figures
	for warrior := range end.Warriors {
		figures.Number("end.processCounts[]", float64(end.ProcessCount(warrior)))
		figures.Number("end.territory[]", float64(end.Territory(warrior)))
	}
	return figures.Stored()
}

// stretchNote says which cycles a player holds, unless that is all, and how to see those that did not fit.
func stretchNote(held []tape.Stretch, wanted, cycles int) string {
	first := held[0]
	span := fmt.Sprintf("cycle %s to %s", text.Count(first.From), text.Count(first.To))
	rest := fmt.Sprintf(".player({from: %d})", first.To)
	if wanted < cycles {
		rest = fmt.Sprintf(".player({from: %d, to: %d})", first.To, wanted)
	}
	switch {
	case len(held) > 1 && held[1].From > first.To:
		return fmt.Sprintf("One player has room for %s, and then skips to the end. To go on from there, use %s.", span, rest)
	case len(held) == 1 && first.To < wanted:
		return fmt.Sprintf("One player has room for %s. To go on from there, use %s.", span, rest)
	case len(held) == 1 && first.To-first.From < cycles:
		return fmt.Sprintf("This is the stretch from %s.", span)
	}
	return ""
}
