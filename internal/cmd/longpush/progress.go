package main

import (
	"fmt"
	"io"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/term"
)

const (
	progressDelay    = time.Second
	progressInterval = 200 * time.Millisecond
	clearLine        = "\r\x1b[K"
)

// progress is a reader that shows on a terminal how much it has read.
type progress struct {
	log     io.Reader
	read    atomic.Int64
	stopped chan struct{}
	drawing sync.WaitGroup
}

func showProgress(log io.Reader, terminal io.Writer) *progress {
	p := &progress{log: log, stopped: make(chan struct{})}
	var size int64
	if file, ok := log.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			size = info.Size()
		}
	}
	p.drawing.Go(func() { p.draw(terminal, size) })
	return p
}

func (p *progress) Read(buffer []byte) (int, error) {
	n, err := p.log.Read(buffer)
	p.read.Add(int64(n))
	return n, err
}

// stop returns once the terminal is clear again.
func (p *progress) stop() {
	close(p.stopped)
	p.drawing.Wait()
}

func (p *progress) draw(terminal io.Writer, size int64) {
	for wait := progressDelay; ; wait = progressInterval {
		select {
		case <-p.stopped:
			if wait != progressDelay {
				fmt.Fprint(terminal, clearLine)
			}
			return
		case <-time.After(wait):
		}
		read := p.read.Load()
		line := fmt.Sprintf("longpush: read %.1f MB", float64(read)/1e6)
		if size > 0 {
			line += fmt.Sprintf(" of %.1f MB (%d%%)", float64(size)/1e6, 100*read/size)
		}
		fmt.Fprint(terminal, clearLine+line)
	}
}

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }
