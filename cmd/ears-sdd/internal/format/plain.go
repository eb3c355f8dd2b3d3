package format

import (
	"github.com/ears-sdd/ears-sdd/guard/visible"
	"github.com/ears-sdd/ears-sdd/internal/inert"
)

// Plain makes a user's text safe to print on one line of a terminal or a CI log, even at its start.
func Plain(text string) string { return inert.Start(visible.Line(text)) }
