// Package named reads the files that are named on the command line. Unlike a project's, they may be pipes.
package named

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"time"
)

// MiB is a size in mebibytes.
type MiB int64

// writerWait is how long a FIFO may go without anything opening its other end.
const writerWait = 2 * time.Second

// Read returns all of a file that is no larger than the limit.
func Read(name string, limit MiB) ([]byte, error) {
	most, tooLarge := int64(limit)<<20, fmt.Errorf("%s is larger than the limit of %d MiB", name, limit)
	open, size := os.Open, int64(0)
	// If there is no such file, opening it says so.
	if info, err := os.Stat(name); err == nil {
		size = info.Size()
		if info.Mode()&fs.ModeNamedPipe != 0 {
			open = openFIFO
		}
	}
	if size > most {
		return nil, tooLarge
	}
	file, err := open(name)
	if err != nil {
		return nil, err
	}
	data := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	read, err := data.ReadFrom(io.LimitReader(file, most+1))
	if err = errors.Join(err, file.Close()); err == nil && read > most {
		err = tooLarge
	}
	return data.Bytes(), err
}

func openFIFO(name string) (*os.File, error) {
	var file *os.File
	opened := make(chan error, 1)
	go func() {
		var err error
		file, err = os.Open(name)
		opened <- err
	}()
	select {
	case err := <-opened:
		return file, err
	case <-time.After(writerWait):
		return nil, fmt.Errorf("%s is a FIFO that nothing writes to", name)
	}
}
