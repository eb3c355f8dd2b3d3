package intentions

// Overrides is what a requirement says it is a deliberate exception to.
type Overrides struct {
	// Effects has each pattern replaced by the effects that it matches, and Requirements
	// holds each as FEATURE:ID. Both are in byte order.
	Effects      []Effect
	Requirements []string
}
