package render

import (
	"embed"
	"html/template"
	"regexp"
	"strings"
	"sync"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/display/chart"
	"github.com/corebook/corebook/mars/render/internal/tape"
	"github.com/corebook/corebook/mars/replay"
)

//go:embed player
var playerFiles embed.FS

func playerFile(name string) string {
	content, err := playerFiles.ReadFile("player/" + name)
	if err != nil {
		panic(err) // it is in the binary
	}
	return string(content)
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
