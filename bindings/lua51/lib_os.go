package lua51

import (
	"fmt"
	"strings"
	"time"

	lua "github.com/yuin/gopher-lua"
)

// OSTime makes os.time for a clock. Dates are read in the location of the clock's time.
func OSTime(now func(*lua.LState) time.Time) lua.LGFunction {
	return func(L *lua.LState) int {
		moment := now(L)
		if L.Get(1) != lua.LNil {
			date := checkTable(L, 1)
			field := func(name string, otherwise int) int {
				n, ok := toNumber(L.GetField(date, name))
				if ok {
					return int(int32(n))
				}
				if otherwise < 0 {
					fail(L, "field '%s' missing in date table", name)
				}
				return otherwise
			}
			day, month, year := field("day", -1), field("month", -1), field("year", -1)
			moment = time.Date(year, time.Month(month), day, field("hour", 12), field("min", 0), field("sec", 0), 0, moment.Location())
		}
		return giveNumber(L, float64(moment.Unix()))
	}
}

// OSDate makes os.date for a clock. Local time is that of the clock's location.
func OSDate(now func(*lua.LState) time.Time) lua.LGFunction {
	return func(L *lua.LState) int {
		format, utc := strings.CutPrefix(optString(L, 1, "%c"), "!")
		moment := now(L)
		if L.Get(2) != lua.LNil {
			moment = time.Unix(int64(checkInt(L, 2)), 0).In(moment.Location())
		}
		if utc {
			moment = moment.In(time.FixedZone("GMT", 0))
		}
		if format == "*t" {
			return give(L, dateTable(L, moment))
		}
		Of(L).Charge(4 * len(format))
		text := strftime(format, moment)
		Of(L).allocateString(len(text))
		return giveString(L, text)
	}
}

// OSDifftime is os.difftime.
func OSDifftime(L *lua.LState) int { return giveInt(L, checkInt(L, 1)-optInt(L, 2, 0)) }

func dateTable(L *lua.LState, t time.Time) *lua.LTable {
	names := [...]string{"year", "month", "day", "hour", "min", "sec", "wday", "yday"}
	values := [...]int{t.Year(), int(t.Month()), t.Day(), t.Hour(), t.Minute(), t.Second(), int(t.Weekday()) + 1, t.YearDay()}
	Of(L).allocate(tableBytes + hashBytes + len(names)*keyBytes)
	date := L.CreateTable(0, len(names)+1)
	for i, name := range names {
		date.RawSetString(name, integer(values[i]))
	}
	date.RawSetString("isdst", lua.LBool(t.IsDST()))
	return date
}

// dateLayouts are the conversions of C's strftime that Go's layouts can express.
var dateLayouts = map[byte]string{
	'a': "Mon", 'A': "Monday", 'b': "Jan", 'B': "January", 'h': "Jan", 'c': time.ANSIC,
	'd': "02", 'e': "_2", 'j': "002", 'm': "01", 'y': "06", 'Y': "2006",
	'D': "01/02/06", 'x': "01/02/06", 'F': time.DateOnly,
	'H': "15", 'I': "03", 'M': "04", 'S': "05", 'p': "PM", 'P': "pm",
	'r': "03:04:05 PM", 'R': "15:04", 'T': time.TimeOnly, 'X': time.TimeOnly,
	'z': "-0700", 'Z': "MST", 'n': "\n", 't': "\t", '%': "%",
}

func strftime(format string, t time.Time) string {
	var text []byte
	for i := 0; i < len(format); i++ {
		if format[i] != '%' || i+1 == len(format) {
			text = append(text, format[i])
			continue
		}
		i++
		if layout, ok := dateLayouts[format[i]]; ok {
			text = t.AppendFormat(text, layout)
		} else if n, width, ok := dateNumber(format[i], t); ok {
			text = fmt.Appendf(text, "%0*d", width, n)
		} else {
			text = append(text, '%', format[i])
		}
	}
	return string(text)
}

func dateNumber(conversion byte, t time.Time) (n int64, width int, ok bool) {
	year, week := t.ISOWeek()
	sinceSunday := int(t.Weekday())
	sinceMonday := (sinceSunday + 6) % 7
	switch conversion {
	case 's':
		return t.Unix(), 1, true
	case 'C':
		return int64(t.Year() / 100), 2, true
	case 'G':
		return int64(year), 1, true
	case 'g':
		return int64(year % 100), 2, true
	case 'V':
		return int64(week), 2, true
	case 'u':
		return int64(sinceMonday + 1), 1, true
	case 'w':
		return int64(sinceSunday), 1, true
	case 'U':
		return int64(t.YearDay()+6-sinceSunday) / 7, 2, true
	case 'W':
		return int64(t.YearDay()+6-sinceMonday) / 7, 2, true
	}
	return 0, 0, false
}
