package workdir

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"sync"
	"time"

	"kreski/certificates"
)

// Tally sums up some leaves.
type Tally struct {
	// Bound is the greatest of their bounds.
	Bound  int
	Leaves int64
	// Points adds up the boxes of those with multipliers. The time to check them follows it.
	Points int64
}

// Add counts more leaves in.
func (t *Tally) Add(more Tally) {
	*t = Tally{max(t.Bound, more.Bound), t.Leaves + more.Leaves, t.Points + more.Points}
}

// Record is a frame of leaves, with what a later pass needs to know without unpacking it.
type Record struct {
	Tally
	Box   certificates.Box
	Frame certificates.Frame
}

// A stored record is a head, the frame, and the CRC-32 of both.
type head struct{ Size, Width, Height, Margin, Bound, Leaves, Points uint32 }

const (
	headBytes = 28
	// syncEvery bounds what a power cut can lose.
	syncEvery = 15 * time.Second
)

// errTorn marks a record that was not written whole.
var errTorn = errors.New("a record is cut short or damaged")

// Log is a file of records that only grows. Its methods may be called concurrently.
type Log struct {
	file    *os.File
	durable bool

	mutex  sync.Mutex
	size   int64
	tally  Tally
	synced time.Time
}

// openLog reads a log through. With repair, it drops everything from the first torn record on.
func openLog(path string, durable, repair bool) (*Log, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return nil, err
	}
	l := &Log{file: file, durable: durable, synced: time.Now()}
	size, err := file.Seek(0, io.SeekEnd)
	for next := l.read(size); err == nil; {
		var r Record
		if r, err = next(); err == nil {
			l.size += int64(headBytes + len(r.Frame) + crc32.Size)
			l.tally.Add(r.Tally)
		}
	}
	if errors.Is(err, io.EOF) || errors.Is(err, errTorn) && repair {
		err = file.Truncate(l.size)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("%s, at byte %d: %w", path, l.size, err), file.Close())
	}
	return l, nil
}

// Tally sums up the log.
func (l *Log) Tally() Tally {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.tally
}

// Append adds a record. If it fails, the log is as it was but for a torn tail,
// which the next Append overwrites and the next opening drops.
func (l *Log) Append(r Record) error {
	h := head{uint32(len(r.Frame)), uint32(r.Box.Width), uint32(r.Box.Height), uint32(r.Box.Margin), uint32(r.Bound), uint32(r.Leaves), uint32(r.Points)}
	data, err := binary.Append(make([]byte, 0, headBytes+len(r.Frame)+crc32.Size), binary.LittleEndian, h)
	if err != nil {
		return err
	}
	data = append(data, r.Frame...)
	data = binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data))

	l.mutex.Lock()
	defer l.mutex.Unlock()
	if _, err := l.file.WriteAt(data, l.size); err != nil {
		return err
	}
	l.size += int64(len(data))
	l.tally.Add(r.Tally)
	if l.durable && time.Since(l.synced) > syncEvery {
		l.synced = time.Now()
		return l.file.Sync()
	}
	return nil
}

// Records returns a function that reads the records so far in turn, and then gives io.EOF.
func (l *Log) Records() func() (Record, error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.read(l.size)
}

func (l *Log) read(left int64) func() (Record, error) {
	in := bufio.NewReader(io.NewSectionReader(l.file, 0, left))
	return func() (Record, error) {
		if left == 0 {
			return Record{}, io.EOF
		}
		if left < headBytes {
			return Record{}, errTorn
		}
		start, err := in.Peek(headBytes)
		if err != nil {
			return Record{}, err
		}
		var h head
		if _, err := binary.Decode(start, binary.LittleEndian, &h); err != nil {
			return Record{}, err
		}
		end := headBytes + int64(h.Size)
		if left -= end + crc32.Size; left < 0 || h.Size > certificates.MaxFrameBytes {
			return Record{}, errTorn
		}
		data := make([]byte, end+crc32.Size)
		if _, err := io.ReadFull(in, data); err != nil {
			return Record{}, err
		}
		if crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]) {
			return Record{}, errTorn
		}
		tally := Tally{int(h.Bound), int64(h.Leaves), int64(h.Points)}
		return Record{tally, certificates.Box{Width: int(h.Width), Height: int(h.Height), Margin: int(h.Margin)}, data[headBytes:end]}, nil
	}
}

func (l *Log) empty() error {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if err := l.file.Truncate(0); err != nil {
		return err
	}
	if l.size, l.tally = 0, (Tally{}); l.durable {
		return l.file.Sync()
	}
	return nil
}

func (l *Log) close() error {
	if l == nil {
		return nil
	}
	var err error
	if l.durable {
		err = l.file.Sync()
	}
	return errors.Join(err, l.file.Close())
}
