package certificates

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
)

// MaxFrameBytes bounds one frame, and so what a reader holds in memory.
const MaxFrameBytes = 32 << 20

// Reader reads a certificate as a stream: a header, then frames.
type Reader struct {
	Header Header
	in     *bufio.Reader
}

// NewReader reads the header.
func NewReader(r io.Reader) (*Reader, error) {
	in := bufio.NewReader(r)
	header, err := readHeader(in)
	if err != nil {
		return nil, err
	}
	return &Reader{Header: header, in: in}, nil
}

// Next returns the next frame. It returns io.EOF, once, only if the end mark is
// there and nothing follows it.
func (r *Reader) Next() (Frame, error) {
	var word [4]byte
	if _, err := io.ReadFull(r.in, word[:]); err != nil {
		return nil, truncated(err)
	}
	size := binary.LittleEndian.Uint32(word[:])
	if size == 0 {
		if _, err := r.in.ReadByte(); err != nil {
			return nil, err
		}
		return nil, errors.New("bytes follow the end of the certificate")
	}
	if size > MaxFrameBytes {
		return nil, fmt.Errorf("a frame declares %d bytes, and the limit is %d", size, MaxFrameBytes)
	}
	data := make([]byte, size+4)
	if _, err := io.ReadFull(r.in, data); err != nil {
		return nil, truncated(err)
	}
	if crc32.ChecksumIEEE(data[:size]) != binary.LittleEndian.Uint32(data[size:]) {
		return nil, errors.New("a frame is damaged: its checksum is wrong")
	}
	return data[:size], nil
}

func truncated(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("the certificate is cut short")
	}
	return err
}

// Writer writes a certificate as a stream.
type Writer struct{ out *bufio.Writer }

// NewWriter writes the header, in its Version.
func NewWriter(w io.Writer, h Header) (*Writer, error) {
	out := bufio.NewWriter(w)
	if err := writeHeader(out, h); err != nil {
		return nil, err
	}
	return &Writer{out}, nil
}

// Write appends a frame.
func (w *Writer) Write(f Frame) error {
	if len(f) == 0 || len(f) > MaxFrameBytes {
		return fmt.Errorf("a frame has %d bytes, and must have from 1 to %d", len(f), MaxFrameBytes)
	}
	size := binary.LittleEndian.AppendUint32(nil, uint32(len(f)))
	sum := binary.LittleEndian.AppendUint32(nil, crc32.ChecksumIEEE(f))
	for _, part := range [][]byte{size, f, sum} {
		if _, err := w.out.Write(part); err != nil {
			return err
		}
	}
	return nil
}

// Close writes the end mark. It leaves the underlying writer open.
func (w *Writer) Close() error {
	if _, err := w.out.Write(make([]byte, 4)); err != nil {
		return err
	}
	return w.out.Flush()
}
