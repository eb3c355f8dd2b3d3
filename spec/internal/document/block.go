package document

// Operation is what an OpenSpec change does with a requirement.
type Operation int

// The operations. A block that stands in no section of a change has none.
const (
	NoOperation Operation = iota
	Added
	Modified
	Removed
	Renamed
)

// Block is what OpenSpec knows by one name: a requirement with its scenarios, or a mention of one in a change.
type Block struct {
	Operation Operation
	// Name is the title as written, and From the one that a renamed requirement had.
	Name, From string
	// Body is all that stands under the heading.
	Body string
	// Span runs from the heading to the end of the body, and Heading is the line that names the requirement.
	Span
	Heading Span
}
