package push_test

import (
	"fmt"
	"testing"

	"github.com/longpush/longpush/internal/push"
)

func TestWhatTextIsANumber(t *testing.T) {
	const refused = ""
	for text, want := range map[string]string{
		"0": "0", "7": "7", "-7": "-7", "7.0": "7", "-7.00": "-7", "3.000e+00": "3", "-6.500000000000000000e+01": "-65",
		"999999999999999": "999999999999999", "-999999999999999": "-999999999999999", "9.99999999999999e+14": "999999999999999",

		"1000000000000000": `"1000000000000000"`, "-1000000000000000": `"-1000000000000000"`, "1.0e+15": `"1.0e+15"`,
		"007": `"007"`, "00": `"00"`, "-0": `"-0"`, "+5": `"+5"`, "5.": `"5."`, "07.0": `"07.0"`,
		"7204e5": `"7204e5"`, "1e-5": `"1e-5"`, "1.5e3": `"1.5e3"`, "7.20E+08": `"7.20E+08"`, "3e+00": `"3e+00"`, "30.0e+00": `"30.0e+00"`,

		"": refused, "1.5": refused, ".5": refused, "-1.5": refused, "1.500e+00": refused,
	} {
		button, fault := push.ParseButton([]byte(text))
		got, _ := button.MarshalJSON()
		if fault != nil {
			got = nil
		}
		if string(got) != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
		if number, isPlain := push.PlainNumber([]byte(text)); isPlain && fmt.Sprint(number) != want {
			t.Errorf("%q: the short way gives %d", text, number)
		}
	}
}

func TestQuotesAroundAKeyDoNotMakeItANumber(t *testing.T) {
	seven := &push.Button{Number: 7}
	if !seven.IsSameKey(&push.Button{Name: []byte("'7'")}) || seven.IsSameKey(&push.Button{Name: []byte("'007'")}) {
		t.Error("only '7' is the key 7")
	}
}
