// Package spool holds bytes that may be too many to keep in memory.
//
// They are written to a [Buffer], and come out of [Buffer.Reader].
package spool

import (
	"bytes"
	"io"
	"os"
)

// Buffer keeps what is written to it in memory, and past InMemory bytes in a
// temporary file that only its owner can open. Close it when it has been read.
type Buffer struct {
	InMemory int

	text []byte
	file *os.File
	size int64
	err  error
}

func (b *Buffer) Write(p []byte) (int, error) {
	if b.file == nil && b.err == nil && len(b.text)+len(p) > b.InMemory {
		b.err = b.moveToFile()
	}
	switch {
	case b.err != nil:
	case b.file == nil:
		b.text = append(b.text, p...)
	default:
		_, b.err = b.file.Write(p)
	}
	if b.err != nil {
		return 0, b.err
	}
	b.size += int64(len(p))
	return len(p), nil
}

func (b *Buffer) moveToFile() error {
	file, err := os.CreateTemp("", "longpush")
	if err != nil {
		return err
	}
	b.file = file
	// The file is removed at once, so that a crash leaves nothing. Where an open file can't be, Close does it.
	_ = os.Remove(file.Name())
	_, err = file.Write(b.text)
	b.text = nil
	return err
}

// Err returns why a write failed, if one did.
func (b *Buffer) Err() error { return b.err }

// Reader returns a new reader of all that was written.
func (b *Buffer) Reader() *io.SectionReader {
	if b.file == nil {
		return io.NewSectionReader(bytes.NewReader(b.text), 0, b.size)
	}
	return io.NewSectionReader(b.file, 0, b.size)
}

// Close lets go of the file. Its content is no longer needed, so nothing can go wrong.
func (b *Buffer) Close() {
	if b.file != nil {
		_ = b.file.Close()
		_ = os.Remove(b.file.Name())
	}
}
