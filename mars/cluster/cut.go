package cluster

import (
	"fmt"

	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/redcode"
)

// Work is weighed by the most instructions that it could take. In practice a
// million of those take a core between a tenth of a millisecond and ten.
const (
	leastToSend = 32e6 // a match of 200 rounds under the standard rules
	lightestJob = 8e6  // so that sending costs little beside playing
	heaviestJob = 512e6
	jobsPerCore = 4 // of what is left; jobs shrink towards the end, so that workers finish together
)

func roundWeight(config mars.Config, batch arena.Batch) float64 {
	return float64(config.Cycles) * float64(len(batch.Warriors))
}

func weigh(work *arena.Work) (weight float64) {
	for _, batch := range work.Batches {
		weight += roundWeight(work.Config, batch) * float64(batch.To-batch.From)
	}
	return weight
}

// A cutter cuts work into jobs, one at a time as they are needed.
type cutter struct {
	work   *arena.Work
	batch  int     // the first that is not wholly in jobs
	taken  int     // rounds of that batch that are
	weight float64 // of what is left
}

func (c *cutter) done() bool { return c.batch == len(c.work.Batches) }

// next cuts a job of at most room bytes, for a cluster of so many cores.
// While that is not known, and 0, it keeps the work for those who may answer.
func (c *cutter) next(cores, room int) (*assignment, error) {
	budget := lightestJob
	if cores > 0 {
		budget = min(max(c.weight/float64(jobsPerCore*cores), lightestJob), heaviestJob)
	}
	a := &assignment{work: arena.Work{Config: c.work.Config, Keep: c.work.Keep}}
	sent := map[int]int{} // from the work's programs to the job's
	var programs []redcode.Program
	for !c.done() {
		batch := c.work.Batches[c.batch]
		batch.From += c.taken
		programs = c.work.AppendPrograms(programs[:0], batch)
		room -= batchBytes(batch)
		for i, warrior := range batch.Warriors {
			if _, ok := sent[warrior]; !ok {
				room -= programBytes(programs[i])
			}
		}
		perRound := roundWeight(c.work.Config, batch)
		affordable := int(budget / perRound)
		if len(a.parts) > 0 && (room < 0 || affordable < batch.To-batch.From) {
			break
		}
		if room < 0 {
			return nil, fmt.Errorf("the warriors of one match may not fit a message: raise the NATS server's max_payload by %d bytes", -room)
		}
		if mars.UsesPSpace(programs) {
			a.work.Keep = true // such a match stays whole, and only outcomes can report a part of it
		} else {
			batch.To = min(batch.To, batch.From+max(affordable, 1))
		}

		batch.Warriors = make([]int, len(programs))
		for i, warrior := range c.work.Batches[c.batch].Warriors {
			if _, ok := sent[warrior]; !ok {
				sent[warrior] = len(a.work.Programs)
				a.work.Programs = append(a.work.Programs, programs[i])
			}
			batch.Warriors[i] = sent[warrior]
		}
		a.add(c.batch, batch)

		weight := perRound * float64(batch.To-batch.From)
		budget, c.weight = budget-weight, c.weight-weight
		c.taken += batch.To - batch.From
		if batch.To < c.work.Batches[c.batch].To {
			break
		}
		c.batch, c.taken = c.batch+1, 0
	}
	return a, nil
}
