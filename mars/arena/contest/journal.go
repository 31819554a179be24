package contest

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"

	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/mars/arena/checkpoint"
	"github.com/corebook/corebook/redcode"
)

// A journal is a hill's challenges, as notes in a checkpoint. The key of each note
// follows from the one before, so a note that is lost ends the journal, and leaves no gap in it.
//
// A note has the key of the next and then, if the challenger got on, its source.
type journal struct {
	file *checkpoint.File
	next checkpoint.Key // of the note after those that the hill has been through

	// founded is the hill before any challenge. It is kept from Restore until the
	// next challenge, which shows whether the caller is going through them all again.
	founded *Hill
}

// A notedSource is a redcode.Source as JSON can hold it.
type notedSource struct {
	redcode.Source
	Text  []byte // in any encoding
	Rules *mars.Config
}

// Restore puts a new hill through the challenges that an open checkpoint has for a
// hill that was founded alike. Later challenges are noted there, and need it open.
// The hill's Runner should be the file's, or their rounds are all played again.
func (h *Hill) Restore(ctx context.Context, file *checkpoint.File, progress func(arena.Progress)) error {
	programs := make([]redcode.Program, len(h.Members))
	for i, member := range h.Members {
		programs[i] = member.Warrior.Program
	}
	key := checkpoint.KeyOf("hill", h.options).With(fmt.Sprint(h.Size)).WithPrograms(programs...)
	h.journal = journal{file: file, next: key}
	founded := *h
	h.journal.founded = &founded
	return h.catchUp(ctx, progress)
}

// Checkpoint returns the file that was given to Restore, or nil.
func (h *Hill) Checkpoint() *checkpoint.File { return h.journal.file }

// catchUp goes through the rest of the journal.
func (h *Hill) catchUp(ctx context.Context, progress func(arena.Progress)) error {
	for {
		note := h.journal.file.Note(h.journal.next)
		if len(note) < len(h.journal.next) {
			return nil
		}
		if source := note[len(h.journal.next):]; len(source) > 0 {
			warrior, err := h.assembleNoted(source)
			if err != nil {
				return fmt.Errorf("a member of the hill cannot be read from its checkpoint: %w", err)
			}
			if _, err := h.challenge(ctx, warrior, progress); err != nil {
				return err
			}
		}
		h.journal.next = checkpoint.Key(note)
	}
}

// notedChallenge repeats the journal's next challenge, if this is the same, so that a
// script that is run again does not enter its warriors twice. Any other comes after them all.
func (h *Hill) notedChallenge(
	ctx context.Context, warrior *redcode.Warrior, progress func(arena.Progress),
) (Challenge, error) {
	draft := *h
	if founded := h.journal.founded; founded != nil && founded.journal.expects(warrior) {
		draft = *founded
	}
	repeated := draft.journal.expects(warrior)
	if !repeated {
		if err := draft.catchUp(ctx, progress); err != nil {
			return Challenge{}, err
		}
	}
	challenge, err := draft.challenge(ctx, warrior, progress)
	if err == nil && !repeated {
		err = draft.journal.note(warrior, challenge.Entered)
	}
	if err != nil {
		return Challenge{}, err
	}
	draft.journal = journal{file: h.journal.file, next: draft.journal.after(warrior)}
	*h = draft
	return challenge, nil
}

// after returns the key of the note that would follow a warrior's challenge.
func (j journal) after(warrior *redcode.Warrior) checkpoint.Key {
	return j.next.WithPrograms(warrior.Program).With(warrior.Label())
}

// expects reports whether the next challenge in the journal is the warrior's.
func (j journal) expects(warrior *redcode.Warrior) bool {
	after := j.after(warrior)
	return bytes.HasPrefix(j.file.Note(j.next), after[:])
}

func (j journal) note(warrior *redcode.Warrior, entered bool) error {
	after := j.after(warrior)
	if !entered {
		return j.file.SetNote(j.next, after[:])
	}
	noted := notedSource{Source: warrior.Source, Text: []byte(warrior.Source.Text)}
	if rules, named := warrior.Source.Rules.(mars.Config); named {
		noted.Rules = &rules
	}
	source, err := json.Marshal(noted)
	if err != nil {
		return err
	}
	return j.file.SetNote(j.next, append(after[:], source...))
}

func (h *Hill) assembleNoted(data []byte) (*redcode.Warrior, error) {
	var noted notedSource
	if err := json.Unmarshal(data, &noted); err != nil {
		return nil, err
	}
	source := noted.Source
	source.Text = string(noted.Text)
	if noted.Rules != nil {
		source.Rules = *noted.Rules
	}
	return h.options.Config.Assemble(source, 2, h.options.NominalRounds())
}
