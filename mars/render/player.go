package render

import (
	"context"
	"embed"
	"fmt"
	"html/template"
	"image/png"
	"regexp"
	"strings"
	"sync"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/display/chart"
	"github.com/corebook/corebook/display/typeface"
	"github.com/corebook/corebook/internal/preempt"
	"github.com/corebook/corebook/internal/text"
	"github.com/corebook/corebook/mars/render/internal/tape"
	"github.com/corebook/corebook/mars/replay"
	"golang.org/x/sync/errgroup"
)

//go:embed player
var playerFiles embed.FS

func playerFile(name string) string {
	text, err := playerFiles.ReadFile("player/" + name)
	if err != nil {
		panic(err) // it is in the binary
	}
	return string(text)
}

var playerTemplate = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Parse(playerFile("output.html")))
})

// compact drops indents, block comments and comment lines, which every output would otherwise carry.
func compact(code string) string {
	return regexp.MustCompile(`(?m)^ *//.*\n|^ +|/\*(?s:.*?)\*/\n?`).ReplaceAllString(code, "")
}

var playerMarkup = sync.OnceValue(func() string {
	return "<style>" + compact(playerFile("player.css")) + "</style>" + playerFile("controls.html")
})

var playerScript = sync.OnceValue(func() template.JS {
	script := tape.Script
	for _, name := range []string{"dom", "listing", "core", "panel", "sidebar", "player", "mount"} {
		script += playerFile(name + ".js")
	}
	return template.JS(compact(script))
})

// playerData is what mount.js is told of a round.
type playerData struct {
	Title      string     `json:"title"`
	Conditions string     `json:"conditions"`
	Outcome    string     `json:"outcome"` // kept back until the end; "" if it is not known
	Remark     string     `json:"remark"`
	Note       string     `json:"note"`
	Position   int        `json:"position"` // on the tape, at which it opens
	Names      []string   `json:"names"`
	Colors     []string   `json:"colors"`
	Columns    int        `json:"columns"`
	Tape       *tape.Tape `json:"tape"`
}

func newPlayerData(setup *replay.Setup, recording *tape.Tape) playerData {
	data := playerData{
		Title: setup.Title(), Conditions: setup.Conditions() + ".", Names: setup.Names(),
		Columns: newGrid(setup.Rules.CoreSize, 0).columns, Tape: recording,
	}
	for warrior := range setup.Warriors {
		data.Colors = append(data.Colors, display.Hex(chart.Color(warrior)))
	}
	return data
}

// show returns the player, with what stands in for it where scripts do not run.
func (data playerData) show(standIn display.Bundle, hint string) (display.Bundle, error) {
	var html strings.Builder
	err := playerTemplate().Execute(&html, struct {
		Markup string
		Battle playerData
		Script template.JS
	}{playerMarkup(), data, playerScript()})
	return display.Interactive(html.String(), standIn, hint), err
}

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
	var animation []byte
	var names *typeface.Key
	var recording *tape.Tape
	var end *replay.Snapshot
	var bundle display.Bundle
	group, ctx := errgroup.WithContext(ctx)
	ctx = preempt.Context(ctx)
	group.Go(func() error {
		// The tape reports the progress of both.
		frames, key, err := animator{frames: 12, delay: 50, scale: 1, width: 400}.draw(ctx, start.Quiet(), to)
		if err == nil {
			animation, names = display.AnimatedPNG(frames), key
		}
		return err
	})
	group.Go(func() (err error) {
		recording, err = tape.Record(ctx, battle, tape.Stretch{From: from, To: to})
		if err != nil {
			return err
		}
		end = recording.End
		if end.Cycle() < to {
			end, err = battle.Snapshot(ctx, to)
		}
		if err == nil {
			bundle = still(end, png.BestSpeed) // for saving
		}
		return err
	})
	if err := group.Wait(); err != nil {
		return display.Bundle{}, err
	}

	data := newPlayerData(battle.Setup, recording)
	data.Outcome, data.Note = battle.Outcome(), stretchNote(recording.Stretches, to, battle.Result.Cycles)
	standIn := names.Explain(display.Bundle{
		Text: bundle.Text + "\n" + battle.Conditions() + ".",
		PNG:  animation,
		Alt:  fmt.Sprintf("An animation of the core. %s. %s.", battle.Title(), battle.Outcome()),
	})
	if recording.Size()+len(animation) > mostPlayerBytes {
		standIn = display.Stack(bundle, display.Note(battle.Conditions()+"."))
	}
	player, err := data.show(standIn, "In a trusted notebook, this battle is a player with controls.")
	player.PNG, player.Figures = bundle.PNG, figuresAt(end)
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
