package resolve

import (
	"fmt"
	"slices"

	"github.com/ears-sdd/ears-sdd/intentions"
	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/finding"
	"github.com/ears-sdd/ears-sdd/spec/internal/modelfile"
	"github.com/ears-sdd/ears-sdd/spec/internal/tomlfile"
)

// intentTable is the project's intentions, and which of them some requirement serves.
type intentTable struct {
	*log
	file             *modelfile.Intentions
	declared, served map[string]bool
	nearest          func(name string) string
}

func declareIntents(l *log, file *modelfile.Intentions) *intentTable {
	t := &intentTable{log: l, file: file, declared: map[string]bool{}, served: map[string]bool{}}
	var names []string
	for _, place := range file.Declared {
		t.declared[place.Key] = true
		names = append(names, place.Key)
	}
	t.nearest = l.Among(names)
	return t
}

// keepsIntentions is false for a file that only dismisses and supersedes, so that doing either brings no error.
func keepsIntentions(file *modelfile.Intentions) bool {
	onlySettles := len(file.Declared)+len(file.Precedence) == 0 && len(file.Dismissals)+len(file.Supersessions) > 0
	return file.Exists && !onlySettles
}

// use reports a name that the intentions file, if there is a usable one, does not declare.
func (t *intentTable) use(code report.Code, name tomlfile.String, subject report.Subject) {
	isChecked := (keepsIntentions(t.file) || t.config.TagsRule) && !t.file.Refused && t.config.Enabled(report.Vocabulary)
	if isChecked && !t.declared[name.Text] {
		added := t.AddAbout(subject, code, name.Place.At(),
			"intention "+finding.Quote(name.Text)+" is not declared", name.Text)
		finding.Suggest(added, t.nearest(name.Text))
	}
}

// apply is called for the traceability file first, so the model's intent stands.
func (t *intentTable) apply(r *Requirement, intent tomlfile.String) {
	if intent.Place == nil || intentions.ID(intent.Text) == r.Intent {
		return
	}
	if r.Intent != "" {
		added := t.AddAbout(r.Subject, report.IntentMismatch, intent.Place.At(), fmt.Sprintf(
			"the model gives %s the intent %s, but the traceability file gives it %s",
			r.Subject.Requirement, finding.Quote(intent.Text), finding.Quote(r.Intent)))
		added.Related = []report.Related{{Location: r.intentPlace.At(), Message: "the other intent"}}
	}
	r.Intent, r.intentPlace = intentions.ID(intent.Text), intent.Place
	t.served[intent.Text] = true
	t.use(report.IntentUndeclared, intent, r.Subject)
}

// markRankable leaves out the effects of every exception that has an intention. A ranking on those
// would count in its conflicts too, and could reopen one that it has decided.
func (t *intentTable) markRankable(requirements []*Requirement) {
	excepted := map[intentions.Effect]bool{}
	for _, r := range requirements {
		if r.Intent != "" && len(r.Overrides.Effects)+len(r.Overrides.Requirements) > 0 {
			for _, effect := range r.effects() {
				excepted[effect] = true
			}
		}
	}
	isExcepted := func(effect intentions.Effect) bool { return excepted[effect] }
	for _, r := range requirements {
		mayOppose := len(excepted) > 0 && slices.ContainsFunc(r.effects(), isExcepted)
		r.written.Rankable = t.declared[string(r.Intent)] && !mayOppose
	}
}

func (r *Requirement) effects() (all []intentions.Effect) {
	for _, rule := range r.Rules {
		all = append(all, rule.Effects()...)
	}
	return all
}

func (t *intentTable) checkUnserved() {
	for _, place := range t.file.Declared {
		if name := place.Key; !t.served[name] && (!t.maybeUsed[name] || t.config.TagsRule) {
			t.Add(report.IntentUnserved, place.AtKey(), "no requirement serves intention "+finding.Quote(name), name)
		}
	}
}
