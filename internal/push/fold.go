// Package push holds the rule: what a button and a time are, and which push
// of a log is the longest. It does no I/O.
package push

// Event is one press of a button.
type Event struct {
	Button Button
	Time   Time
	Kind   Kind
}

// Fold finds the longest push of the events added to it, in constant space.
// Set Last to the log's start before the first Add.
type Fold struct {
	Last  Time // when the latest push ended
	Count int  // pushes so far

	Leader   Button // the answer so far
	Longest  Time   // how long the leader's push lasted
	Position int    // the index of that push
}

// Add counts the push of button that ended at time, and returns how long it
// lasted. If time is before Last, it changes nothing and reports false.
func (f *Fold) Add(button Button, time Time) (duration Time, ok bool) {
	if time.Less(f.Last) {
		return Time{}, false
	}
	duration = time.Sub(f.Last)
	if f.Count == 0 || f.Longest.Less(duration) || duration == f.Longest && button.Less(f.Leader) {
		f.Leader, f.Longest, f.Position = button, duration, f.Count
	}
	f.Last = time
	f.Count++
	return duration, true
}

// Pass counts pushes that the caller knows to be in order and unable to take
// the lead. The latest of them ended at last.
func (f *Fold) Pass(pushes int, last Time) {
	f.Count += pushes
	f.Last = last
}
