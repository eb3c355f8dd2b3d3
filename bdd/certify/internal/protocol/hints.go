package protocol

import (
	"encoding/binary"
	"errors"
)

// Hints are a prover's answers, in the order in which a run asks for them, as unsigned varints.
type Hints []byte

// Number appends a number.
func (h *Hints) Number(n uint64) { *h = binary.AppendUvarint(*h, n) }

// Bool appends a truth value.
func (h *Hints) Bool(b bool) {
	if b {
		h.Number(1)
	} else {
		h.Number(0)
	}
}

// Bits appends truth values whose number the reader knows, and at least one byte.
func (h *Hints) Bits(bits []bool) {
	packed := make([]byte, len(bits)/8+1)
	for i, set := range bits {
		if set {
			packed[i/8] |= 1 << (i % 8)
		}
	}
	*h = append(*h, packed...)
}

// AppendList appends a list's length and its numbers.
func AppendList[N ~int | ~uint8 | ~uint32 | ~uint64](h *Hints, list []N) {
	h.Number(uint64(len(list)))
	for _, n := range list {
		h.Number(uint64(n))
	}
}

var errMalformed = errors.New("the prover's hints are malformed, or are for other input")

// HintReader reads hints that nobody has checked. It abandons the reading at the first that cannot be right.
type HintReader struct{ rest Hints }

// ReadHints runs read, which must use up the hints exactly.
func ReadHints(hints Hints, read func(*HintReader)) error {
	return Refusable(func() error {
		r := &HintReader{hints}
		read(r)
		if len(r.rest) > 0 {
			return errors.New("the prover sent more hints than were asked for")
		}
		return nil
	})
}

// Refuse abandons the reading.
func (r *HintReader) Refuse(cause error) { panic(refusal{cause}) }

// Below returns a number below the limit.
func (r *HintReader) Below(limit uint64) uint64 {
	n, size := binary.Uvarint(r.rest)
	if size <= 0 || n >= limit {
		r.Refuse(errMalformed)
	}
	r.rest = r.rest[size:]
	return n
}

// Bool returns a truth value.
func (r *HintReader) Bool() bool { return r.Below(2) == 1 }

// Length returns the length of a list, which cannot be more than the bytes that are left.
func (r *HintReader) Length() int { return int(r.Below(uint64(len(r.rest)))) }

// Bits returns so many truth values.
func (r *HintReader) Bits(count int) []bool {
	size := count/8 + 1
	if size > len(r.rest) || r.rest[size-1]>>(count%8) != 0 {
		r.Refuse(errMalformed)
	}
	bits := make([]bool, count)
	for i := range bits {
		bits[i] = r.rest[i/8]>>(i%8)&1 == 1
	}
	r.rest = r.rest[size:]
	return bits
}

// ReadList returns a list of numbers below the limit.
func ReadList[N ~int | ~uint8 | ~uint32 | ~uint64](r *HintReader, limit uint64) []N {
	list := make([]N, r.Length())
	for i := range list {
		list[i] = N(r.Below(limit))
	}
	return list
}
