package tape_test

import (
	"bytes"
	"compress/flate"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/corebook/corebook/internal/fixture/replaytest"
	"github.com/corebook/corebook/mars/render/internal/tape"
	"github.com/corebook/corebook/mars/replay"
	"github.com/dop251/goja"
)

// A reader is the browser's tape.js, run here.
type reader struct {
	testing.TB
	*goja.Runtime
}

func record(t testing.TB, battle *replay.Battle, from int) *tape.Tape {
	t.Helper()
	recording, err := tape.Record(t.Context(), battle, tape.Stretch{From: from, To: battle.Result.Cycles})
	if err != nil {
		t.Fatal(err)
	}
	return recording
}

func read(t testing.TB, recording *tape.Tape) reader {
	t.Helper()
	data, err := io.ReadAll(flate.NewReader(bytes.NewReader(recording.Data)))
	if err != nil {
		t.Fatal(err)
	}
	description, _ := json.Marshal(recording)
	r := reader{t, goja.New()}
	_ = r.Set("data", r.NewArrayBuffer(data))
	r.run(tape.Script + fmt.Sprintf(`
		const tape = new Tape(%s, new Uint8Array(data));
		const frame = ({cycle, turn, queues, owner, written, from} = tape.state) => [
			cycle + " " + turn, ...queues.map((_, warrior) => "[" + tape.processes(warrior).join(" ") + "]"),
			...Array.from(owner, (_, i) => [tape.text(i), owner[i], written[i], from[i]].join(" ")), ""].join("\n")`,
		description))
	return r
}

func (r reader) run(code string) string {
	r.Helper()
	value, err := r.RunString(code)
	if err != nil {
		r.Fatal(err)
	}
	return value.String()
}

func (r reader) expect(move string, now *replay.Snapshot) {
	r.Helper()
	want := []string{fmt.Sprint(now.Cycle(), now.Turn())}
	for warrior := range now.Warriors {
		want = append(want, fmt.Sprint(now.Processes(warrior)))
	}
	for address, mark := range now.Marks() {
		want = append(want, fmt.Sprintln(now.Format(now.Cell(address)), mark.Owner, mark.Cycle, mark.From))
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

			d, _ := replay.Debug(*battle.Setup)
			_ = d.GoTo(t.Context(), cycle)
			for _, n := range []int{3, -1, 250, -1} {
				n = max(n, replaytest.Snapshot(t, battle, from).Steps()-d.Now().Steps())
				_ = d.Step(t.Context(), n)
				r.expect(fmt.Sprintf("tape.seek(tape.position + %d)", n), d.Now())
			}
		})
	}
}

func TestTheLogHasTheLastActions(t *testing.T) {
	setup := replaytest.Setup(t, "tiny", "SPL 0\nMOV 0, 1", "dwarf")
	r := read(t, record(t, replaytest.Battle(t, setup), 0))
	d, _ := replay.Debug(setup)
	for _, position := range []int{8300, 5, 8200} { // the reader keeps a checkpoint at 8192
		_ = d.Step(t.Context(), position-d.Now().Steps())
		actions, _ := d.History(t.Context(), 200)
		var want strings.Builder
		for _, a := range actions {
			fmt.Fprintln(&want, a.Cycle, a.Warrior, a.PC, d.Format(a.Instruction))
		}
		got := r.run(fmt.Sprintf(`tape.seek(%d); tape.log.map(a => [a.cycle, a.warrior, a.pc, a.text].join(" ") + "\n").join("")`, position))
		if got != want.String() {
			t.Fatalf("at %d:\n%s\nnot\n%s", position, got, want.String())
		}
	}
}

func TestALongBattleIsSampled(t *testing.T) {
	setup := replaytest.Setup(t, "tiny", "dwarf", "imp")
	setup.Rules.Cycles = 700_000
	battle := replaytest.Battle(t, setup)
	recording := record(t, battle, 0)
	stretches := recording.Stretches
	if len(stretches) < 3 || stretches[0].From != 0 || stretches[len(stretches)-1].To != 700_000 {
		t.Fatalf("the stretches are %v", stretches)
	}
	r := read(t, recording)
	r.expect(fmt.Sprintf("tape.seekCycle(%d)", stretches[2].From+9), replaytest.Snapshot(t, battle, stretches[2].From+9))
	r.expect(fmt.Sprintf("tape.seekCycle(%d)", stretches[0].To+9), replaytest.Snapshot(t, battle, stretches[1].From))
	r.expect("tape.seek(tape.position - 1)", replaytest.Snapshot(t, battle, stretches[0].To))
	r.expect("tape.seek(Infinity)", replaytest.Snapshot(t, battle, 700_000))
}
