//go:build !unix

package disk

import (
	"errors"
	"io/fs"
	"os"
)

func duplicate(int) (*os.File, error) { return nil, errors.ErrUnsupported }

// standardStreamTo finds none, since Windows refuses to replace a file that is open.
func standardStreamTo(fs.FileInfo) (*os.File, error) { return nil, nil }

func keepOwner(*os.File, fs.FileInfo) {}
