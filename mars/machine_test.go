package mars

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/corebook/corebook/internal/fixture"
	"github.com/corebook/corebook/internal/fixture/random"
	"github.com/corebook/corebook/mars/internal/states"
	"github.com/corebook/corebook/redcode"
)

// ignore makes a Machine describe its steps, for a test to look at after.
var ignore = ObserverFunc(func(*Step) {})

// start loads '94 programs, whose lines are separated by slashes, 1000 cells apart.
func start(t *testing.T, change func(*Config), sources ...string) *Machine {
	t.Helper()
	config, _ := Preset("94")
	if change != nil {
		change(&config)
	}
	var programs []redcode.Program
	var placement Placement
	for i, source := range sources {
		warrior, err := config.Assemble(redcode.Source{Text: strings.ReplaceAll(source, "/", "\n")}, len(sources), 1)
		fixture.NoError(t, err)
		programs, placement.At = append(programs, warrior.Program), append(placement.At, 1000*i)
	}
	m, err := NewMachine(config, programs, placement, nil)
	fixture.NoError(t, err)
	return m
}

func TestRecordedStates(t *testing.T) {
	config := Config{CoreSize: states.CoreSize, Cycles: states.Steps, Processes: 8, Length: 6, Distance: 6, PSpace: 1}
	for _, c := range states.Cases(t) {
		programs, placement := []redcode.Program{c.Program}, Placement{At: []int{0}}
		unwatched, err := NewMachine(config, programs, placement, nil)
		fixture.NoError(t, err)
		unwatched.RunTo(states.Steps)
		for _, m := range []*Machine{unwatched, stepped(t, config, programs, placement, nil)} {
			for address, want := range c.Core {
				if got := m.Cell(address); got != want {
					t.Fatalf("%s: cell %d is %v, want %v", c.Name, address, got, want)
				}
			}
			if got := m.Processes(0); !slices.Equal(got, c.Queue) {
				t.Fatalf("%s: queue is %v, want %v", c.Name, got, c.Queue)
			}
		}
	}
}

// A Step is complete: its writes are all that changed, and a cell that it does
// not name could have held anything.
func TestStepsTellAll(t *testing.T) {
	for seed := range uint64(4000) {
		rng := rand.New(rand.NewPCG(seed, 4))
		config := Config{CoreSize: 12, Cycles: 6, Processes: 3, Length: 12, Distance: 12, PSpace: 2}
		config.ReadLimit, config.WriteLimit = 6*rng.IntN(2), 4*rng.IntN(2)
		m, err := NewMachine(config, []redcode.Program{random.Program(rng, 12, 12)}, Placement{At: []int{0}}, nil)
		fixture.NoError(t, err)
		for !m.Done() {
			replayed, scrambled := m.Clone(), m.Clone()
			m.Step(ignore)
			for _, write := range m.step.Writes {
				if replayed.Cell(write.Address) != write.Before {
					t.Fatalf("seed %d: wrong Before in %+v", seed, write)
				}
				replayed.SetCell(write.Address, write.After)
			}
			if !slices.Equal(replayed.core, m.core) {
				t.Fatalf("seed %d: %+v misses a write", seed, m.step)
			}
			for address := range config.CoreSize {
				if address != m.step.PC && !slices.Contains(m.step.Reads, address) {
					scrambled.SetCell(address, random.Instruction(rng, 12))
				}
			}
			scrambled.Step(ignore)
			if !reflect.DeepEqual(effects(scrambled.step), effects(m.step)) {
				t.Fatalf("seed %d: %+v misses a read", seed, m.step)
			}
		}
	}
}

// effects lists what a step queued and wrote, leaving out the parts it did not write.
func effects(step Step) []int {
	all := append([]int{int(step.Death)}, step.Queued...)
	for _, write := range step.Writes {
		after := pack(write.After)
		all = append(all, write.Address)
		for part, value := range []int{int(after.a), int(after.b), int(after.form)} {
			if write.Parts>>part&1 == 1 {
				all = append(all, value)
			}
		}
	}
	return all
}

func TestLimitsFoldAddresses(t *testing.T) {
	for _, c := range []struct {
		source      string
		read, write int
		a, b        int
	}{
		{"MOV 0, 130", 0, 100, 0, 30},
		{"MOV 0, 60", 0, 100, 0, 7960},
		{"MOV 0, 50", 0, 100, 0, 50},
		{"MOV 130, 130", 100, 0, 30, 130},
		{"MOV 0, @101/DAT 0, 70", 0, 100, 0, 7971},
		{"JMP 130", 100, 1000, 30, 0},
	} {
		m := start(t, func(config *Config) { config.ReadLimit, config.WriteLimit = c.read, c.write }, c.source)
		m.Step(ignore)
		if m.step.A != c.a || m.step.B != c.b {
			t.Errorf("%s: led to %d and %d, want %d and %d", c.source, m.step.A, m.step.B, c.a, c.b)
		}
	}
}

func TestHowRoundsEnd(t *testing.T) {
	finish := func(config *Config) { config.FinishCycle = true }
	for _, c := range []struct {
		name    string
		change  func(*Config)
		sources []string
		want    Result
		steps   int
	}{
		{"the first to die loses", nil, []string{"NOP 0", "NOP 0"}, Result{0b10, 2}, 3},
		{"both die in one cycle", finish, []string{"NOP 0", "NOP 0"}, Result{0, 2}, 4},
		{"the second mover dies", finish, []string{"NOP 0/NOP 0", "NOP 0"}, Result{0b01, 2}, 4},
		{"a lone warrior dies", nil, []string{"NOP 0"}, Result{0, 2}, 2},
		{"a lone warrior lives", nil, []string{"JMP 0"}, Result{1, 80000}, 80000},
		{"a death in a melee costs one turn", nil, []string{"JMP 0", "NOP 0", "JMP 0"}, Result{0b101, 80000}, 160001},
	} {
		m := start(t, c.change, c.sources...)
		m.RunTo(MaxCycles)
		if m.Result() != c.want || m.Steps() != c.steps || m.Step() {
			t.Errorf("%s: got %+v after %d steps, want %+v after %d", c.name, m.Result(), m.Steps(), c.want, c.steps)
		}
	}
}

func TestPINSharesAllButCell0(t *testing.T) {
	m := start(t, nil, "PIN 7/STP #5, #501/STP #9, #500/JMP 0", "PIN 7/JMP 0", "JMP 0")
	m.RunTo(2)
	for warrior, want := range [][]int{{9, 5}, {7999, 5}, {7999, 0}} {
		if got := m.PSpace().Cells(warrior)[:2]; !slices.Equal(got, want) {
			t.Errorf("warrior %d has %v, want %v", warrior, got, want)
		}
	}
	m.PSpace().Record(Result{Survivors: 0b101})
	for warrior, want := range []int{2, 0, 2} {
		if got := m.PSpace().Cells(warrior)[0]; got != want {
			t.Errorf("warrior %d's last result is %d, want %d", warrior, got, want)
		}
	}
}

func TestSetProcesses(t *testing.T) {
	m := start(t, func(c *Config) { c.Processes = 2 }, "JMP 0", "DAT 0, 0", "JMP 0")
	m.RunTo(1)
	if err := m.SetProcesses(0, []int{-1, 0}); err != nil || !slices.Equal(m.Processes(0), []int{7999, 0}) {
		t.Errorf("got %v, %v", m.Processes(0), err)
	}
	if m.SetProcesses(0, nil) == nil || m.SetProcesses(0, []int{1, 2, 3}) == nil || m.SetProcesses(1, []int{0}) == nil {
		t.Error("an empty queue, an overfull one or a dead warrior's was accepted")
	}
}

func TestBadRoundsAreRefused(t *testing.T) {
	one := []redcode.Program{{Code: make([]redcode.Instruction, 1)}}
	here := Placement{At: []int{0}}
	for want, c := range map[string]struct {
		change    func(*Config)
		programs  []redcode.Program
		placement Placement
	}{
		"core size must be":  {func(c *Config) { c.CoreSize = MaxCoreSize + 1 }, one, here},
		"cycles must be":     {func(c *Config) { c.Cycles = 0 }, one, here},
		"does not divide":    {func(c *Config) { c.WriteLimit = 300 }, one, here},
		"could overlap":      {func(c *Config) { c.Distance = 99 }, one, here},
		"from 1 to 36":       {nil, nil, here},
		"101 instructions":   {nil, []redcode.Program{{Code: make([]redcode.Instruction, 101)}}, here},
		"for a core of 8000": {nil, []redcode.Program{{Code: []redcode.Instruction{{B: 8000}}}}, here},
		"outside a core":     {nil, one, Placement{At: []int{8000}}},
		"first to move":      {nil, one, Placement{At: []int{0}, First: 1}},
		"as many addresses":  {nil, one, Placement{}},
	} {
		config, _ := Preset("94")
		if c.change != nil {
			c.change(&config)
		}
		_, err := NewMachine(config, c.programs, c.placement, nil)
		fixture.WantError(t, err, want)
	}
}
