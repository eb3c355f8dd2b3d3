package grammar

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/ears-sdd/ears-sdd/guard"
)

func describe(model *Model, r Requirement) string {
	var clauses []string
	for _, c := range r.Clauses {
		for _, effect := range c.Effects {
			clauses = append(clauses, strings.TrimSpace(model.Written(c)+" => "+string(effect)))
		}
	}
	return string(r.Pattern) + ": " + strings.Join(clauses, "; ")
}

var readings = map[string]string{
	"The unit shall beep.": "ubiquitous: => unit_beep",
	"WHEN a user submits an order THEN the system SHALL save it and notify the buyer": "event-driven: order-submitted => store_it_unread; order-submitted => notify_buyer",
	"WHEN the lid opens THE unit SHALL NOT spin":                                      "event-driven: lid-opened => unit_not_spin",
	"System MUST stop the pump if the level is between 2 and 3.5 m.":                  "unwanted-behavior: level-m-x10 >= 20 and level-m-x10 <= 35 => stop_pump",
	"Where audio is fitted, when the call ends, the kiosk shall chime.":               "complex: audio-present and call-ended => kiosk_chime",
	"While the bay is empty, the gate shall be locked unless the key is present.":     "state-driven: bay-empty and not key-present => lock_gate",
	"The unit shall: dim the screen; mute the speaker":                                "ubiquitous: => unit_dim_screen; => unit_mute_speaker",
	`When "shall not" is typed, the editor shall blink (briefly).`:                    "event-driven: shall-not-typed => editor_blink",
	"The heater shall start when t < 3 + margin.":                                     "event-driven: t-below-3-plus-margin => start_heater",
	"When the <card> is tapped, the canvas shall show the series.":                    "event-driven: card-pressed => canvas_show_series",
	"While the van is dispatched, it shall list the accessories.":                     "state-driven: van-dispatched => list_accessory",
	"WHEN eine Tür offen ist THE Gerät SHALL einen Ton spielen":                       "unparsed: ",
	"When a report is filed, the desk shall beep.":                                    "event-driven: report-filed => desk_beep",
	"Das Gerät muss piepen.":                                                          "unparsed: ",
}

func TestReadings(t *testing.T) {
	for text, want := range readings {
		model := readTogether([]string{text}, nil)
		if got := describe(model, model.Requirements[0]); got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestClausesKnowTheirWords(t *testing.T) {
	clauses := readTogether([]string{"When x + y > z - 1 + w, the café shall open. It shall say “hi”."}, nil).Requirements[0].Clauses
	if len(clauses) != 2 || clauses[0].Words != "When x + y > z - 1 + w, the café shall open" || clauses[1].Words != "It shall say “hi”" {
		t.Errorf("got %+v", clauses)
	}
}

func TestManyVariantsOfOneAction(t *testing.T) {
	for pattern, want := range map[string]struct{ clashing, uncompared int }{
		"It shall send a note to queue%d. It shall not send a note to queue%[1]d.": {4000, 0},
		"It shall set the delay to %d ms.":                                         {0, 1},
	} {
		texts := make([]string, 2000)
		for i := range texts {
			texts[i] = fmt.Sprintf(pattern, i)
		}
		if model := readTogether(texts, nil); len(model.Clashes) != want.clashing || len(model.Uncompared) != want.uncompared {
			t.Errorf("%s: %d effects clash, and %d groups were not compared", pattern, len(model.Clashes), len(model.Uncompared))
		}
	}
}

// Whatever the text, each guard must be well typed and mean what its written form does, and each effect a name that a model can hold.
func FuzzRead(f *testing.F) {
	for text := range readings {
		f.Add(text, "While the mode is 'x' or not 5, it shall not be at most 3 kg", "door open")
	}
	f.Fuzz(func(t *testing.T, first, second, label string) {
		if first+second+label != strings.ToValidUTF8(first+second+label, "") {
			t.Skip("files are decoded before they are read")
		}
		count, _ := guard.Integers(0, 9)
		choice, _ := guard.Enumeration([]string{"x", "closed", "other"})
		model := readTogether([]string{first, second}, []Term{
			{"flag", guard.Boolean(), []string{"flag", label}}, {"size-kg", count, []string{label}}, {"mode", choice, nil}, {"broken", nil, nil},
		})
		domainOf := func(name guard.Term) *guard.Domain {
			return cmp.Or(model.Inferred(name), model.terms.declared[name]).Domain
		}
		for _, r := range model.Requirements {
			for _, c := range r.Clauses {
				syntax, problem := guard.Parse(model.Written(c))
				if problem != nil {
					t.Fatalf("%s: %s", model.Written(c), problem.Message)
				}
				parsed, problems := syntax.Check(domainOf)
				if problems != nil {
					t.Fatalf("%s: %v", model.Written(c), problems)
				}
				if built := model.Guard(c); built.String() != parsed.String() || !slices.Equal(model.Terms(c), syntax.Terms()) {
					t.Fatalf("%s is built as %s, over %v", model.Written(c), built, model.Terms(c))
				}
				for _, effect := range c.Effects {
					if name, problem := guard.Parse(string(effect)); problem != nil || len(name.Terms()) != 1 || string(name.Terms()[0]) != string(effect) {
						t.Fatalf("%q is no name", effect)
					}
				}
			}
		}
	})
}

func TestSubjectsAndSequelsAcrossFeatures(t *testing.T) {
	const (
		save   = "When a name is entered, the system shall save the profile."
		refuse = "If the name is too long, the system shall warn the user and shall not save the profile."
		render = "The component shall render a border."
		omit   = "The component shall not render a border."
	)
	for _, c := range []struct {
		first, second, secondFeature string
		clash                        bool
	}{
		{save, refuse, "a", false}, {save, refuse, "b", true},
		{"If the name is too long, the system shall save the profile.", refuse, "a", true},
		{render, omit, "a", true}, {render, omit, "b", false},
	} {
		model := Read([]string{c.first, c.second}, []string{"a", c.secondFeature}, nil)
		if got := len(model.Clashes) > 0; got != c.clash {
			t.Errorf("%+v: got the clashes %v", c, model.Clashes)
		}
	}
}

func TestABareDegreeIsNotReadAsCelsius(t *testing.T) {
	effects := readTogether([]string{"The arm shall limit the tilt to 5°."}, nil).Requirements[0].Clauses[0].Effects
	if len(effects) != 1 || effects[0] != "arm_limit_tilt_exactly_5_degree" {
		t.Errorf("got %q", effects)
	}
}

// readTogether takes the texts as those of one feature.
func readTogether(texts []string, declared []Term) *Model {
	return Read(texts, make([]string, len(texts)), declared)
}
