package locale

import (
	"fmt"
	"strings"
	"time"

	"github.com/corebook/corebook/script/internal/js/native"
	"github.com/dop251/goja"
)

// A part is what a method shows if no option says otherwise.
type part int

const (
	datePart part = 1 << iota
	timePart
)

// formatDate is toLocaleString, toLocaleDateString and toLocaleTimeString.
func formatDate(r request, shown part) string {
	date, ok := r.this.(*goja.Object)
	if !ok || native.Kind(date) != "Date" {
		r.refuse("TypeError", "this is not a Date")
	}
	c := r.locale(func(l *locale) bool { return l.calendar != nil }).calendar
	r.allow("timeZone", "dateStyle", "timeStyle", "weekday", "year", "month", "day", "hour", "minute", "second", "hour12")
	moment, valid := date.Export().(time.Time)
	if r.choice("timeZone", "UTC") != "" {
		moment = moment.UTC()
	}
	dateKey, timeKey := patternKeys(r, shown)
	day, clock := c.pattern(dateKey), c.pattern(timeKey)
	lacksDay := dateKey != "" && !strings.Contains(day, "d")
	if day == "" && dateKey != "" || timeKey != "" && (clock == "" || lacksDay) {
		r.refuse("RangeError", "%s is not supported. Try dateStyle and timeStyle.", describeFields(r))
	}
	day, clock = withNameLengths(r, day), withHourCycle(r, c, clock)

	switch {
	case !valid:
		return "Invalid Date"
	case day == "" || clock == "":
		return c.write(day+clock, moment)
	case strings.Contains(day, "MMMM"):
		return c.write(day, moment) + c.at + c.write(clock, moment)
	}
	return c.write(day+", "+clock, moment)
}

// patternKeys says which patterns the options ask for. A key is "" if that part is left out.
func patternKeys(r request, shown part) (date, clock string) {
	field := func(name, letter string, names ...string) string {
		switch r.choice(name, append([]string{"numeric", "2-digit"}, names...)...) {
		case "":
			return ""
		case "numeric":
			return letter
		case "2-digit":
			return letter + letter
		}
		return "N"
	}
	if r.choice("weekday", "short", "long") != "" {
		date = "E"
	}
	date += field("year", "y") + field("month", "M", "short", "long") + field("day", "d")
	clock = field("hour", "h") + field("minute", "m") + field("second", "s")

	dateStyle := r.choice("dateStyle", "full", "long", "medium", "short")
	timeStyle := r.choice("timeStyle", "medium", "short")
	switch {
	case dateStyle != "" && shown == timePart:
		r.refuse("TypeError", "dateStyle is for toLocaleString and toLocaleDateString")
	case timeStyle != "" && shown == datePart:
		r.refuse("TypeError", "timeStyle is for toLocaleString and toLocaleTimeString")
	case dateStyle+timeStyle != "" && date+clock != "":
		r.refuse("TypeError", "dateStyle and timeStyle cannot go with %s", describeFields(r))
	}
	if dateStyle != "" {
		date = "date " + dateStyle
	}
	if timeStyle != "" {
		clock = "time " + timeStyle
	}
	if shown&datePart != 0 && date != "" || shown&timePart != 0 && clock != "" {
		return date, clock
	}
	if shown&datePart != 0 {
		date = "yMd"
	}
	if shown&timePart != 0 {
		clock = "hms"
	}
	return date, clock
}

func describeFields(r request) string {
	var given []string
	for _, name := range []string{"weekday", "year", "month", "day", "hour", "minute", "second"} {
		if value := r.option(name); value != nil {
			given = append(given, fmt.Sprintf("%s: %q", name, value))
		}
	}
	return "{" + strings.Join(given, ", ") + "}"
}

// withNameLengths makes the names in a pattern short or full.
func withNameLengths(r request, pattern string) string {
	lengths := map[string]int{"short": 3, "long": 4}
	if month := r.option("month"); month != nil {
		n := lengths[month.String()]
		pattern = strings.NewReplacer("N", strings.Repeat("M", n), "L", strings.Repeat("L", n)).Replace(pattern)
	}
	if weekday := r.option("weekday"); weekday != nil {
		n := lengths[weekday.String()]
		pattern = strings.NewReplacer("E", strings.Repeat("E", n), "c", strings.Repeat("c", n)).Replace(pattern)
	}
	return pattern
}

// withHourCycle applies hour12.
func withHourCycle(r request, c *calendar, pattern string) string {
	twelve := r.option("hour12")
	if twelve == nil || pattern == "" || twelve.ToBoolean() == (c == &american) {
		return pattern
	}
	if c != &american {
		r.refuse("RangeError", "hour12: true is supported only for en-US")
	}
	return strings.NewReplacer("hh", "kk", "h", "kk", " a", "").Replace(pattern)
}

// write fills in a pattern.
func (c *calendar) write(pattern string, t time.Time) string {
	var text strings.Builder
	for pattern != "" {
		rest := strings.TrimLeft(pattern, pattern[:1])
		text.WriteString(c.field(pattern[:len(pattern)-len(rest)], t))
		pattern = rest
	}
	return text.String()
}

// field returns what a run of one letter stands for.
func (c *calendar) field(letters string, t time.Time) string {
	month := func(names string) string { return strings.Fields(names)[t.Month()-1] }
	weekday := func(names string) string { return strings.Fields(names)[t.Weekday()] }
	number := func(n int) string { return fmt.Sprintf("%0*d", len(letters), n) }
	year := max(t.Year(), 1-t.Year()) // the year 0 is 1 BC
	switch letters {
	case "y":
		return number(year)
	case "yy":
		return number(year % 100)
	case "M", "MM":
		return number(int(t.Month()))
	case "MMM":
		return month(c.shortMonths)
	case "LLL":
		return month(c.loneShortMonths)
	case "MMMM", "LLLL":
		return month(c.months)
	case "d", "dd":
		return number(t.Day())
	case "EEE":
		return weekday(c.shortWeekdays)
	case "ccc":
		return weekday(c.loneShortWeekdays)
	case "EEEE", "cccc":
		return weekday(c.weekdays)
	case "h", "hh":
		return number((t.Hour()+11)%12 + 1)
	case "H", "HH":
		return number(t.Hour())
	case "kk":
		return number((t.Hour()+23)%24 + 1)
	case "mm":
		return number(t.Minute())
	case "ss":
		return number(t.Second())
	case "a":
		return t.Format("PM")
	}
	return letters
}
