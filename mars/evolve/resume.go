package evolve

import (
	"encoding/json"
	"fmt"

	"github.com/corebook/corebook/mars/arena/checkpoint"
	"github.com/corebook/corebook/redcode"
)

// A state is an evolution between two generations, as a checkpoint keeps it.
type state struct {
	History []Generation // without those of Options.From
	Members []*candidate // best first
}

// resume takes up the state that the options' checkpoint has, and returns its history.
// The number of generations is no part of the key, so that a longer evolution goes on from a shorter.
func (e *evolver) resume(founders []redcode.Program, first int, o Options) ([]Generation, error) {
	if o.Checkpoint == nil {
		return nil, nil
	}
	key := checkpoint.KeyOf("evolve", o.Options).With(fmt.Sprint(o.Population, first))
	key = key.WithPrograms(e.opponents...).WithPrograms(founders...)
	var saved state
	for {
		e.search, saved = o.Checkpoint.Search(key), state{}
		if data := e.search.State(); data != nil {
			if err := json.Unmarshal(data, &saved); err != nil {
				return nil, fmt.Errorf("the population cannot be read from its checkpoint: %w", err)
			}
		}
		if len(saved.History) < o.Generations {
			break
		}
		key = key.With(fmt.Sprint(o.Generations)) // That one has gone further, and must not be set back.
	}
	e.options.Runner = e.search.Runner(o.Runner)

	e.population.keep(saved.Members)
	return saved.History, nil
}

// save offers the checkpoint the state before a generation: when it is due, and before the
// last, so that little is left in the file. There is no state after the last, as the
// champion is chosen with that generation's random numbers.
func (e *evolver) save(history []Generation, generations int) error {
	if e.search == nil || len(history) == 0 || !e.search.Due() && len(history) < generations-1 {
		return nil
	}
	data, err := json.Marshal(state{History: history, Members: e.population.members})
	if err != nil {
		return err
	}
	return e.search.Save(data)
}
