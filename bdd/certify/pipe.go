package certify

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
)

// greeting opens the stream in both directions. Its number changes whenever the messages do.
const (
	protocolName = "ears-sdd proof "
	greeting     = protocolName + "2\n"
)

// frameKind is the first byte of a frame. A 32-bit length and the payload follow.
type frameKind byte

const (
	// To the prover. A challenge doubles as the request for the next message.
	frameJob       frameKind = 'J'
	framePoint     frameKind = 'P'
	frameChallenge frameKind = 'C'
	// From the prover.
	frameHints   frameKind = 'H'
	frameMessage frameKind = 'M'
	frameFailure frameKind = 'F'
)

const (
	maxJob      = 1 << 30
	maxHints    = 64 << 20
	maxFailure  = 1 << 10
	elementSize = 8
)

var errClosed = errors.New("the other side closed the stream early")

type wire struct {
	in  *bufio.Reader
	out *bufio.Writer
}

func newWire(in io.Reader, out io.Writer) wire {
	w := wire{bufio.NewReaderSize(in, 1<<16), bufio.NewWriterSize(out, 1<<16)}
	_, _ = w.out.WriteString(greeting) // a buffered writer reports errors when it is flushed
	return w
}

func (w wire) send(kind frameKind, payload []byte) error {
	_, _ = w.out.Write(binary.LittleEndian.AppendUint32([]byte{byte(kind)}, uint32(len(payload))))
	_, _ = w.out.Write(payload)
	if w.out.Flush() != nil {
		return errClosed
	}
	return nil
}

// expectGreeting stops at the first wrong byte, without waiting for more.
func (w wire) expectGreeting() error {
	for i := range len(greeting) {
		switch c, err := w.in.ReadByte(); {
		case err != nil:
			return errClosed
		case c != greeting[i] && i >= len(protocolName):
			return errors.New("the verifier and the prover are different versions of ears-sdd; upgrade the older")
		case c != greeting[i]:
			return fmt.Errorf("the other side does not speak %q", greeting[:len(greeting)-1])
		}
	}
	return nil
}

// receive refuses a frame by its header, before reading or making room for its payload.
func (w wire) receive(limits map[frameKind]int) (frameKind, []byte, error) {
	var header [5]byte
	if _, err := io.ReadFull(w.in, header[:]); err != nil {
		return 0, nil, errClosed
	}
	kind, size := frameKind(header[0]), binary.LittleEndian.Uint32(header[1:])
	if limit, expected := limits[kind]; !expected || uint64(size) > uint64(limit) {
		return 0, nil, errors.New("the other side sent a frame that is out of turn or too long")
	}
	payload := make([]byte, size)
	if _, err := io.ReadFull(w.in, payload); err != nil {
		return 0, nil, errClosed
	}
	return kind, payload, nil
}

func pack(elements ...uint64) []byte {
	payload := make([]byte, 0, elementSize*len(elements))
	for _, element := range elements {
		payload = binary.LittleEndian.AppendUint64(payload, element)
	}
	return payload
}

func unpack(payload []byte) ([]uint64, error) {
	if len(payload)%elementSize != 0 {
		return nil, errors.New("a message is not a whole number of field elements")
	}
	elements := make([]uint64, len(payload)/elementSize)
	for i := range elements {
		elements[i] = binary.LittleEndian.Uint64(payload[elementSize*i:])
	}
	return elements, nil
}

// Remote is a [Prover] at the other end of a pair of streams, where [Serve] runs.
type Remote struct {
	wire
	job []byte
}

// NewRemote returns a prover that will be sent the job, which says what is to be proved.
func NewRemote(in io.Reader, out io.Writer, job []byte) *Remote {
	return &Remote{newWire(in, out), job}
}

// Hints sends the job and receives the answers.
func (r *Remote) Hints() ([]byte, error) {
	if len(r.job) > maxJob {
		return nil, errors.New("the input is larger than the limit of 1 GiB")
	}
	// Something that is not a prover may talk without listening, so listen while sending.
	sent := make(chan error, 1)
	go func() { sent <- r.send(frameJob, r.job) }()
	if err := r.expectGreeting(); err != nil {
		return nil, err
	}
	hints, err := r.reply(frameHints, maxHints)
	if err != nil {
		return nil, err
	}
	return hints, <-sent
}

func (r *Remote) reply(kind frameKind, limit int) ([]byte, error) {
	got, payload, err := r.receive(map[frameKind]int{kind: limit, frameFailure: maxFailure})
	if got == frameFailure {
		return nil, fmt.Errorf("the prover gave up: %s", payload)
	}
	return payload, err
}

func (r *Remote) exchange(kind frameKind, request []byte, due int) ([]uint64, error) {
	if err := r.send(kind, request); err != nil {
		return nil, err
	}
	payload, err := r.reply(frameMessage, elementSize*due)
	if err != nil {
		return nil, err
	}
	return unpack(payload)
}

// Begin starts a pass.
func (r *Remote) Begin(point []uint64, due int) ([]uint64, error) {
	return r.exchange(framePoint, pack(point...), due)
}

// Next sends a challenge.
func (r *Remote) Next(challenge uint64, due int) ([]uint64, error) {
	return r.exchange(frameChallenge, pack(challenge), due)
}

// ExpectEnd waits for the prover to close its stream, after the caller has closed the other.
func (r *Remote) ExpectEnd() error {
	switch _, err := r.in.ReadByte(); {
	case err == nil:
		return errors.New("the prover sent more than was asked for")
	case errors.Is(err, io.EOF):
		return nil
	default:
		return err
	}
}

// Serve answers a [Remote] until its stream ends. start makes the prover for the job.
func Serve(in io.Reader, out io.Writer, start func(job []byte) (Prover, error)) error {
	w := newWire(in, out)
	err := w.serve(start)
	if err != nil {
		// If this cannot be sent either, the verifier sees the stream close.
		_ = w.send(frameFailure, []byte(err.Error()[:min(len(err.Error()), maxFailure)]))
	}
	return err
}

func (w wire) serve(start func(job []byte) (Prover, error)) error {
	if err := w.expectGreeting(); err != nil {
		return err
	}
	_, job, err := w.receive(map[frameKind]int{frameJob: maxJob})
	if err != nil {
		return err
	}
	prover, err := start(job)
	if err != nil {
		return err
	}
	hints, err := prover.Hints()
	if err != nil {
		return err
	}
	if len(hints) > maxHints {
		return errors.New("the hints are larger than the limit of 64 MiB")
	}
	for err = w.send(frameHints, hints); err == nil; err = w.serveMessage(prover) {
		if _, end := w.in.Peek(1); end != nil {
			return nil
		}
	}
	return err
}

var requestLimits = map[frameKind]int{framePoint: maxHints, frameChallenge: elementSize}

func (w wire) serveMessage(prover Prover) error {
	kind, payload, err := w.receive(requestLimits)
	if err != nil {
		return err
	}
	elements, err := unpack(payload)
	switch {
	case err != nil:
	case kind == framePoint:
		elements, err = prover.Begin(elements, 0)
	case len(elements) == 1:
		elements, err = prover.Next(elements[0], 0)
	default:
		err = errors.New("a challenge is one field element")
	}
	if err != nil {
		return err
	}
	return w.send(frameMessage, pack(elements...))
}
