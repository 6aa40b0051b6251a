package words

import (
	"slices"
	"strings"
)

// Having returns the values that have one of the words, and are not just text in which it occurs.
func Having(values []string, list List) (having []string) {
	for _, value := range values {
		name := Split(value)
		isNumber := value != "" && '0' <= value[0] && value[0] <= '9'
		isShortPhrase := len(name) <= 3 && name.HasAny(SureRelease, "keydown")
		if !isNumber && name.HasAny(list) && (name.HasOnly(list, Device) || isShortPhrase) {
			having = append(having, value)
		}
	}
	return having
}

// Presses returns the values that mean a press. A browser's keypress only follows its keydown.
func Presses(values []string) []string {
	if downs := Having(values, GoesDown); len(downs) > 0 {
		return downs
	}
	return Having(values, IsPressed)
}

// DeviceOf returns the key of keyup, the mouse of MOUSE_DOWN and the left of "left up", or nothing.
func DeviceOf(value string) string {
	for device := range strings.FieldsSeq("left right middle mouse click pointer touch note syskey key button") {
		if strings.Contains(strings.ToLower(value), device) {
			return device
		}
	}
	return ""
}

// IsSide reports whether a value shows that an "up" or an "r" beside it is a direction.
func IsSide(value string) bool { return List("left right l").Has(strings.ToLower(value)) }

// IsTrue reports whether a value says yes.
func IsTrue(value string) bool { return slices.Contains([]string{"1", "true", "yes"}, normal(value)) }

// IsFalse reports whether a value says no.
func IsFalse(value string) bool { return slices.Contains([]string{"0", "false", "no"}, normal(value)) }

func normal(value string) string { return strings.ToLower(strings.TrimSpace(value)) }

const (
	downNames List = "down pressed press isdown keydown ispressed"
	upNames   List = "up released release keyup"
)

// MeansDownBy reports whether a column of this name says by a yes or a no that a button went down.
func (n Name) MeansDownBy(value string) bool {
	return n.HasAny(downNames) && IsTrue(value) || n.HasAny(upNames) && IsFalse(value)
}

// MeansUpBy is the opposite of MeansDownBy. It leaves out names such as shift_down, which are of another key.
func (n Name) MeansUpBy(value string) bool {
	saysSo := n.HasAny(downNames) && IsFalse(value) || n.HasAny(upNames) && IsTrue(value)
	return saysSo && n.HasOnly(downNames, upNames, Device, "is state")
}
