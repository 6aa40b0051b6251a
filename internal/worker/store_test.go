package worker_test

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"
)

// The files in testdata are outcomes as format version 1 stored them. Never change them.
func TestOutcomesOfVersion1AreReadAndReplaced(t *testing.T) {
	const older, same, newer = "55AED6DCD90281E4", "0055AED6DCD90281E5", "55AED6DCD90281E6"
	for _, name := range []string{"v1-result.json", "v1-problem.json"} {
		f := newFixture(t)
		stored, err := os.ReadFile("testdata/" + name)
		f.check(err)
		f.put("results", "uploads/log.json", string(stored), nil)

		f.succeed(f.upload("log", "older,1", older, nil))
		repeated := f.upload("log", "", same, nil)
		_, err = f.backend.DeleteObject("input", "log")
		f.check(err)
		if f.succeed(repeated); f.stored("uploads/log.json") != string(stored) {
			t.Errorf("%s became %s", name, f.stored("uploads/log.json"))
		}
		f.succeed(f.upload("log", "newer,1", newer, nil))
		f.want("uploads/log.json", `"button":"newer"`, newer)
	}
}

func TestOutcomesWithTheMostGroups(t *testing.T) {
	spool := t.TempDir()
	t.Setenv("TMPDIR", spool)
	f, by := newFixture(t), map[string]string{"By": "id"}
	log := []byte("id,key,time\nparticipant-0,a,0\n")
	for i := range 100_000 {
		log = fmt.Appendf(log, "participant-%d,a,1\n", i)
	}
	f.succeed(f.upload("log", string(log), "2", by))
	f.succeed(f.upload("log", "older,1", "1", nil))
	var outcome struct{ Groups []struct{ Count int } }
	if err := json.Unmarshal([]byte(f.stored("uploads/log.json")), &outcome); err != nil || len(outcome.Groups) != 100_000 {
		t.Errorf("%d groups are stored (%v)", len(outcome.Groups), err)
	}
	f.succeed(f.upload("log", "newer,1", "3", nil))
	f.want("uploads/log.json", `"button":"newer"`)

	f.put("input", "study", string(log), nil)
	if got := f.succeed(`{"upload":"study","id":"all","options":{"by":"id"}}`); !strings.Contains(got, `"too_large"`) || !strings.Contains(got, "jobs/all.json") {
		t.Errorf("returned %.300s", got)
	}
	f.want("jobs/all.json", `"participant-99999"`)
	if left, _ := os.ReadDir(spool); len(left) > 0 {
		t.Errorf("%v was left behind", left)
	}
}
