package clock_test

import (
	"math/big"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/longpush/longpush/internal/clock"
)

func TestParseTime(t *testing.T) {
	for text, want := range map[string]string{
		" 12 ": "12", "+.5": "0.5", "5.": "5", "-0.0": "0", "007": "7", "1.5E3": "1500", "15e-1": "1.5",
		"9223372036854775807.9999999999999999999": "9223372036854775807.999999999999999999",
		"0.000000000000000000001e21":              "1",

		"1970-01-01T00:00:01Z": "1", "1970-01-01t01:00:00.5+01:00": "0.5", "1970/1/2 0:00": "86400",
		"1970-01-01 00:00:00 -0130": "5400", "1970-01-01 00:00:00+01": "-3600", "1970-01-01 00:00:02 UTC": "2",
		"2.1.1970 0:00": "86400", "13/1/1970 0:00": "1036800", "1/13/1970, 12:00:00\u202fAM": "1036800", "02/Jan/1970:00:00:01 +0000": "86401",
		"Fri, 02 Jan 1970 00:00:00 GMT": "86400", "Sept 1, 1970 0:00": "20995200",
		"1969-12-31 23:59:59.75": "-0.25", "12:00:00 AM": "0", "1:00:00,000000000001": "3600.000000000001",

		"": "", "-1e-30": "", "9223372036854775808": "", "1e": "", ".": "", "0x10": "", "1_000": "", "Inf": "", "１": "", "--1": "",
		"10:30": "", "24:00:00": "", "23:59:60": "", "13:00:00 PM": "", "10:00:00.": "", "10:00:00 CET": "36000", "10:00:00 KEY": "", "10:00:00+1": "",
		"2026-03-01": "", "03/04/2026 10:00:00": "", "Jun 5 10:00:00": "", "31.06.2031 10:00": "", "Jun Jul 2031 10:00": "", "2026-13-01 10:00:00": "", "26-03-01 10:00:00": "", "1970-01-01 00:00:00 01:00": "",
	} {
		got, _, err := clock.Parse([]byte(text))
		if (err != nil) != (want == "") || err == nil && got.String() != want {
			t.Errorf("%q: got %v (%v), want %q", text, got, err, want)
		}
	}
}

func TestTimesIsExactAndStopsAtTheLimit(t *testing.T) {
	for text, want := range map[string]string{
		"0.999999999999999999": "39.99999999999999996",
		"2.5":                  "100",
		"230584300921369395":   "9223372036854775800",
		"230584300921369395.2": clock.NoLimit.String(),
		"230584300921369396":   clock.NoLimit.String(),
	} {
		time, _, _ := clock.Parse([]byte(text))
		if got := time.Times(40).String(); got != want {
			t.Errorf("40 times %s is %s, want %s", text, got, want)
		}
	}
}

func FuzzClockAgreesWithPackageTime(f *testing.F) {
	for _, seed := range []string{"2020-06-20T17:49:48.3635Z", "1900-02-28T00:00:00-23:59", "2023-02-29T00:00:00Z", "2020/6/2 5:49:48 PM", "03/04/2026"} {
		f.Add(seed)
	}
	rfc3339 := regexp.MustCompile(`^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]([01]\d|2[0-3]):[0-5]\d)$`)
	f.Fuzz(func(t *testing.T, text string) {
		got, kind, err := clock.Parse([]byte(text))
		if !rfc3339.MatchString(text) {
			return
		}
		want, wantErr := time.Parse(time.RFC3339, text)
		if (err == nil) != (wantErr == nil) || err == nil && (kind != clock.DateTime || !time.Unix(got.Whole, got.Fraction/1e9).Equal(want)) {
			t.Fatalf("%q: got %v (%v), want %v (%v)", text, got, err, want, wantErr)
		}
	})
}

// FuzzReadersAgreeWithParseTime checks that what a reader remembers of one time never changes the next.
func FuzzReadersAgreeWithParseTime(f *testing.F) {
	for _, seed := range [][2]string{
		{"1700000000.285262", "1700000001.000001"}, {"1700000000285", "1799999999999"}, {"12345678", "1234567x"}, {"1234.567", "1234,567"}, {"1.5", ".5"},
		{"12345678", "123456780"}, {"1700000000.25", "1700000000.2500001"}, {"1700000000.25", "1700000000."},
		{"2020-06-20 17:49:48.36+02:00", "2020-06-20 17:49:59,123456789+02:00"}, {"5:49:48 PM", "5:49:60 PM"}, {"Jun 5 10:00:00 2031", "Jun 5 10:00:01.5 2031"},
	} {
		f.Add(seed[0], seed[1])
	}
	f.Fuzz(func(t *testing.T, first, second string) {
		want, wantKind, wantErr := clock.Parse([]byte(second))
		numbers := clock.NumberReader{Mark: '.'}
		numbers.Read([]byte(first))
		if got, ok := numbers.Read([]byte(second)); ok && (wantErr != nil || wantKind != clock.Number || got != want) {
			t.Fatalf("%q after %q: got the number %v, want %v (%v)", second, first, got, want, wantErr)
		}
		whole := clock.NumberReader{Mark: '0'}
		whole.Read([]byte(first))
		if got, ok := whole.Read([]byte(second)); ok && got != want {
			t.Fatalf("%q after %q: got the whole number %v, want %v", second, first, got, want)
		}
		var times clock.Reader
		if _, _, err := clock.Parse([]byte(first)); err == nil {
			_, _, _ = times.Read([]byte(first))
		}
		if got, spelling, ok := times.ReadInSameMinute([]byte(second)); ok && (wantErr != nil || spelling.Kind != wantKind || got != want) {
			t.Fatalf("%q after %q: got the clock reading %v, want %v (%v)", second, first, got, want, wantErr)
		}
	})
}

func FuzzNumberAgreesWithMathBig(f *testing.F) {
	for _, seed := range []string{"1", "0.3", "-1", "1e18", "92233720368547758079e-1", "1.0000000000000000001", "a\x1b\u009b\"", "1,5"} {
		f.Add(seed)
	}
	spelling := regexp.MustCompile(`^[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?(\d+))?$`)
	scale, limit := big.NewRat(1e18, 1), new(big.Rat).SetUint64(1<<63)
	f.Fuzz(func(t *testing.T, text string) {
		got, kind, timeErr := clock.Parse([]byte(text))
		whole, wholeErr := clock.ParseWhole([]byte(strings.TrimSpace(text)))
		parts := spelling.FindStringSubmatch(strings.TrimSpace(text))
		if parts == nil {
			if timeErr == nil && kind == clock.Number || wholeErr == nil {
				t.Fatalf("%q is no number, but gave %v and %d", text, got, whole)
			}
			return
		}
		if len(parts[3]) > 3 {
			return // too long an exponent for math/big
		}
		want, _ := new(big.Rat).SetString(parts[0])
		inRange := want.Sign() >= 0 && want.Cmp(limit) < 0
		isWhole := want.IsInt() && new(big.Rat).Abs(want).Cmp(limit) < 0
		if inRange != (timeErr == nil) || isWhole != (wholeErr == nil) || isWhole && whole != want.Num().Int64() {
			t.Fatalf("%q: as a time %v, as a whole number %d (%v)", text, timeErr, whole, wholeErr)
		}
		printed, _ := new(big.Rat).SetString(got.String())
		dropped := new(big.Rat).Mul(new(big.Rat).Sub(want, printed), scale)
		if inRange && (dropped.Sign() < 0 || dropped.Cmp(big.NewRat(1, 1)) >= 0) {
			t.Fatalf("%q: got the time %v", text, got)
		}
	})
}

func TestStartsLikeNumber(t *testing.T) {
	for text, want := range map[string]bool{"7a": true, "-7": true, "+7": true, ".5": true, "-": false, "-a": false, "a7": false, "": false} {
		if got := clock.StartsLikeNumber([]byte(text)); got != want {
			t.Errorf("%q: got %t", text, got)
		}
	}
}
