package modelfile

import (
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/source"
	"github.com/ears-sdd/ears-sdd/spec/internal/tomlfile"
)

// IntentionsPath is where a project keeps its intentions.
const IntentionsPath = ".specify/intentions.toml"

var (
	intentionKeys    = tomlfile.Keys{Required: []string{"statement", "rationale"}}
	precedenceKeys   = tomlfile.Keys{Required: []string{"over", "under"}, Optional: []string{"reason", "effects"}}
	dismissalKeys    = tomlfile.Keys{Required: []string{"between", "reason"}, Optional: []string{"sentences"}}
	supersessionKeys = tomlfile.Keys{Required: []string{"old", "by", "reason"}}
)

// Intentions is the project's intentions.toml. A faulty entry is left out:
// with `effects` misspelt, a precedence would settle every conflict.
type Intentions struct {
	tomlfile.Input
	// Declared has each intention's name as its key, in byte order.
	Declared      []*tomlfile.Place
	Precedence    []Precedence
	Dismissals    []Dismissal
	Supersessions []Supersession
}

// Precedence is one [[precedence]] table.
type Precedence struct {
	Over, Under tomlfile.String
	Effects     []tomlfile.String
}

// Dismissal is one [[dismiss]] table.
type Dismissal struct {
	// Names holds the requirements as FEATURE:ID. Stamps has the stamp of each one's sentence, or is nil.
	Names, Stamps []tomlfile.String
	Reason        string
	// Place is that of `between`.
	Place, ReasonPlace *tomlfile.Place
}

// IsPlaceholder reports whether a reason is only the dots that stand for one in an example.
func IsPlaceholder(reason string) bool { return strings.Trim(reason, ".… \t") == "" }

// Supersession is one [[supersede]] table. Each side is a feature, or FEATURE:ID.
type Supersession struct {
	Old, By tomlfile.String
	Reason  string
}

// ReadIntentions reads the project's intentions. `validate` knows no supersessions.
func ReadIntentions(tree source.Tree, withSupersessions bool) *Intentions {
	file := tomlfile.Open(tree, tree.Product.FromTop(IntentionsPath), report.IntentInvalid, report.IntentInvalid)
	var read Intentions
	known := []string{"intentions", "precedence", "dismiss"}
	if withSupersessions {
		known, read.Supersessions = append(known, "supersede"), readSound(file, "supersede", readSupersession)
	}
	file.WarnOfNearMisses(known...)
	for _, entry := range file.Root.Get("intentions").Entries() {
		table, _ := entry.Table()
		table.Strict(intentionKeys)
		table.Get("statement").Text()
		table.Get("rationale").Text()
		read.Declared = append(read.Declared, entry.Place)
	}
	read.Precedence = readSound(file, "precedence", readPrecedence)
	read.Dismissals = readSound(file, "dismiss", func(table tomlfile.Table) Dismissal {
		return readDismissal(table, withSupersessions)
	})
	read.Input = file.Close("")
	return &read
}

func readPrecedence(table tomlfile.Table) Precedence {
	table.Strict(precedenceKeys)
	table.Get("reason").Text()
	effects, listed := table.Get("effects").Strings()
	if listed && len(effects) == 0 {
		table.Get("effects").Reject("is empty, so the entry would never count; remove it to cover all effects")
	}
	return Precedence{table.Get("over").Located(), table.Get("under").Located(), effects}
}

// readDismissal accepts `sentences` under either rule set, but only `lint` offers that key in a message.
func readDismissal(table tomlfile.Table, offersStamps bool) Dismissal {
	keys, sentences := dismissalKeys, table.Get("sentences")
	if !offersStamps && !sentences.Present() {
		keys.Optional = nil
	}
	table.Strict(keys)
	reason, between := readNonBlank(table.Get("reason")), table.Get("between")
	names, listed := between.Strings()
	lacksFeature := func(name tomlfile.String) bool { return !strings.Contains(name.Text, ":") }
	if listed && (len(names) < 2 || slices.ContainsFunc(names, lacksFeature)) {
		between.Reject(`must name two requirements, each as "FEATURE:ID"`)
	}
	stamps, stamped := sentences.Strings()
	if listed && stamped && len(stamps) != len(names) {
		sentences.Reject("must have one stamp for each name in `between`; remove it, and run `ears-sdd dismiss` again")
	}
	return Dismissal{Names: names, Stamps: stamps, Reason: reason.Text, Place: between.Place, ReasonPlace: reason.Place}
}

func readSupersession(table tomlfile.Table) Supersession {
	table.Strict(supersessionKeys)
	reason := readNonBlank(table.Get("reason"))
	if strings.TrimSpace(reason.Text) != "" && IsPlaceholder(reason.Text) {
		table.Get("reason").Reject("is still a placeholder; say why the requirement is replaced")
	}
	return Supersession{readNonBlank(table.Get("old")), readNonBlank(table.Get("by")), reason.Text}
}
