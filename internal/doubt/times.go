package doubt

import (
	"strings"

	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
)

// This file doubts that the times were read as they were meant.

// Unix times in seconds, from 2001 to 2096.
const earlyUnixTime, lateUnixTime = 1e9, 4e9

func isUnixTime(seconds int64) bool { return earlyUnixTime <= seconds && seconds < lateUnixTime }

func countedFromZero(e *Evidence) *Warning {
	first := e.First[0].Time
	isPuzzle := e.Noted.IsInPuzzle && len(e.Others) == 0
	isLone := e.Answer.Count == 1 && first.Whole < earlyUnixTime // it has no others to be compared with
	if !e.Answer.FromZero || isPuzzle || isLone || !first.OverTenTimes(e.Noted.LastTime.Sub(first)) {
		return nil
	}
	return Warn("The first push is counted from 0 and is over ten times all the others together.").
		advise("If the times are Unix time, uptime or a spreadsheet's serial dates", problem.Suggestion{Start: "first"})
}

// roundedTimes knows what a spreadsheet leaves of a time: six digits of a
// Unix time, or a date-time's minutes.
func roundedTimes(e *Evidence) *Warning {
	events := e.First
	ties := 0
	for i := range events {
		if !isRound(events[i].Time, e.Noted.Kind) {
			return nil
		}
		if i > 0 && events[i].Time == events[i-1].Time {
			ties++
		}
	}
	oftenTie := len(events) > 2 && 4*ties >= len(events)
	hasExponent := len(events) > 1 && strings.Contains(e.Noted.FirstTimeText, "E+")
	if !oftenTie && !hasExponent || !isRound(e.Answer.Winner.Time, e.Noted.Kind) {
		return nil
	}
	return Warn("The times look rounded, like %s on line %d. A spreadsheet does that on saving, "+
		"and the durations are then lost: use the original file.", problem.Quote(e.Noted.FirstTimeText), events[0].Line)
}

func isRound(t push.Time, kind push.Kind) bool {
	if kind != push.Number {
		return t.Fraction == 0 && t.Whole%60 == 0
	}
	seconds := t.Whole
	for seconds > 1e10 && seconds%1000 == 0 { // from a finer unit
		seconds /= 1000
	}
	return t.Fraction == 0 && isUnixTime(seconds) && seconds%1e4 == 0
}

func pointsMayBeThousands(e *Evidence) *Warning {
	return warnIf(e.Noted.ThousandsLine, "From line %d on, the points in the time column were read as decimal points. "+
		"If they are thousands separators, remove them; explain shows the times as read.")
}

func twoClockStyles(e *Evidence) *Warning {
	return warnIf(e.Noted.OtherClockLine, "Of the first time and the one on line %d, only one has %s. "+
		"If a row was cut short, a push may be off by hours: mend or delete that row.", e.Noted.OtherClockHas)
}

func unreadDates(e *Evidence) *Warning {
	return warnIf(e.Noted.UnreadDateLine, "The date changes on line %d, but the days between could not be counted, so a push may lack them. "+
		"Write the dates with the year first, like 2020-06-20.")
}
