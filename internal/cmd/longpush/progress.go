package main

import (
	"fmt"
	"io"
	"sync"
	"time"
)

// A log that is read within a second needs no progress shown.
const (
	progressDelay    = time.Second
	progressInterval = 200 * time.Millisecond
	clearLine        = "\r\x1b[K"
)

// progress shows how much of all the logs has been written to it.
type progress struct {
	terminal io.Writer
	// total is called only once there is something to show. It returns 0 if the size is not known.
	total func() int64

	// screen guards the terminal, and the fields below.
	screen   sync.Mutex
	read     int64
	nextDraw time.Time
	isShown  bool
}

func newProgress(terminal io.Writer, total func() int64) *progress {
	return &progress{terminal: terminal, total: sync.OnceValue(total), nextDraw: time.Now().Add(progressDelay)}
}

func (p *progress) Write(read []byte) (int, error) {
	p.screen.Lock()
	defer p.screen.Unlock()
	p.read += int64(len(read))
	if time.Now().Before(p.nextDraw) {
		return len(read), nil
	}
	fmt.Fprintf(p.terminal, "%slongpush: read %.1f MB", clearLine, float64(p.read)/1e6)
	if total := p.total(); total >= p.read {
		fmt.Fprintf(p.terminal, " of %.1f MB (%d%%)", float64(total)/1e6, 100*p.read/max(total, 1))
	}
	p.nextDraw = time.Now().Add(progressInterval)
	p.isShown = true
	return len(read), nil
}

// stepAside clears the line, and keeps it clear while write runs.
func (p *progress) stepAside(write func()) {
	p.screen.Lock()
	defer p.screen.Unlock()
	if p.isShown {
		fmt.Fprint(p.terminal, clearLine)
	}
	p.isShown = false
	write()
}
