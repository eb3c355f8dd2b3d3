package format

import "github.com/ears-sdd/ears-sdd/guard/visible"

// Plain makes a user's text safe to print on one line of a terminal.
func Plain(text string) string { return visible.Line(text) }
