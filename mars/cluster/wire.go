package cluster

import (
	"bytes"
	"encoding/gob"
	"fmt"

	"github.com/nats-io/nats.go"

	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/redcode"
)

// Format names the encoding of jobs and the meaning of their rounds. It must
// change whenever the types below, a placement series or the engine's rules do.
const Format = "corebook-job-1"

// The headers are the same in every format.
const (
	formatHeader  = "Corebook-Format"  // on a job
	refusalHeader = "Corebook-Refusal" // on a reply: why the job will not be played
)

// A job is an arena.Work as it travels.
type job struct {
	Config   mars.Config
	Programs []program
	Batches  []arena.Batch
	Keep     bool
}

// A program is a redcode.Program without its pointer, as gob would turn PIN 0 into no PIN.
type program struct {
	Code   []redcode.Instruction
	Start  int
	PIN    int
	HasPIN bool
}

// A piece is some consecutive rounds of a job's batch. A reply is a list of them.
// If the job keeps outcomes, a piece holds those; else it holds the tally of the
// whole batch. Either way the client can leave out rounds that it already has.
type piece struct {
	Batch     int
	From      int
	Outcomes  []byte
	Survivals []int
}

// Upper bounds on what gob makes of these.

func programBytes(p redcode.Program) int { return 32 + 20*len(p.Code) }
func batchBytes(b arena.Batch) int       { return 40 + 4*len(b.Warriors) }
func (p piece) bytes() int               { return 24 + len(p.Outcomes) + 5*len(p.Survivals) }

func encodeJob(subject string, work *arena.Work) (*nats.Msg, error) {
	j := job{Config: work.Config, Batches: work.Batches, Keep: work.Keep}
	for _, p := range work.Programs {
		sent := program{Code: p.Code, Start: p.Start}
		if p.PIN != nil {
			sent.PIN, sent.HasPIN = *p.PIN, true
		}
		j.Programs = append(j.Programs, sent)
	}
	message, err := encode(subject, j)
	message.Header.Set(formatHeader, Format)
	return message, err
}

func decodeJob(header nats.Header, data []byte) (*arena.Work, error) {
	if format := header.Get(formatHeader); format != Format {
		return nil, fmt.Errorf("it plays jobs of format %q, not %.40q: use the same version of corebook everywhere", Format, format)
	}
	j, err := decode[job](data)
	if err != nil {
		return nil, fmt.Errorf("the job is damaged: %w", err)
	}
	work := &arena.Work{Config: j.Config, Batches: j.Batches, Keep: j.Keep}
	for _, sent := range j.Programs {
		p := redcode.Program{Code: sent.Code, Start: sent.Start}
		if sent.HasPIN {
			p.PIN = &sent.PIN
		}
		work.Programs = append(work.Programs, p)
	}
	return work, nil
}

func encode[T job | []piece](subject string, value T) (*nats.Msg, error) {
	var data bytes.Buffer
	err := gob.NewEncoder(&data).Encode(value)
	return &nats.Msg{Subject: subject, Header: nats.Header{}, Data: data.Bytes()}, err
}

func decode[T job | []piece](data []byte) (value T, err error) {
	err = gob.NewDecoder(bytes.NewReader(data)).Decode(&value)
	return value, err
}
