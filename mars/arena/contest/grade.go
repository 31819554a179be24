package contest

import (
	"cmp"
	"context"
	"fmt"
	"path"

	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/redcode"
)

// A Submission is a file that was handed in.
type Submission struct {
	File   string
	Source redcode.Source
	Err    error // why it could not be read
}

// A GradeRow is the result of one submission: an error, or a benchmark.
type GradeRow struct {
	File      string
	Name      string // unlike that of any other row
	Author    string
	Warrior   *redcode.Warrior
	Benchmark *Benchmark
	Err       error
	// Copies lists the rows that assemble to this program, this one included.
	// It is nil if there is no other.
	Copies []int
}

// Grade benchmarks each submission, and returns a row for each in their order. A
// submission's fault goes in its row and stops nobody else.
func Grade(
	ctx context.Context, submissions []Submission, opponents []redcode.Program, o arena.Options,
) ([]GradeRow, error) {
	if err := CheckOpponents(opponents, o); err != nil {
		return nil, err
	}
	rows := make([]GradeRow, len(submissions))
	assemble := func(i int) { rows[i] = assembleSubmission(submissions[i], opponents, o) }
	if err := arena.Each(ctx, len(rows), assemble); err != nil {
		return nil, err
	}
	var (
		names    = make([]string, len(rows))
		programs []redcode.Program
		rowsOf   [][]int // for each program
		known    = map[string]int{}
	)
	for i, row := range rows {
		names[i] = row.Name
		if row.Err != nil {
			continue
		}
		fingerprint := arena.Fingerprint(row.Warrior.Program)
		if _, ok := known[fingerprint]; !ok {
			known[fingerprint] = len(programs)
			programs, rowsOf = append(programs, row.Warrior.Program), append(rowsOf, nil)
		}
		rowsOf[known[fingerprint]] = append(rowsOf[known[fingerprint]], i)
	}
	for i, name := range redcode.DistinctNames(names) {
		rows[i].Name = name
	}
	benchmarks, err := RunBenchmarks(ctx, programs, opponents, o)
	if err != nil {
		return nil, err
	}
	for program, copies := range rowsOf {
		for _, i := range copies {
			rows[i].Benchmark = benchmarks[program]
			if len(copies) > 1 {
				rows[i].Copies = copies
			}
		}
	}
	return rows, nil
}

// assembleSubmission assembles a submission under the teacher's rules.
func assembleSubmission(s Submission, opponents []redcode.Program, o arena.Options) GradeRow {
	header := s.Source.Header()
	name := cmp.Or(s.Source.Name, header.Name, path.Base(s.File))
	row := GradeRow{File: s.File, Name: name, Author: header.Author, Err: s.Err}
	if row.Err != nil {
		return row
	}
	if header.Dialect != "" && header.Dialect != o.Config.Dialect {
		row.Err = fmt.Errorf("its header asks for dialect %s, but the rules are %s", header.Dialect, o.Config)
		return row
	}
	s.Source.Dialect = "" // all are read alike, however they were loaded
	row.Warrior, row.Err = AssembleDuellist(s.Source, opponents, o)
	if row.Err == nil {
		row.Name = row.Warrior.Name
	}
	return row
}
