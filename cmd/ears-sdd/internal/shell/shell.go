// Package shell runs a user's command line with the system's shell.
package shell

import "bytes"

// LastWords keeps the end of what a command writes, for an error to quote.
type LastWords struct{ text []byte }

func (l *LastWords) Write(data []byte) (int, error) {
	const kept = 400
	l.text = append(l.text, data...)
	l.text = bytes.Clone(l.text[max(len(l.text)-kept, 0):])
	return len(data), nil
}

func (l *LastWords) String() string { return string(l.text) }
