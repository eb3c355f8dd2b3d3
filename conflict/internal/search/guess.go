package search

// Guess asks only for conflicts, and only those of the rules up to the last guessed
// one with rules outside their own Feature. The rules must be in rank order.
// It passes over each pair that is excused, and each set all of whose pairs are, so they take no place under the cap.
func (s *Settings) Guess(rules []*Rule, lastGuessed Rank, excused func(a, b *Rule) bool) []Outcome {
	if len(rules) < 2 || rules[0].Rank > lastGuessed {
		return nil
	}
	c := s.newCluster(rules)
	c.acrossFeatures, c.conflictsOnly, c.lastAsked = true, true, lastGuessed
	c.excused = excused
	for _, m := range c.members {
		c.build(m)
	}
	c.askPairs()
	return c.outcomes
}

func (c *cluster) allExcused(rules ...*Rule) bool {
	if c.excused == nil {
		return false
	}
	for i, first := range rules {
		for _, second := range rules[i+1:] {
			if !c.excused(first, second) {
				return false
			}
		}
	}
	return true
}
