// Package agent is what a coding agent is shown to write a project's model, and the loop that has one do it.
package agent

import _ "embed" // for the guide

// Guide says how to model. It is also the body of the skill.
//
//go:embed guide.md
var Guide string
