package render

import (
	"context"
	"embed"
	"fmt"
	"html/template"
	"image/png"
	"strings"
	"sync"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/display/chart"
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

// playerData is what player.js is told of a battle.
type playerData struct {
	Title      string     `json:"title"`
	Conditions string     `json:"conditions"`
	Outcome    string     `json:"outcome"`
	Note       string     `json:"note"`
	Cycles     int        `json:"cycles"`
	Names      []string   `json:"names"`
	Colors     []string   `json:"colors"`
	Columns    int        `json:"columns"`
	Ticks      int        `json:"ticks"`
	Tape       *tape.Tape `json:"tape"`
}

// Player shows a battle between two cycles that it reaches. The HTML needs nothing
// outside itself, and an animation stands in for it where scripts do not run.
func Player(ctx context.Context, battle *replay.Battle, from, to int) (display.Bundle, error) {
	start, err := battle.Snapshot(ctx, from)
	if err != nil {
		return display.Bundle{}, err
	}
	var animation []byte
	var recording *tape.Tape
	var bundle display.Bundle
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		// The tape reports the progress of both.
		frames, err := animator{frames: 12, delay: 50, scale: 1, width: 400}.draw(ctx, start.Quiet(), to)
		if err == nil {
			animation = display.AnimatedPNG(frames)
		}
		return err
	})
	group.Go(func() (err error) {
		recording, err = tape.Record(ctx, battle, tape.Stretch{From: from, To: to})
		if err == nil {
			bundle = still(recording.End, png.BestSpeed) // for saving
		}
		return err
	})
	if err := group.Wait(); err != nil {
		return display.Bundle{}, err
	}

	var html strings.Builder
	err = playerTemplate().Execute(&html, struct {
		Markup string
		Battle playerData
		Script template.JS
	}{
		Markup: "<style>" + playerFile("player.css") + "</style>" + playerFile("controls.html"),
		Script: template.JS(tape.Script + playerFile("dom.js") + playerFile("core.js") + playerFile("player.js")),
		Battle: newPlayerData(battle, recording),
	})
	standIn := display.Bundle{
		Text: bundle.Text + "\n" + battle.Conditions() + ".",
		PNG:  animation,
		Alt:  fmt.Sprintf("An animation of the core. %s. %s.", battle.Title(), battle.Outcome()),
	}
	player := display.Interactive(html.String(), standIn, "In a trusted notebook, this battle is a player with controls.")
	player.PNG, player.Figures = bundle.PNG, figuresAt(recording.End)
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

func newPlayerData(battle *replay.Battle, recording *tape.Tape) playerData {
	g := newGrid(battle.Rules.CoreSize, 0)
	data := playerData{
		Title: battle.Title(), Conditions: battle.Conditions() + ".", Outcome: battle.Outcome(), Cycles: battle.Result.Cycles,
		Names: battle.Names(), Columns: g.columns, Ticks: g.ticks(), Tape: recording,
	}
	for warrior := range battle.Warriors {
		data.Colors = append(data.Colors, display.Hex(chart.Color(warrior)))
	}
	switch stretches, first := recording.Stretches, recording.Stretches[0]; {
	case len(stretches) > 1:
		data.Note = fmt.Sprintf("This battle is long, so it is sampled: the player holds %d stretches of %s, and skips what lies between. "+
			"To see any stretch in full, ask for it, as in .player({from: %d, to: %d}).",
			len(stretches), text.Plural(first.To-first.From, "cycle"), first.To, first.To+10*(first.To-first.From))
	case first.To-first.From < battle.Result.Cycles:
		data.Note = fmt.Sprintf("This is the stretch from cycle %s to %s.", text.Count(first.From), text.Count(first.To))
	}
	return data
}
