package history

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"io"
	"os/exec"
	"strconv"
	"strings"
	"sync"
)

// objects answers questions about files through one `git cat-file`.
type objects struct {
	mutex    sync.Mutex
	process  *exec.Cmd
	requests io.WriteCloser
	replies  *bufio.Reader
	// failure is the first. The loader would take it for a fault of the old project.
	failure error
}

// batch is what cat-file gives for each object.
type batch string

const (
	sizesOnly    batch = "--batch-check"
	withContents batch = "--batch"
)

var errDamaged = errors.New("git cannot read that revision's files; see what `git fsck` says")

func (r repository) openObjects(kind batch) (*objects, error) {
	o := &objects{process: r.Command(r.folder, "cat-file", string(kind))}
	requests, inErr := o.process.StdinPipe()
	replies, outErr := o.process.StdoutPipe()
	if err := cmp.Or(inErr, outErr); err != nil {
		return nil, err
	}
	o.requests, o.replies = requests, bufio.NewReader(replies)
	return o, o.process.Start()
}

// size is for [sizesOnly]. A failure shows in close.
func (o *objects) size(id string) int64 {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	return o.ask(id)
}

// read is for [withContents].
func (o *objects) read(id string) ([]byte, error) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	size := o.ask(id)
	if o.failure != nil {
		return nil, o.failure
	}
	var data bytes.Buffer
	if _, err := io.CopyN(&data, o.replies, size+1); err != nil {
		o.failure = errDamaged
		return nil, o.failure
	}
	return data.Bytes()[:size], nil
}

func (o *objects) ask(id string) (size int64) {
	if o.failure != nil {
		return 0
	}
	_, writeErr := io.WriteString(o.requests, id+"\n")
	header, readErr := o.replies.ReadString('\n')
	size, sizeErr := strconv.ParseInt(strings.TrimSpace(header[strings.LastIndexByte(header, ' ')+1:]), 10, 64)
	if cmp.Or(writeErr, readErr, sizeErr) != nil {
		o.failure = errDamaged
	}
	return size
}

func (o *objects) close() error {
	return cmp.Or(o.failure, errors.Join(o.requests.Close(), o.process.Wait()))
}
