package tape_test

import (
	"bytes"
	"compress/flate"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/corebook/corebook/internal/fixture"
	"github.com/corebook/corebook/internal/fixture/arenatest"
	"github.com/corebook/corebook/internal/fixture/replaytest"
	"github.com/corebook/corebook/mars/render/internal/tape"
	"github.com/corebook/corebook/mars/replay"
	"github.com/corebook/corebook/redcode"
	"github.com/dop251/goja"
)

// A reader is the browser's tape.js, run here.
type reader struct {
	testing.TB
	*goja.Runtime
}

func record(t testing.TB, battle *replay.Battle, from int) *tape.Tape {
	start := replaytest.Snapshot(t, battle, from)
	return arenatest.Must(tape.Record(t.Context(), start, battle.Result.Cycles, from == 0))
}

func inflate(deflated []byte) []byte {
	return arenatest.Must(io.ReadAll(flate.NewReader(bytes.NewReader(deflated))))
}

func read(t testing.TB, recording *tape.Tape) reader {
	t.Helper()
	r := reader{t, goja.New()}
	var data []goja.ArrayBuffer
	for _, stretch := range recording.Data {
		data = append(data, r.NewArrayBuffer(inflate(stretch)))
	}
	_ = r.Set("data", data)
	r.run(tape.Script + fmt.Sprintf(`
		const tape = new Tape(%s, data.map(buffer => new Uint8Array(buffer)));
		const frame = ({cycle, turn, queues, core: {owner, written, from}} = tape.state) => [
			[cycle, tape.steps, turn].join(" "), ...queues.map((_, warrior) => "[" + tape.processes(warrior).join(" ") + "]"),
			...Array.from(owner, (_, i) => [tape.text(i), owner[i], written[i], from[i]].join(" ")), ""].join("\n")
		const tell = step => [step.cycle, step.warrior, step.pc, tape.format(step.instruction, step.warrior),
			tape.source(step.instruction), ...tape.tell(step).map(s => s.text + s.brief)].join("|")`,
		inflate(recording.Glossary)))
	return r
}

func (r reader) run(code string) string {
	r.Helper()
	value, err := r.RunString(code)
	fixture.NoError(r, err)
	return value.String()
}

func (r reader) expect(move string, now *replay.Snapshot) {
	r.Helper()
	want := []string{fmt.Sprint(now.Cycle(), now.Steps(), now.Turn())}
	for warrior := range now.Warriors {
		want = append(want, fmt.Sprint(now.Processes(warrior)))
	}
	for address, mark := range now.Marks() {
		want = append(want, fmt.Sprintln(now.Text(address), mark.Owner, mark.Cycle, mark.From))
	}
	got := strings.Split(r.run(move+"; frame()"), "\n")
	for i := range want {
		if got[i] != strings.TrimSpace(want[i]) {
			r.Fatalf("after %s, line %d is %q, not %q", move, i, got[i], want[i])
		}
	}
}

func TestFramesEqualSnapshots(t *testing.T) {
	for seed := range uint64(60) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			random, battle := rand.New(rand.NewPCG(seed, 1)), replaytest.Battle(t, replaytest.Random(seed))
			from := random.IntN(2) * random.IntN(battle.Result.Cycles)
			r := read(t, record(t, battle, from))
			r.expect("tape.seek(Infinity)", replaytest.Snapshot(t, battle, battle.Result.Cycles))
			cycle := from + random.IntN(battle.Result.Cycles-from)
			r.expect(fmt.Sprintf("tape.seekCycle(%d)", cycle), replaytest.Snapshot(t, battle, cycle))

			d := replaytest.Debug(*battle.Setup)
			_ = d.GoTo(t.Context(), cycle)
			for _, n := range []int{3, -1, 250, -1} {
				n = max(n, replaytest.Snapshot(t, battle, from).Steps()-d.Now().Steps())
				replaytest.Step(t, d, n)
				r.expect(fmt.Sprintf("tape.seek(tape.position + %d)", n), d.Now())
			}
		})
	}
}

// expectLog holds the reader's log equal to the debugger's history.
func (r reader) expectLog(d *replay.Debugger, position int) {
	r.Helper()
	accounts, _ := d.History(r.Context(), min(position, 200))
	got := strings.Split(r.run(fmt.Sprintf(`tape.seek(%d); tape.log.map(tell).join("\n")`, position)), "\n")
	if len(got) != len(accounts) {
		r.Fatalf("at %d the log has %d steps, not %d", position, len(got), len(accounts))
	}
	for i, a := range accounts {
		want := fmt.Sprintf("%d|%d|%d|%s|%s", a.Cycle, a.Warrior, a.PC, a.Text(), a.Source())
		for _, sentence := range a.Sentences() {
			want += "|" + sentence.Text + sentence.Brief
		}
		if got[i] != want {
			r.Fatalf("at %d the log has\n%s\nnot\n%s", position, got[i], want)
		}
	}
}

func TestTheLogHasTheLastSteps(t *testing.T) {
	setup := replaytest.Setup(t, "tiny", "SPL 0\nMOV 0, 1", "dwarf")
	r := read(t, record(t, replaytest.Battle(t, setup), 0))
	d := replaytest.Debug(setup)
	for _, position := range []int{8300, 5, 8200} { // the reader keeps a checkpoint at 8192
		replaytest.Step(t, d, position-d.Now().Steps())
		r.expectLog(d, position)
	}
}

func TestThePlayerTellsAStepAsTheDebuggerDoes(t *testing.T) {
	setups := []replay.Setup{replaytest.Setup(t, "tiny", "gnom", "dwarf", "zwillinge")}
	for seed := range uint64(40) {
		setup := replaytest.Random(seed)
		for i, warrior := range setup.Warriors {
			warrior.Dialect = []redcode.Dialect{"86", "94", "88", "kdk"}[(int(seed)+i)%4]
		}
		setups = append(setups, setup)
	}
	for _, setup := range setups {
		d := replaytest.Debug(setup)
		r := read(t, arenatest.Must(tape.RecordSteps(t.Context(), d.Snapshot(), 150)))
		replaytest.Step(t, d, 150)
		r.expectLog(d, d.Now().Steps())
		r.expect("tape.seek(Infinity)", d.Now())
	}
}

func TestOfALongBattleTheOpeningAndTheEndAreKept(t *testing.T) {
	setup := replaytest.Setup(t, "tiny", "dwarf", "imp")
	setup.Rules.Cycles = 700_000
	battle := replaytest.Battle(t, setup)
	recording := record(t, battle, 0)
	want := []tape.Stretch{{From: 0, To: 600_000}, {From: 695_000, To: 700_000}}
	if !slices.Equal(recording.Stretches, want) {
		t.Fatalf("the stretches are %v, not %v", recording.Stretches, want)
	}
	r := read(t, recording)
	r.expect("tape.seekCycle(695009)", replaytest.Snapshot(t, battle, 695_009))
	r.expect("tape.seekCycle(9)", replaytest.Snapshot(t, battle, 9))
	r.expect("tape.seek(Infinity)", replaytest.Snapshot(t, battle, 700_000))
}
