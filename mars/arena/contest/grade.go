package contest

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/corebook/corebook/mars"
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
			programs = append(programs, row.Warrior.Program)
			rowsOf = append(rowsOf, nil)
		}
		rowsOf[known[fingerprint]] = append(rowsOf[known[fingerprint]], i)
	}
	for i, name := range redcode.DistinctNames(names) {
		rows[i].Name = name
	}
	benchmarks, err := RunBenchmarks(ctx, programs, opponents, 1, o)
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
	s.Source.File = cmp.Or(s.Source.File, s.File)
	header := s.Source.Header()
	row := GradeRow{File: s.File, Name: s.Source.Title(), Author: header.Author, Err: s.Err}
	if row.Err != nil {
		return row
	}
	if declared := declaredDialect(header, o.Config); declared != "" && declared != o.Config.Dialect {
		row.Err = fmt.Errorf("its header asks for dialect %s, but the rules are %s", declared, o.Config)
		return row
	}
	// All are read alike, however they were loaded, and stay so.
	s.Source.Rules, s.Source.Dialect = o.Config, o.Config.Dialect
	row.Warrior, row.Err = AssembleDuellist(s.Source, opponents, o)
	return row
}

// declaredDialect is that of a header, or "" if it makes no difference under the rules.
// The modern dialects agree on what an instruction does, and the historic ones do not.
func declaredDialect(header redcode.Header, rules mars.Config) redcode.Dialect {
	if header.Dialect != "" || !rules.Dialect.Historic() {
		return header.Dialect
	}
	for _, preset := range mars.Presets() {
		if strings.HasPrefix(header.Hill, preset.Preset) {
			return preset.Dialect
		}
	}
	return ""
}
