package vocab

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/modelfile"
	"github.com/ears-sdd/ears-sdd/spec/internal/tomlfile"
)

const (
	draftHeader = "# Candidate terms, taken from the wording of the requirements.\n" +
		"# Delete those that name nothing, then define the rest and check their domains.\n" + versionLine
	shortestSlug = 3
	mostExamples = 3
)

type candidate struct {
	id      ID
	phrases []string
	origins []origin
	// requirements holds the index of each requirement that offers it, once.
	requirements []int
}

// Draft returns, in TOML, a term for each phrase of the requirements that the declared terms do not cover.
func Draft(requirements []report.Subject, declared []Term) string {
	var text, variants strings.Builder
	text.WriteString(draftHeader)
	for _, c := range candidatesOf(requirements, declared) {
		t := Term{ID: c.id, Label: c.phrases[0], Domain: Domain{Kind: modelfile.Entity}}
		if slices.Contains(c.origins, fromCondition) {
			t.Domain.Kind = modelfile.Bool
		}
		text.WriteString("\n" + c.comment(requirements) + t.toml())
		if phrases := withoutRepeats(c.phrases); len(phrases) > 1 {
			variants.WriteString(tomlfile.Comment(fmt.Sprintf("  %s: %s", c.id, tomlfile.QuoteAll(phrases))))
		}
	}
	if variants.Len() > 0 {
		text.WriteString("\n# Different phrases that share an id:\n" + variants.String())
	}
	return text.String()
}

func candidatesOf(requirements []report.Subject, declared []Term) []*candidate {
	taken := map[ID]bool{}
	for _, t := range declared {
		taken[t.ID] = true
		for _, label := range t.AltLabels {
			taken[slug(label)] = true
		}
	}
	byID := map[ID]*candidate{}
	for i, r := range requirements {
		for _, p := range phrasesOf(r.Sentence) {
			id := slug(p.text)
			if len(id) < shortestSlug || taken[id] {
				continue
			}
			if byID[id] == nil {
				byID[id] = &candidate{id: id}
			}
			byID[id].add(p, i)
		}
	}
	return slices.SortedFunc(maps.Values(byID), func(a, b *candidate) int {
		return cmp.Or(len(b.requirements)-len(a.requirements), cmp.Compare(a.id, b.id))
	})
}

func (c *candidate) add(p phrase, requirement int) {
	c.phrases, c.origins = append(c.phrases, p.text), append(c.origins, p.origin)
	if n := len(c.requirements); n == 0 || c.requirements[n-1] != requirement {
		c.requirements = append(c.requirements, requirement)
	}
}

func (c *candidate) comment(requirements []report.Subject) string {
	examples := each(c.requirements[:min(len(c.requirements), mostExamples)], func(i int) string {
		return requirements[i].Feature + ":" + requirements[i].Requirement
	})
	if len(c.requirements) > mostExamples {
		examples = append(examples, "...")
	}
	origins := each(sortedSet(c.origins), func(o origin) string { return string(o) })
	return tomlfile.Comment(fmt.Sprintf("%s (%s): %s",
		counted(len(c.requirements), "requirement"), strings.Join(origins, ", "), strings.Join(examples, ", ")))
}
