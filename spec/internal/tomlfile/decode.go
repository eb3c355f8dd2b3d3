// Package tomlfile gives typed access to a TOML file, and the position of anything in it.
package tomlfile

import (
	"errors"
	"sync"

	"github.com/BurntSushi/toml"

	"github.com/ears-sdd/ears-sdd/spec/internal/source"
)

// Fault is a value that is not what its key needs, a missing key or an unknown one.
type Fault struct {
	Place   *Place
	Message string
	// Known lists the keys that were allowed, when the fault is an unknown key.
	Known []string
}

type document struct {
	file   *source.File
	faults []Fault

	// Most files have no finding, so they are only indexed when one needs a position.
	indexOnce sync.Once
	spans     *spanTree
}

// Decode parses a file and returns its top-level table.
func Decode(file *source.File) (Value, *source.Fault) {
	refuse := func(start, end int, message string) (Value, *source.Fault) {
		return Value{}, &source.Fault{At: file.Locate(start, end), Message: message, Text: file.Text}
	}
	if offset, limit := overLimitAt(file.Text); offset >= 0 {
		return refuse(offset, offset+1, limit)
	}
	var root untyped
	if _, err := toml.Decode(file.Text, &root); err != nil {
		var syntax toml.ParseError
		if !errors.As(err, &syntax) {
			syntax.Message = err.Error()
		}
		return refuse(syntax.Position.Start, syntax.Position.Start+syntax.Position.Len, "invalid TOML: "+syntax.Message)
	}
	return Value{&Place{document: &document{file: file}}, root}, nil
}
