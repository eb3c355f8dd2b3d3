package prover

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"testing"

	"github.com/ears-sdd/ears-sdd/bdd/certify"
	"github.com/ears-sdd/ears-sdd/bdd/certify/internal/protocol"
)

func TestMalformedMessagesAreRejected(t *testing.T) {
	for name, change := range map[string]func([]uint64) []uint64{
		"too short": func(m []uint64) []uint64 { return m[1:] },
		"too long":  func(m []uint64) []uint64 { return append(m, 0) },
		"empty":     func([]uint64) []uint64 { return nil },
		"plus p":    func(m []uint64) []uint64 { m[0] += uint64(protocol.Large); return m },
	} {
		mustReject(t, verifyCounter(t, tampering{Prover: counterProver(t, honest), message: change}), name)
	}
}

func TestMalformedHintsAreRejected(t *testing.T) {
	p := counterProver(t, honest)
	whole, _ := p.Hints()
	var order protocol.Hints
	protocol.AppendList(&order, p.statements.List[0].Order)
	repeated := slices.Clone(whole)
	repeated[bytes.LastIndex(whole, order)+1] = order[2]
	huge := []byte{0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0x7f}
	variants := [][]byte{append(slices.Clone(whole), 0), repeated}
	for i := range whole {
		variants = append(variants, whole[:i], slices.Concat(whole[:i], huge, whole[i+1:]))
	}
	for _, hints := range variants {
		err := verifyCounter(t, tampering{Prover: counterProver(t, honest), hints: func([]byte) []byte { return hints }})
		mustReject(t, err, fmt.Sprintf("hints %x", hints))
	}
}

// overPipe verifies against a prover whose stream ends after so many bytes, and returns what was sent.
func overPipe(t *testing.T, limit int64) ([]byte, error) {
	t.Helper()
	toProver, fromVerifier := io.Pipe()
	toVerifier, fromProver := io.Pipe()
	p := counterProver(t, honest)
	go func() {
		fromProver.CloseWithError(certify.Serve(toProver, fromProver, func([]byte) (certify.Prover, error) { return p, nil }))
	}()
	defer toVerifier.CloseWithError(io.EOF)
	defer fromVerifier.CloseWithError(io.EOF)
	var sent bytes.Buffer
	err := verifyCounter(t, certify.NewRemote(io.TeeReader(io.LimitReader(toVerifier, limit), &sent), fromVerifier, nil))
	return sent.Bytes(), err
}

func TestEarlyCloseIsRejected(t *testing.T) {
	sent, err := overPipe(t, 1<<30)
	if err != nil {
		t.Fatal(err)
	}
	for _, limit := range []int{0, 5, 17, 19, 30, len(sent) / 2, len(sent) - 1} {
		_, err := overPipe(t, int64(limit))
		mustReject(t, err, fmt.Sprint("a stream of ", limit, " bytes"))
	}
}

func FuzzProversStream(f *testing.F) {
	f.Add([]byte("ears-sdd proof 2\nH\xff\xff\xff\xff"))
	f.Add([]byte("ears-sdd proof 2\nH\x04\x00\x00\x00\x00\x01\x01\x00"))
	f.Fuzz(func(t *testing.T, stream []byte) {
		mustReject(t, verifyCounter(t, certify.NewRemote(bytes.NewReader(stream), io.Discard, nil)), "a stream that ignores its challenges")
	})
}
