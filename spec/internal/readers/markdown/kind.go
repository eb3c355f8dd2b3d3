package markdown

import (
	"path"
	"strings"

	"github.com/ears-sdd/ears-sdd/spec/internal/lazy"
)

// kind is what a file's name or folder says that it is.
type kind int

const (
	anyDocument kind = iota
	specification
	bugfix
	constitution
)

var (
	specificationFolder = lazy.Regexp(`(?i)(^|/)(requirements|reqs|specs|specifications|srs)$`)
	// aboutFolder names the files that speak of the specifications beside them.
	aboutFolder = []string{"readme", "index", "contributing", "agents", "roadmap", "notes", "todo"}
	// agentFolder holds what a coding agent is told, which says "must" of the agent.
	agentFolder = lazy.Regexp(`(^|/)\.[^/]+/(agents|commands|instructions|prompts|rules|skills|steering|workflows)/`)
)

func kindOf(name string) kind {
	base := path.Base(name)
	words := wordsOf(strings.TrimSuffix(base, path.Ext(base)))
	switch {
	case base == "bugfix.md":
		return bugfix
	case strings.HasSuffix("/"+name, "/memory/constitution.md"):
		return constitution
	case agentFolder().MatchString(name):
		return anyDocument
	case hasWord(words, "requirements", "spec", "specification", "srs", "prd"),
		specificationFolder().MatchString(path.Dir(name)) && !hasWord(words, aboutFolder...):
		return specification
	}
	return anyDocument
}

// isWorkingPaper is true of a document whose title calls it research, a plan, a checklist, a template or a fixture.
// Only what stands before the subject counts: "Specification: Research portal" is none.
func isWorkingPaper(passages []*passage) bool {
	for _, p := range passages {
		if p.shape != heading || p.level > 1 {
			continue
		}
		name := p.text
		for _, mark := range []string{":", " - ", " – ", " — "} {
			name, _, _ = strings.Cut(name, mark)
		}
		switch strings.TrimPrefix(strings.Join(wordsOf(name), " "), "phase ") {
		case "research", "research notes", "research findings", "research log", "research design decisions",
			"plan", "implementation plan", "test plan", "tasks", "quickstart",
			"checklist", "requirements checklist", "specification quality checklist", "requirements quality checklist",
			"template", "spec template", "specification template", "requirements template", "srs template", "prd template",
			"fixture", "test fixture":
			return true
		}
		return false
	}
	return false
}
