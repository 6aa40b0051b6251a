package words

import (
	"strings"
	"sync"
)

// This file holds the words in the names of columns.

// These are the usual names, the best first. They come before any name that is read by its words.
var (
	UsualButtons = []string{"button", "key", "keycode", "response"}
	UsualTimes   = []string{"time", "timestamp", "time_elapsed", "t", "ts"}
	UsualDates   = []string{"date", "datum", "fecha", "day", "jour", "dag", "día"}
)

// These are the members that objects late in a log may be the first to have.
var (
	LateButtons = []string{MouseButton, KeyboardKey}
	LateStates  = []string{"type", "event", "action", "state", "pressed", "repeat"}
)

// These are the names of the columns of Linux's input events.
var (
	LinuxType  = []string{"type", "event_type"}
	LinuxValue = []string{"value"}
)

const (
	// PuzzleButton is what the puzzle calls the button.
	PuzzleButton = "index"
	// MouseButton is the member of a browser's events that says what was clicked.
	MouseButton = "button"
	// KeyboardKey is the one that says what was typed.
	KeyboardKey = "key"
)

// A name that has only these words is sure to be the button's.
const (
	Key      List = "key keys keycode keyname keystroke keypress keysym"
	Button   List = "button btn"
	response List = "response"
	// foreignKey ranks below Key, since such a word may mean something else in English.
	foreignKey   List = "taste"
	keyQualifier List = "code name id value number pressed press char virtual vk mouse resp input"
)

// A name that has only these words is sure to be a time's.
const (
	Time          List = "time timestamp datetime ts presstime eventtime unixtime zeit"
	timeQualifier List = "stamp date utc unix epoch local event key button elapsed absolute system client server device " +
		"log game iso in at of t s sec secs second seconds ms msec millis milliseconds us µs usec micros microseconds " +
		"ns nanos nanoseconds"
	press   List = "press pressed down keydown keypress presstime"
	Release List = "release released up keyup"
)

const (
	// date names a date, in English, French, German, Dutch and Spanish.
	date List = "date datum fecha"

	// NoMoment makes a name that starts with "time" one for something else.
	NoMoment List = "timed timedout timeout out timezone zone"

	// Seconds names the unit of a time that may have its fractions in another column.
	Seconds List = "s sec secs second seconds"

	// fraction names the parts of a second.
	fraction List = "ms msec millis millisecond milliseconds usec micros microsecond microseconds " +
		"nsec nanos nanosec nanosecond nanoseconds"

	// Duration names a column that holds how long something took, and not when.
	Duration List = "duration delay delta interval latency reaction hold held dwell flight gap diff iki"

	// reactionTime is most often a duration too, but some programs count it from the start of a block.
	reactionTime List = "rt"

	// State names a column that may say what happened to a button, by any values.
	State List = "direction dir action event state status type value " +
		"down pressed press up release released isdown keydown keyup"

	// KeyLog names the member of a document that holds the keys.
	KeyLog = Key + " keystrokes keypresses presses keyboard keylog buttons"
)

// These words only hint at a column's role.
const (
	LikelyButton = "name char character letter symbol code scancode vk vkcode resp answer choice input note pitch which " +
		Key + " " + Button + " " + response + " " + foreignKey
	LikelyTime = "clock when tick ticks frame offset millis ms seconds sec elapsed date created started stopped t " +
		Time + " " + reactionTime + " " + Start + " " + End
	// Start and End name when a push starts and when it ends.
	Start = press + " onset start begin"
	End   = Release + " end stop finish"
)

// HintsAtButtons reports whether a column of this name is likely to hold the buttons.
func (n Name) HintsAtButtons() bool {
	return n.HasAny(LikelyButton) && n.hasOnly(LikelyButton, keyQualifier, "scan ascii") || n.MayNameButtons()
}

// HintsAtDurations is true of delay, rt and response_time, and false of RTTime, which is when a response came.
func (n Name) HintsAtDurations() bool {
	if n.HasAny(Time) {
		isSinceLast := n.HasAny("since") && n.HasAny("last prev previous")
		return isSinceLast || n.HasAny(Duration, response, "taken spent between")
	}
	return n.HasAny(Duration, reactionTime)
}

// NamesOnlyStates is true of state and key_state, and false of reward_value.
func (n Name) NamesOnlyStates() bool { return n.HasAny(State) && n.hasOnly(State, devices, "is") }

// NamesKeys reports whether a name is that of a keyboard's keys, and nothing more.
func (n Name) NamesKeys() bool { return n.HasAny("key keycode") && n.hasOnly("key keycode code name") }

// NamesFractions reports whether a name is that of the parts of a time's second, as tv_usec is.
func (n Name) NamesFractions() bool {
	return n.HasAny(fraction) && n.hasOnly(fraction, "tv time timestamp stamp event input")
}

// MayNameStates is false of a participant's or a trial's column. But a pin has a level, and a touch has a phase.
func (n Name) MayNameStates() bool { return n.Division() == NoDivision || n.HasAny("level phase") }

// aboutButtons are the words that make a column one about a button, and not one of buttons.
// They name the key that was wanted, another key, a measure, or a kind of thing.
const aboutButtons List = "correct corr expected target wanted valid allowed prev previous next last " +
	"shift ctrl control alt meta modifier modifiers " +
	"rt count total num length size rate speed per x y pos position location row column pressure force started stopped " +
	"state status type action event events direction category class group mode layout color colour html " +
	"api primary foreign session user"

// MayNameButtons reports whether a column of this name may hold the buttons that were pressed.
// It is true of key_press and key_resp_2.keys, and false of correct_key and key_resp_2.rt.
func (n Name) MayNameButtons() bool {
	return n.HasAny(Key, Button, response) && !n.HasAny(aboutButtons, sureRelease, Time, Duration, fraction)
}

// Division is what a study is divided into. A lower one is larger.
type Division int

// Participants and sessions are the only divisions that a name is sure of.
const (
	NoDivision  Division = -1
	Participant Division = 0
	session     Division = 1
	// MaybeParticipant is for short names such as pid, which may as well be a process's.
	MaybeParticipant Division = 2
)

// IsSure reports whether the division is a participant or a session.
func (d Division) IsSure() bool { return d == Participant || d == session }

// divisionWords holds the words of each Division. The first two are also in German, French, Spanish and Dutch.
var divisionWords = []List{
	Participant: "participant subject subj ppt user username writer typist player person student " +
		"teilnehmer teilnehmerin proband probandin versuchsperson benutzer nutzer spieler " +
		"sujet utilisateur joueur personne participante sujeto usuario jugador " +
		"deelnemer proefpersoon gebruiker speler persoon",
	session:          "session sess recording sitzung aufnahme séance seance enregistrement sesión sesion grabación sessie opname",
	MaybeParticipant: "sub pp vp vpn pid uid worker prolific",
	"sid file filename run game visit",
	"block level round task phase",
	"trial trials sentence phrase section item",
	"id",
}

const divisionQualifiers List = "id uuid index idx i no nr num number n name code test this private public " +
	"nummer naam numéro numero número nom nombre código de du del"

// divisionOf is divisionWords the other way round, since every column of every log is looked up.
var divisionOf = sync.OnceValue(func() map[string]Division {
	divisions := map[string]Division{}
	for division, list := range divisionWords {
		for word := range strings.FieldsSeq(string(list)) {
			divisions[word] = Division(division)
		}
	}
	return divisions
})

// Division returns what a column of this name divides a study into.
func (n Name) Division() Division {
	if len(n) == 1 {
		n = Name{withoutQualifier(n[0])}
	}
	largest := NoDivision
	for _, word := range n {
		division, isKnown := divisionOf()[word]
		if isKnown && (largest == NoDivision || division < largest) {
			largest = division
		}
	}
	if largest == NoDivision || !n.hasOnly(divisionWords[largest], divisionQualifiers) {
		return NoDivision
	}
	return largest
}

// withoutQualifier turns participantid into participant, and subnum into sub.
func withoutQualifier(word string) string {
	for _, suffix := range [...]string{"id", "nr", "no", "num", "number", "nummer", "name"} {
		stem, hasSuffix := strings.CutSuffix(word, suffix)
		if !hasSuffix {
			continue
		}
		if _, isKnown := divisionOf()[stem]; isKnown {
			return stem
		}
	}
	return word
}
