package render_test

import (
	"bytes"
	"image"
	"image/draw"
	"image/gif"
	"slices"
	"strings"
	"testing"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/display/chart"
	"github.com/corebook/corebook/internal/fixture"
	"github.com/corebook/corebook/internal/fixture/arenatest"
	"github.com/corebook/corebook/internal/fixture/replaytest"
	"github.com/corebook/corebook/mars/render"
	"github.com/corebook/corebook/mars/replay"
	"golang.org/x/net/html"
)

// everyView shows a battle in each way there is.
func everyView(t testing.TB, battle *replay.Battle) map[string]display.Bundle {
	t.Helper()
	ctx, cycles := t.Context(), battle.Result.Cycles
	start, end := replaytest.Snapshot(t, battle, 0), replaytest.Snapshot(t, battle, cycles)
	d := replaytest.Debug(*battle.Setup)
	return map[string]display.Bundle{
		"snapshot":    render.Snapshot(end),
		"sequence":    render.Sequence([]*replay.Snapshot{start, end}),
		"zoom":        render.Zoom(start, start.List(-2, 5)),
		"spacetime":   arenatest.Must(render.SpaceTime(ctx, start, cycles, replay.Cells{Count: battle.Rules.CoreSize})),
		"history":     chart.Bundle(arenatest.Must(render.History(ctx, start, cycles, render.Processes, render.Territory))),
		"player":      arenatest.Must(render.Player(ctx, battle, 0, cycles)),
		"explanation": render.Explanation(arenatest.Must(battle.Explain(ctx))),
		"trace":       render.NewTrace(d.Setup, arenatest.Must(d.Trace(ctx, 3))).Bundle(),
		"debugger":    arenatest.Must(render.Debugger(ctx, d, "")),
	}
}

func TestHostileTextStaysText(t *testing.T) {
	const image, script = "<img src=x onerror=a()>", "</script><!--<script>\x1b[2J`<u>`"
	battle := replaytest.Play(t, "nano", ";name "+image+"\nMOV 0, 1", ";name "+script+"\nNOP 1<u>2\nu EQU 3")
	for kind, view := range everyView(t, battle) {
		if !strings.Contains(view.Text, image) || strings.Contains(view.Text, "\x1b") {
			t.Errorf("%s: the text is %q", kind, view.Text)
		}
		scripts := 0
		for node := range arenatest.Must(html.Parse(strings.NewReader(view.HTML))).Descendants() {
			if node.Type == html.CommentNode || node.Type == html.ElementNode && node.Data == "u" ||
				slices.ContainsFunc(node.Attr, func(a html.Attribute) bool { return a.Key == "onerror" }) {
				t.Errorf("%s: a name became markup: %v", kind, node)
			}
			if node.Type == html.ElementNode && node.Data == "script" {
				scripts++
			}
		}
		if want := map[string]int{"player": 3, "debugger": 3}[kind]; scripts != want {
			t.Errorf("%s has %d scripts", kind, scripts)
		}
	}
}

func TestOddRoundsAreShownTheSameTwice(t *testing.T) {
	crowd := replaytest.Setup(t, "tiny", slices.Repeat([]string{"MOV 0, 1"}, 36)...)
	crowd.Rules.Cycles = 5
	smallest := replaytest.Setup(t, "nano", "JMP 0")
	smallest.Rules.CoreSize, smallest.Rules.Length = 2, 1
	cases := []replay.Setup{crowd, smallest, replaytest.Setup(t, "nano", "DAT 0", "DAT 0"), replaytest.Random(1)}
	for i, setup := range cases {
		first, second := everyView(t, replaytest.Battle(t, setup)), everyView(t, replaytest.Battle(t, setup))
		for kind, view := range first {
			again := second[kind]
			if view.Text == "" || view.Text != again.Text || view.HTML != again.HTML || !bytes.Equal(view.PNG, again.PNG) {
				t.Errorf("round %d: the %s is empty or differs", i, kind)
			}
		}
	}
}

func TestEachWarriorFillsItsShareOfTheCore(t *testing.T) {
	for _, preset := range []string{"tiny", "94", "94x"} {
		// The warriors of odd index are slower imps: they write a cell every third cycle.
		warriors := slices.Repeat([]string{"MOV 0, 1", "MOV 3, >2\nNOP 0\nJMP -2, 5"}, 4)
		battle := replaytest.Play(t, preset, warriors...)
		now := replaytest.Snapshot(t, battle, battle.Rules.CoreSize/9)
		areas := fixture.Areas(t, render.Snapshot(now).PNG)
		perCell := float64(areas[chart.Color(2)]) / float64(now.Territory(2))
		for warrior := range warriors {
			ratio := float64(areas[chart.Color(warrior)]) / float64(now.Territory(warrior)) / perCell
			if !(ratio > 0.85 && ratio < 1.15) {
				t.Errorf("%s: warrior %d has %.2f of its share", preset, warrior, ratio)
			}
		}
	}
}

func TestAnImpIsADiagonal(t *testing.T) {
	start := replaytest.Snapshot(t, replaytest.Play(t, "94", "imp"), 0)
	view := arenatest.Must(render.SpaceTime(t.Context(), start, 7000, replay.Cells{Count: 8000}))
	var columns []int
	for line := range strings.Lines(view.Text) {
		if strings.Contains(line, "....") {
			columns = append(columns, strings.Index(line, "A"))
		}
	}
	if len(columns) < 20 || !slices.IsSorted(columns) || len(slices.Compact(slices.Clone(columns))) != len(columns) {
		t.Error(view.Text)
	}
}

func TestNoProcessHidesAnotherInSpaceTime(t *testing.T) {
	setup := replaytest.Setup(t, "94", "JMP 0", "JMP 4000") // The second joins the first.
	start := replaytest.Snapshot(t, replaytest.Battle(t, setup), 10)
	text := arenatest.Must(render.SpaceTime(t.Context(), start, 34, replay.Cells{Count: 8000})).Text
	if strings.Count(text, " A...") != 12 || strings.Count(text, " B...") != 12 {
		t.Error(text)
	}
}

// frames returns those of a battle's animation, as a reader of GIF sees them.
func frames(t *testing.T, battle *replay.Battle, from, to int) []*image.Paletted {
	var file bytes.Buffer
	fixture.NoError(t, render.Animate(t.Context(), &file, replaytest.Snapshot(t, battle, from), to))
	return arenatest.Must(gif.DecodeAll(&file)).Image
}

func TestAnAnimationLeavesNoTrails(t *testing.T) {
	battle := replaytest.Play(t, "tiny", "dwarf", "imp")
	lastFrame := func(from, to int) *image.RGBA {
		frames := frames(t, battle, from, to)
		if len(frames) != to-from+1 {
			t.Errorf("%d frames for cycles %d to %d", len(frames), from, to)
		}
		screen := image.NewRGBA(frames[0].Rect)
		for _, frame := range frames {
			draw.Draw(screen, frame.Rect, frame, frame.Rect.Min, draw.Over)
		}
		return screen
	}
	if !bytes.Equal(lastFrame(0, 8).Pix, lastFrame(8, 8).Pix) {
		t.Error("the frames do not add up to the last picture")
	}
}

func BenchmarkSnapshot(b *testing.B) {
	for _, preset := range []string{"94", "94x"} {
		b.Run(preset, func(b *testing.B) {
			now := replaytest.Snapshot(b, replaytest.Play(b, preset, "paper", "mice"), 80_000)
			for b.Loop() {
				render.Snapshot(now)
			}
		})
	}
}
