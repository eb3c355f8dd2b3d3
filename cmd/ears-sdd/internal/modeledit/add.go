// Package modeledit does what the commands that change models do, and words their answers.
package modeledit

import "errors"

// Fault is why a line was refused. Line counts from 1, and is 0 for a fault of no one line.
type Fault struct {
	Line    int
	Message string
}

// Answer is what a change did, or why it was refused.
type Answer struct {
	// Faults is not empty when nothing was written.
	Faults []Fault
	// Entries counts the entries that were written or changed.
	Entries int
}

// Text is what the command prints.
func (Answer) Text() string { return "" }

// Add checks JSON lines against the project at root, and writes them all or none.
func Add(root string, lines []byte) (Answer, error) {
	return Answer{}, errors.New("model add is not built yet")
}
