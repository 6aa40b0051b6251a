package main

import (
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"
)

const (
	progressDelay    = time.Second
	progressInterval = 200 * time.Millisecond
	clearLine        = "\r\x1b[K"
)

// progress shows on a terminal how much of all the logs has been read. A nil
// one shows nothing.
type progress struct {
	read    atomic.Int64
	stopped chan struct{}
	drawing sync.WaitGroup

	screen   sync.Mutex // guards the two below
	terminal io.Writer
	isShown  bool
}

// showProgress asks for the total only once there is something to show. It may be 0.
func showProgress(terminal io.Writer, total func() int64) *progress {
	p := &progress{terminal: terminal, stopped: make(chan struct{})}
	p.drawing.Go(func() { p.draw(sync.OnceValue(total)) })
	return p
}

// count returns a reader that adds what it reads of log to the progress.
func (p *progress) count(log io.Reader) io.Reader {
	if p == nil {
		return log
	}
	return io.TeeReader(log, p)
}

func (p *progress) Write(read []byte) (int, error) {
	p.read.Add(int64(len(read)))
	return len(read), nil
}

// stepAside clears the line, and keeps it clear while write runs.
func (p *progress) stepAside(write func()) {
	if p != nil {
		p.screen.Lock()
		defer p.screen.Unlock()
		if p.isShown {
			fmt.Fprint(p.terminal, clearLine)
		}
		p.isShown = false
	}
	write()
}

// stop returns once the terminal is clear again.
func (p *progress) stop() {
	close(p.stopped)
	p.drawing.Wait()
	p.stepAside(func() {})
}

func (p *progress) draw(total func() int64) {
	for wait := progressDelay; ; wait = progressInterval {
		select {
		case <-p.stopped:
			return
		case <-time.After(wait):
		}
		read := p.read.Load()
		line := fmt.Sprintf("longpush: read %.1f MB", float64(read)/1e6)
		if size := total(); size > 0 {
			line += fmt.Sprintf(" of %.1f MB (%d%%)", float64(size)/1e6, 100*read/size)
		}
		p.screen.Lock()
		fmt.Fprint(p.terminal, clearLine+line)
		p.isShown = true
		p.screen.Unlock()
	}
}
