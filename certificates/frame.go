package certificates

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
)

// MaxFrameNumbers bounds the numbers in one frame, and so how far it can inflate.
const MaxFrameNumbers = 1 << 22

// Frame is a list of 32-bit integers, compressed by itself so that frames can be
// made, moved and checked apart. The method says what the numbers mean.
type Frame []byte

// Pack compresses numbers into a frame.
func Pack(numbers []int32) (Frame, error) {
	if len(numbers) > MaxFrameNumbers {
		return nil, fmt.Errorf("a frame has %d numbers, and the limit is %d", len(numbers), MaxFrameNumbers)
	}
	plain := make([]byte, 0, len(numbers)*2)
	zeros := 0
	for _, n := range numbers {
		if plain = binary.AppendVarint(plain, int64(n)); n == 0 {
			zeros++
		}
	}
	// Multipliers are noise with a skewed spread: only runs of zeros are worth finding.
	level := flate.HuffmanOnly
	if zeros > len(numbers)/10*9 {
		level = flate.BestSpeed
	}
	var packed bytes.Buffer
	w, err := flate.NewWriter(&packed, level)
	if err != nil {
		return nil, err
	}
	if _, err := w.Write(plain); err != nil {
		return nil, err
	}
	if err := w.Close(); err != nil {
		return nil, err
	}
	return packed.Bytes(), nil
}

// Unpack returns the frame's numbers.
func (f Frame) Unpack() ([]int32, error) {
	const maxPlain = MaxFrameNumbers * binary.MaxVarintLen32
	packed := bytes.NewReader(f)
	plain, err := io.ReadAll(io.LimitReader(flate.NewReader(packed), maxPlain+1))
	switch {
	case err != nil:
		return nil, fmt.Errorf("a frame does not inflate: %w", err)
	case len(plain) > maxPlain:
		return nil, fmt.Errorf("a frame inflates past the limit of %d bytes", maxPlain)
	case packed.Len() > 0:
		return nil, errors.New("bytes follow a frame's compressed data")
	}
	numbers := make([]int32, 0, min(len(plain), MaxFrameNumbers))
	for len(plain) > 0 {
		n, size := int64(plain[0]>>1)^-int64(plain[0]&1), 1
		if plain[0] >= 0x80 { // few numbers take more than a byte
			n, size = binary.Varint(plain)
		}
		if size <= 0 || n < -math.MaxInt32 || n > math.MaxInt32 {
			return nil, errors.New("a frame holds a number that is cut short or not below 2^31 in size")
		}
		if len(numbers) == MaxFrameNumbers {
			return nil, fmt.Errorf("a frame holds more than the limit of %d numbers", MaxFrameNumbers)
		}
		numbers, plain = append(numbers, int32(n)), plain[size:]
	}
	return numbers, nil
}
