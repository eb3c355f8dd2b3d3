package search

// Guess asks only for conflicts, and only those of the rules up to the last guessed
// one with rules outside their own Feature. The rules must be in rank order.
func (s *Settings) Guess(rules []*Rule, lastGuessed Rank) []Outcome {
	if len(rules) < 2 || rules[0].Rank > lastGuessed {
		return nil
	}
	c := s.newCluster(rules)
	c.acrossFeatures, c.conflictsOnly, c.lastAsked = true, true, lastGuessed
	for _, m := range c.members {
		c.build(m)
	}
	c.askPairs()
	return c.outcomes
}
