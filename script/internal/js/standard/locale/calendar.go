package locale

// A calendar is how a locale writes dates and times. Its patterns use the letters of
// Unicode's LDML: y year, M month, L month on its own, d day, E weekday, c weekday on its own,
// h, H and k hour from 1 to 12, 0 to 23 and 1 to 24, m minute, s second, a AM or PM.
// A doubled letter has two digits; three letters are a short name, and four a full one.
type calendar struct {
	column            int    // in patterns
	months, weekdays  string // full names, from January and from Sunday
	shortMonths       string
	shortWeekdays     string
	loneShortMonths   string
	loneShortWeekdays string
	at                string // between a date with a month in full, and a time
}

const (
	englishMonths        = "January February March April May June July August September October November December"
	englishWeekdays      = "Sunday Monday Tuesday Wednesday Thursday Friday Saturday"
	englishShortWeekdays = "Sun Mon Tue Wed Thu Fri Sat"
	americanShortMonths  = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec"
	britishShortMonths   = "Jan Feb Mar Apr May Jun Jul Aug Sept Oct Nov Dec"
)

var (
	american = calendar{
		column: 0, at: " at ",
		months: englishMonths, shortMonths: americanShortMonths, loneShortMonths: americanShortMonths,
		weekdays: englishWeekdays, shortWeekdays: englishShortWeekdays, loneShortWeekdays: englishShortWeekdays,
	}
	british = calendar{
		column: 1, at: " at ",
		months: englishMonths, shortMonths: britishShortMonths, loneShortMonths: britishShortMonths,
		weekdays: englishWeekdays, shortWeekdays: englishShortWeekdays, loneShortWeekdays: englishShortWeekdays,
	}
	german = calendar{
		column: 2, at: " um ",
		months:            "Januar Februar März April Mai Juni Juli August September Oktober November Dezember",
		shortMonths:       "Jan. Feb. März Apr. Mai Juni Juli Aug. Sept. Okt. Nov. Dez.",
		loneShortMonths:   "Jan Feb Mär Apr Mai Jun Jul Aug Sep Okt Nov Dez",
		weekdays:          "Sonntag Montag Dienstag Mittwoch Donnerstag Freitag Samstag",
		shortWeekdays:     "So. Mo. Di. Mi. Do. Fr. Sa.",
		loneShortWeekdays: "So Mo Di Mi Do Fr Sa",
	}
)

// patterns gives the American, British and German form of each style and each set of
// fields. Digits follow no rule: a locale may pad what was not asked, or not what was.
// In a set, N is a month's name, and N and E have the length that was asked.
var patterns = []struct {
	key   string
	forms [3]string
}{
	{"date full", [3]string{"EEEE, MMMM d, y", "EEEE, d MMMM y", "EEEE, d. MMMM y"}},
	{"date long", [3]string{"MMMM d, y", "d MMMM y", "d. MMMM y"}},
	{"date medium", [3]string{"MMM d, y", "d MMM y", "dd.MM.y"}},
	{"date short", [3]string{"M/d/yy", "dd/MM/y", "dd.MM.yy"}},
	{"time medium", [3]string{"h:mm:ss a", "HH:mm:ss", "HH:mm:ss"}},
	{"time short", [3]string{"h:mm a", "HH:mm", "HH:mm"}},

	{"y", [3]string{"y", "y", "y"}},
	{"N", [3]string{"L", "L", "L"}},
	{"E", [3]string{"c", "c", "c"}},
	{"yN", [3]string{"N y", "N y", "N y"}},
	{"Nd", [3]string{"N d", "d N", "d. N"}},
	{"Ndd", [3]string{"N dd", "dd N", "dd. N"}},
	{"yNd", [3]string{"N d, y", "d N y", "d. N y"}},
	{"yNdd", [3]string{"N dd, y", "dd N y", "dd. N y"}},
	{"ENd", [3]string{"E, N d", "E d N", "E, d. N"}},
	{"EyNd", [3]string{"E, N d, y", "E, d N y", "E, d. N y"}},
	{"EyNdd", [3]string{"E, N dd, y", "E, dd N y", "E, dd. N y"}},
	{"Md", [3]string{"M/d", "dd/MM", "d.M."}},
	{"MMdd", [3]string{"MM/dd", "dd/MM", "dd.MM."}},
	{"yMd", [3]string{"M/d/y", "dd/MM/y", "d.M.y"}},
	{"yMMdd", [3]string{"MM/dd/y", "dd/MM/y", "dd.MM.y"}},
	{"yyMMdd", [3]string{"MM/dd/yy", "dd/MM/yy", "dd.MM.yy"}},
	{"EyMd", [3]string{"E, M/d/y", "E, dd/MM/y", "E, d.M.y"}},
	{"EyMMdd", [3]string{"E, MM/dd/y", "E, dd/MM/y", "E, dd.MM.y"}},

	{"hm", [3]string{"h:mm a", "HH:mm", "HH:mm"}},
	{"hmm", [3]string{"h:mm a", "H:mm", "H:mm"}},
	{"hhmm", [3]string{"hh:mm a", "HH:mm", "HH:mm"}},
	{"hms", [3]string{"h:mm:ss a", "HH:mm:ss", "HH:mm:ss"}},
	{"hmmss", [3]string{"h:mm:ss a", "H:mm:ss", "H:mm:ss"}},
	{"hhmmss", [3]string{"hh:mm:ss a", "HH:mm:ss", "HH:mm:ss"}},
}

// pattern returns "" if there is none.
func (c *calendar) pattern(key string) string {
	for _, p := range patterns {
		if p.key == key {
			return p.forms[c.column]
		}
	}
	return ""
}
