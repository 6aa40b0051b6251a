package solve_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/longpush/longpush/internal/cases"
	"github.com/longpush/longpush/internal/solve"
)

// record is a row of a study: a value for each of studyColumns.
type record [5]string

var studyColumns = record{"key", "time", "team", "hand", "mode"}

// studyForm writes records, each on a line of its own after some lines of heading.
type studyForm struct {
	heading, row, between, end string
	isJSON, isByNumber         bool
	member                     string
}

var studyForms = []studyForm{
	{heading: "key,time,team,hand,mode\n", row: "%s,%s,%s,%s,%s", between: "\n"},
	{heading: "# a study\r\nkey;time;team;hand;mode\r\n", row: `"%s";%s; %s;"%s";%s`, between: "\r\n", end: "\r\n"},
	{heading: "key|time|team|hand|mode\r", row: "%s|%s|%s|%s|%s", between: "\r"},
	{heading: "key time team hand mode\n", row: "%s  %s %s %s %s", between: "\n"},
	{row: "%s\t%s\t%s\t%s\t%s", between: "\n", isByNumber: true},
	{row: `{"key":%s,"time":%s,"team":%s,"hand":%s,"mode":%s}`, between: "\n", isJSON: true},
	{heading: "{\"n\":1,\"log\":[\n", row: `{"mode":%[5]s, "hand":%[4]s, "team":%[3]s, "t":%[2]s, "key":%[1]s}`, between: ",\n", end: "]}", isJSON: true, member: "log"},
	{heading: "[\n", row: "[%s,%s,%s,%s,%s]", between: ",\n", end: "]", isJSON: true, isByNumber: true},
	{heading: "[\n", row: "[%[1]s,%[2]s]", between: ",\n", end: "]", isJSON: true},
}

func (f studyForm) hasOtherColumns() bool { return f.row != "[%[1]s,%[2]s]" }

func (f studyForm) column(i int) string {
	if f.isByNumber {
		return strconv.Itoa(i + 1)
	}
	return studyColumns[i]
}

func (f studyForm) write(records []record) string {
	var rows []string
	for _, r := range records {
		if f.isJSON {
			for i := range r {
				r[i] = jsonValue(r[i])
			}
		}
		rows = append(rows, fmt.Sprintf(f.row, r[0], r[1], r[2], r[3], r[4]))
	}
	return f.heading + strings.Join(rows, f.between) + f.end
}

// question is options, by the indexes of their columns.
type question struct {
	by            []int
	where, except map[int][]string
	top, max      int
	start         string
}

func drawQuestion(random *rand.Rand, hasOtherColumns bool) (q question) {
	q.top, q.max, q.start = []int{0, 1, 3, 50}[random.IntN(4)], []int{0, 0, 2, 5}[random.IntN(4)], []string{"", "first", "0"}[random.IntN(3)]
	if hasOtherColumns {
		q.by = [][]int{nil, {2}, {3, 2}}[random.IntN(3)]
		q.where = []map[int][]string{nil, {4: {"x", "y"}}, {4: {"x"}, 3: {"1"}}}[random.IntN(3)]
		q.except = []map[int][]string{nil, {0: {"a", "7"}}, {4: {"y"}, 2: {"t1"}}}[random.IntN(3)]
	}
	return q
}

func (q question) options(f studyForm) cases.Options {
	options := cases.Options{"auto": {"false"}}
	add := func(name, value string) {
		if value != "" && (value != "0" || name == "start") {
			options[name] = append(options[name], value)
		}
	}
	add("top", strconv.Itoa(q.top))
	add("max", strconv.Itoa(q.max))
	add("start", q.start)
	add("events", f.member)
	if f.isByNumber {
		add("button", "1")
		add("time", "2")
	}
	for _, column := range q.by {
		add("by", f.column(column))
	}
	for name, conditions := range map[string]map[int][]string{"where": q.where, "except": q.except} {
		for column, values := range conditions {
			for _, value := range values {
				add(name, f.column(column)+"="+value)
			}
		}
	}
	return options
}

func (q question) counts(r record) bool {
	for column := range r {
		if wanted, ok := q.where[column]; ok && !slices.Contains(wanted, r[column]) || slices.Contains(q.except[column], r[column]) {
			return false
		}
	}
	return true
}

type plainPush struct {
	Button   json.RawMessage   `json:"button"`
	Duration int               `json:"duration"`
	Position int               `json:"position"`
	Time     int               `json:"time"`
	Line     int               `json:"line"`
	Group    map[string]string `json:"group,omitempty"`
}

// rankAll sorts by the rule as it is worded, and leaves out the breaks.
func (q question) rankAll(pushes []plainPush) []plainPush {
	order := func(p plainPush) string { // numbers by their value, then names
		if p.Button[0] == '"' {
			return "~" + string(p.Button)
		}
		return fmt.Sprintf("%09s", p.Button)
	}
	ranked := slices.DeleteFunc(slices.Clone(pushes), func(p plainPush) bool { return q.max > 0 && p.Duration > q.max })
	slices.SortFunc(ranked, func(a, b plainPush) int {
		return cmp.Or(b.Duration-a.Duration, strings.Compare(order(a), order(b)), a.Position-b.Position)
	})
	if len(ranked) > 0 && len(ranked) < len(pushes) && ranked[0].Duration == 0 { // beside breaks, a push of 0 can't win
		return nil
	}
	return ranked
}

func (q question) countBreaks(pushes []plainPush) int {
	return len(slices.DeleteFunc(slices.Clone(pushes), func(p plainPush) bool { return q.max == 0 || p.Duration <= q.max }))
}

// answer holds all of the log in memory, and works each member out on its own.
func (q question) answer(f studyForm, records []record) cases.Members {
	var pushes []plainPush
	var groups [][]plainPush
	for i, r := range records {
		if !q.counts(r) {
			continue
		}
		p := plainPush{Button: []byte(jsonValue(r[0])), Position: len(pushes), Line: i + 1 + strings.Count(strings.ReplaceAll(f.heading, "\r\n", "\n"), f.between[len(f.between)-1:]), Group: map[string]string{}}
		p.Time, _ = strconv.Atoi(r[1])
		for _, column := range q.by {
			p.Group[f.column(column)] = r[column]
		}
		g := slices.IndexFunc(groups, func(group []plainPush) bool { return maps.Equal(group[0].Group, p.Group) })
		if g >= 0 {
			p.Duration = p.Time - groups[g][len(groups[g])-1].Time
		} else if g, groups = len(groups), append(groups, nil); q.start == "0" || q.start == "" && q.by == nil {
			p.Duration = p.Time
		}
		pushes, groups[g] = append(pushes, p), append(groups[g], p)
	}
	return q.resultOf(pushes, len(records)-len(pushes))
}

func (q question) resultOf(pushes []plainPush, skipped int) cases.Members {
	var groups [][]plainPush
	for _, p := range pushes {
		g := slices.IndexFunc(groups, func(group []plainPush) bool { return maps.Equal(group[0].Group, p.Group) })
		if g < 0 {
			g = len(groups)
			groups = append(groups, nil)
		}
		groups[g] = append(groups[g], p)
	}
	ranked := q.rankAll(pushes)
	if len(ranked) == 0 {
		return cases.Members{"code": []byte(`"no_events"`)}
	}
	want := membersOf(ranked[0], len(pushes), len(pushes)-len(ranked))
	want["time"], want["line"], want["skipped"], want["top"], want["groups"] = nil, nil, unlessZero(skipped), nil, nil
	if q.top > 0 {
		want["top"], _ = json.Marshal(ranked[:min(q.top, len(ranked))])
	}
	var listed []cases.Members
	for _, group := range groups {
		ranked := q.rankAll(group)
		members := membersOf(append(ranked, group[0])[0], len(group), q.countBreaks(group))
		maps.DeleteFunc(members, func(name string, value json.RawMessage) bool {
			return value == nil || len(ranked) == 0 && name != "group" && name != "count" && name != "breaks"
		})
		listed = append(listed, members)
	}
	if q.by != nil {
		want["groups"], _ = json.Marshal(listed)
	}
	return want
}

func membersOf(p plainPush, count, breaks int) cases.Members {
	members := cases.Members{"count": unlessZero(count), "breaks": unlessZero(breaks), "group": nil}
	text, _ := json.Marshal(p)
	_ = json.Unmarshal(text, &members)
	return members
}

func unlessZero(n int) json.RawMessage {
	if n == 0 {
		return nil
	}
	return []byte(strconv.Itoa(n))
}

// drawStudy has few buttons and few durations, so most pushes tie. With groups, each has its own clock.
func drawStudy(random *rand.Rand, by []int, keys []string) []record {
	records, clocks := make([]record, []int{1, 6, 60, 700}[random.IntN(4)]), map[string]int{}
	for i := range records {
		team := []string{"t1", "t2", "a-team-with-a-long-name", fmt.Sprint("t", random.IntN(30))}[random.IntN(4)]
		r := record{keys[random.IntN(len(keys))], "", team, strconv.Itoa(random.IntN(2)), []string{"x", "y", "z"}[random.IntN(3)]}
		var group string
		for _, column := range by {
			group += r[column] + "/"
		}
		clocks[group] += random.IntN(4) * random.IntN(3)
		r[1] = strconv.Itoa(clocks[group])
		records[i] = r
	}
	return records
}

func TestOptionsAgreeWithOracleInEveryForm(t *testing.T) {
	cases.Property(t, 1500, func(rt *rapid.T) {
		random := cases.Random(rt)
		form := studyForms[random.IntN(len(studyForms))]
		q := drawQuestion(random, form.hasOtherColumns())
		keys := [][]string{{"7", "10", "a", "b", "é", "Shift"}, {"7", "10", "9", "300"}}[random.IntN(2)]
		records := drawStudy(random, q.by, keys)
		log, tuning := form.write(records), solve.Tuning{Window: random.IntN(3) * 97, Batch: random.IntN(3) * 5}
		got := solveTuned(rt, strings.NewReader(log), q.options(form), tuning)
		if got.Result != nil { // a short log may well start late, or lack a value
			got.Warnings = slices.DeleteFunc(got.Warnings, func(w string) bool {
				return strings.Contains(w, "counted from 0") || strings.Contains(w, "left out by except")
			})
		}
		if (cases.Case{Want: q.answer(form, records)}).Check(t, encode(rt, got)); t.Failed() {
			rt.Fatalf("%v with %+v on %q", q.options(form), tuning, log)
		}
	})
}
