package arena

import (
	"math/bits"

	"github.com/corebook/corebook/mars"
)

// A Tally counts how the rounds of a match ended.
type Tally struct {
	Warriors int
	Rounds   int
	// Survivals holds a row for each warrior; see [Tally.Survived].
	Survivals []int
}

// NewTally returns a tally of no rounds.
func NewTally(warriors int) Tally {
	return Tally{Warriors: warriors, Survivals: make([]int, warriors*warriors)}
}

// Add counts one round. A duel in which both die counts as one that both survive.
func (t *Tally) Add(result mars.Result) {
	if result.Survivors == 0 && t.Warriors == 2 {
		result.Survivors = 0b11
	}
	t.Rounds++
	column := result.Alive() - 1
	for rest := result.Survivors; rest != 0; rest &= rest - 1 {
		t.Survivals[bits.TrailingZeros64(rest)*t.Warriors+column]++
	}
}

// Merge adds the rounds of another tally of the same warriors.
func (t *Tally) Merge(other Tally) {
	t.Rounds += other.Rounds
	for i, count := range other.Survivals {
		t.Survivals[i] += count
	}
}

// Survived returns a warrior's row of pMARS's table: entry s-1 counts the rounds
// in which it was one of s survivors.
func (t Tally) Survived(warrior int) []int {
	return t.Survivals[warrior*t.Warriors:][:t.Warriors]
}

// Wins counts the rounds in which a warrior alone survived.
func (t Tally) Wins(warrior int) int { return t.Survived(warrior)[0] }

// Ties counts the rounds that nobody won.
func (t Tally) Ties() int {
	ties := t.Rounds
	for warrior := range t.Warriors {
		ties -= t.Wins(warrior)
	}
	return ties
}

// Points is pMARS's score: (W*W - 1) / S, rounded down, for each round as one of
// S survivors among W warriors.
func (t Tally) Points(warrior int) int {
	points := 0
	for column, count := range t.Survived(warrior) {
		points += count * ((t.Warriors*t.Warriors - 1) / (column + 1))
	}
	return points
}

// Record returns the rounds as one warrior saw them.
func (t Tally) Record(warrior int) Record {
	record := Record{Wins: t.Wins(warrior)}
	for _, count := range t.Survived(warrior)[1:] {
		record.Ties += count
	}
	record.Losses = t.Rounds - record.Wins - record.Ties
	return record
}

// A Record counts the rounds that a warrior survived alone, survived with
// others, and did not survive.
type Record struct {
	Wins, Ties, Losses int
}

// The points for a round of a duel.
const (
	WinPoints = 3
	TiePoints = 1
)

// MaxScore is the [Record.Score] of a warrior that wins every round.
const MaxScore = 100 * WinPoints

// DuelPoints returns the points of a duel's first warrior for a round.
func DuelPoints(result mars.Result) int {
	// By the survivors: none, the first, the second, both.
	return [4]int{TiePoints, WinPoints, 0, TiePoints}[result.Survivors&3]
}

// Rounds counts all the rounds.
func (r Record) Rounds() int { return r.Wins + r.Ties + r.Losses }

// Points gives 3 for a win and 1 for a tie.
func (r Record) Points() int { return WinPoints*r.Wins + TiePoints*r.Ties }

// Score is the points per 100 rounds, from 0 to 300.
func (r Record) Score() float64 { return float64(100*r.Points()) / float64(max(r.Rounds(), 1)) }

// Plus adds two records.
func (r Record) Plus(other Record) Record {
	return Record{r.Wins + other.Wins, r.Ties + other.Ties, r.Losses + other.Losses}
}

// Minus takes away a record that was added.
func (r Record) Minus(other Record) Record {
	return Record{r.Wins - other.Wins, r.Ties - other.Ties, r.Losses - other.Losses}
}

// Reversed returns the opponent's record of the same duels.
func (r Record) Reversed() Record { return Record{r.Losses, r.Ties, r.Wins} }
