package chart_test

import (
	"bytes"
	"fmt"
	"html"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/corebook/corebook/display/chart"
)

// named makes one chart of each kind that shows a list of names.
func named(names []string) map[string]chart.Chart {
	values := normal(len(names))
	var series []chart.Series
	for _, name := range names {
		series = append(series, chart.Series{Name: name, Y: []float64{1, 2}})
	}
	return map[string]chart.Chart{
		"legend":  chart.XY{Series: series},
		"bars":    chart.Bars{Categories: names, Series: []chart.Series{{Y: values}}},
		"square":  chart.HeatMap{Rows: names, Columns: names, Values: slices.Repeat([][]float64{values}, len(names))},
		"columns": chart.HeatMap{Rows: []string{"all"}, Columns: names, Values: [][]float64{values}},
	}
}

func numbered(format string, count int) []string {
	names := make([]string, count)
	for i := range names {
		names[i] = fmt.Sprintf(format, i)
	}
	return names
}

// written returns the texts of a chart's picture.
func written(c chart.Chart) (texts []string) {
	for _, match := range regexp.MustCompile(`>([^<]+)</text>`).FindAllSubmatch(chart.SVG(c), -1) {
		texts = append(texts, html.UnescapeString(string(match[1])))
	}
	return texts
}

func TestEveryNameIsWrittenInFull(t *testing.T) {
	for _, names := range [][]string{
		numbered("w%dx", 40),
		numbered("The Bomber of the Northern Hills, in its second edition (step %d)", 6),
	} {
		for kind, c := range named(names) {
			for form, all := range map[string]string{"picture": strings.Join(written(c), "\n"), "text": c.String()} {
				for _, name := range names {
					if !strings.Contains(all, name) {
						t.Fatalf("the %s of %s lacks %s:\n%s", form, kind, name, all)
					}
				}
			}
		}
	}
}

func TestCutNamesDiffer(t *testing.T) {
	bars := named(numbered(strings.Repeat("long ", 20)+"%d", 12))["bars"]
	for _, lines := range [][]string{written(bars), strings.Split(bars.String(), "\n")} {
		labels := map[string]bool{}
		for _, line := range lines {
			if label, _, marked := strings.Cut(line, "›"); marked && strings.Contains(label, "…") {
				labels[strings.TrimSpace(label)] = true
			}
		}
		if len(labels) != 12 {
			t.Errorf("12 names have %d labels: %q", len(labels), lines)
		}
	}
}

func TestLabelsAreNotLeftOutInSilence(t *testing.T) {
	names := numbered("w%dx", 150)
	for kind, note := range map[string]string{
		"legend": "and 110 more", "bars": "first 60 of 150", "square": "numbered as the rows", "columns": "One column in 3",
	} {
		if all := strings.Join(written(named(names)[kind]), "\n"); !strings.Contains(all, note) {
			t.Errorf("%s lacks %q:\n%s", kind, note, all)
		}
	}
	if square := written(named(names)["square"]); !slices.Contains(square, "150. w149x") {
		t.Errorf("the last row is not named: %q", square)
	}
	if text := named(names)["legend"].String(); !strings.Contains(text, "and 110 more") {
		t.Errorf("no note in:\n%s", text)
	}
}

func TestLettersThatTheFontLacksAreExplained(t *testing.T) {
	others := everyKind("白虎", []float64{1, 2})
	for kind, c := range everyKind("青龙", []float64{1, 2}) {
		if kind == "columns" {
			continue // It is given no words.
		}
		bundle := chart.Bundle(c)
		if bytes.Equal(bundle.PNG, chart.PNG(others[kind])) {
			t.Errorf("%s: two names look alike", kind)
		}
		if !regexp.MustCompile(`‹1›</span> *<span[^>]*>青龙`).MatchString(bundle.HTML) {
			t.Errorf("%s: no table explains the mark", kind)
		}
		if !strings.Contains(strings.Join(written(c), "\n"), "青龙") {
			t.Errorf("%s: the SVG lacks the name", kind)
		}
	}
}
