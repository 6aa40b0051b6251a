package words

// This file says how sure a name is to mean a button, a time, a release or a date.

// Rank says how well a name suits a role. A higher one is better.
type Rank int

// Unsuited is the rank of a name that is not sure to have the role.
const Unsuited Rank = 0

const (
	responseRank Rank = 1 + iota
	keyRank
	buttonRank
)

// AsButton ranks a name for the column of buttons.
func (n Name) AsButton() Rank {
	switch {
	case !n.hasOnly(Key, Button, response, foreignKey, keyQualifier):
		return Unsuited
	case n.HasAny(Button):
		return buttonRank
	case n.HasAny(Key):
		return keyRank
	case n.HasAny(response, foreignKey):
		return responseRank
	}
	return Unsuited
}

const (
	releaseRank Rank = 1 + iota
	plainRank
	utcRank
	pressRank
)

// AsTime ranks a name for the column of times.
func (n Name) AsTime() Rank {
	switch {
	case !n.HasAny(Time), !n.hasOnly(Time, timeQualifier, press, Release):
		return Unsuited
	case n.HasAny(Release):
		return releaseRank
	case n.HasAny(press):
		return pressRank
	case n.HasAny("utc"):
		return utcRank
	}
	return plainRank
}

// AsReleaseTime leaves out durations, such as press_to_release_time.
func (n Name) AsReleaseTime() Rank { return rankIf(n.AsTime() == releaseRank && !n.HasAny(press)) }

// AsPressTime suits only a time that is named for the press.
func (n Name) AsPressTime() Rank { return rankIf(n.AsTime() == pressRank) }

// AsDate ranks a name for the column of dates.
func (n Name) AsDate() Rank { return rankIf(n.HasAny(date) && n.hasOnly(date, timeQualifier)) }

func rankIf(suits bool) Rank {
	if suits {
		return 1
	}
	return Unsuited
}
