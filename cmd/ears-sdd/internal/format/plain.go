package format

import (
	"github.com/ears-sdd/ears-sdd/guard/visible"
)

// Plain makes a user's text safe to print on one line of a terminal or a CI log, even at its start.
func Plain(text string) string { return visible.Start(visible.Line(text)) }
