package render_test

import (
	"bytes"
	"image/png"
	"reflect"
	"strings"
	"testing"

	"github.com/corebook/corebook/internal/fixture/arenatest"
	"github.com/corebook/corebook/internal/fixture/replaytest"
	"github.com/corebook/corebook/mars/render"
	"github.com/corebook/corebook/mars/replay"
)

func TestPicturesTellAnyTwoNamesApart(t *testing.T) {
	duel := func(name string) *replay.Battle {
		return replaytest.Play(t, "nano", ";name "+name+"\nMOV 0, 1", ";name Idle\nJMP 0")
	}
	wide := strings.Repeat("W", 58)
	for _, names := range [][2]string{{"青龙", "白虎"}, {wide + "1", wide + "2"}} {
		a, b := duel(names[0]), duel(names[1])
		others := everyView(t, b)
		for view, bundle := range everyView(t, a) {
			if bundle.PNG == nil {
				continue
			}
			arenatest.Must(png.Decode(bytes.NewReader(bundle.PNG)))
			if bytes.Equal(bundle.PNG, others[view].PNG) {
				t.Errorf("%s looks the same for %q", view, names)
			}
		}
		if reflect.DeepEqual(frames(t, a, 0, 3), frames(t, b, 0, 3)) {
			t.Errorf("the animation looks the same for %q", names)
		}
	}
	if page := render.Snapshot(replaytest.Snapshot(t, duel("青龙"), 0)).HTML; !strings.Contains(page, ">青龙</span>") {
		t.Error("no table explains the mark")
	}
}

func TestAPlayerExplainsTheMarksInItsAnimation(t *testing.T) {
	battle := replaytest.Play(t, "nano", ";name 青龙\nMOV 0, 1", "JMP 0")
	outputs := arenatest.Must(render.Player(t.Context(), battle, 0, 3)).Outputs()
	if len(outputs) != 3 || !strings.Contains(outputs[1].HTML, ">青龙<") || outputs[2].Covers != 2 {
		t.Errorf("the %d outputs are not an animation, its key, and a player in place of both", len(outputs))
	}
}
