package ears_test

import (
	"strings"
	"testing"

	"github.com/ears-sdd/ears-sdd/spec/internal/ears"
)

func TestStrictForms(t *testing.T) {
	for sentence, want := range map[string]string{
		"The pump shall stop.":                                 "",
		"WHILE it rains, when it leaks, the pump SHALL stop.":  "",
		"If it leaks, then the pump _shall_ stop.":             "",
		"It shall log “you shall, or may” and `must`.":         "",
		"It shall keep the users' files and say 'it's a must'": "",
		"It shall reject must-gather and may_fail.":            "",
		"Iframe hosts shall expire on 1 May.":                  "",
		"The marshall stops.":                                  "EARS_SHALL",
		"It shall stop and shall log.":                         "EARS_SHALL",
		"It must stop.":                                        "EARS_SHALL EARS_MODAL",
		"The user's pump shall stop and may log a user's id.":  "EARS_MODAL",
		`It shall log "open and should stop.`:                  "EARS_MODAL",
		"Shall stop.":                                          "EARS_INCOMPLETE",
		`When "a, b" arrives the pump shall stop, and log.`:    "EARS_CLAUSE",
		"If it leaks the pump shall stop.":                     "EARS_UNWANTED",
		"When, at last, the pump shall stop.":                  "EARS_PREFIX",
	} {
		expect(t, ears.Strict, sentence, want)
	}
}

func TestFormsAsWritten(t *testing.T) {
	for sentence, want := range map[string]string{
		"WHEN it leaks THE pump SHALL stop":                   "",
		"WHEN it leaks THEN the pump SHALL stop":              "",
		"IF it leaks, THE pump SHALL stop":                    "",
		"Whenever it leaks, the pump must stop.":              "",
		"Pumps MUST stop if they leak. They may then beep.":   "",
		"It shall stop. It shall not restart.":                "",
		"The pump SHOULD beep.":                               "",
		"Iframe hosts shall expire on 1 May.":                 "",
		"It shall greet with 'こんにちは、世界のみなさん'.":                "",
		"The offer ends on 1 May.":                            "EARS_SHALL",
		"The pump should stop.":                               "EARS_MODAL",
		"MUST stop.":                                          "EARS_INCOMPLETE",
		"WHEN it leaks THEN SHALL stop":                       "EARS_INCOMPLETE",
		"The pump shall:":                                     "EARS_INCOMPLETE",
		"WHEN THEN the pump SHALL stop":                       "EARS_CLAUSE",
		"If, the pump shall stop.":                            "EARS_UNWANTED",
		"Wehn it leaks, the pump shall stop.":                 "EARS_PREFIX",
		"WHEN ein Leck erkannt wird THE Pumpe SHALL anhalten": "REQ_UNREAD",
		"The café shall list de Souza and la Paz.":            "",
		"Die Pumpe muss anhalten.":                            "REQ_UNREAD",
		"WHEN 水が漏れる THEN ポンプは停止する SHALL":                      "REQ_UNREAD",
	} {
		expect(t, ears.AsWritten, sentence, want)
	}
}

func expect(t *testing.T, dialect ears.Dialect, sentence, want string) {
	t.Helper()
	var codes []string
	for _, flaw := range dialect.Check(sentence) {
		codes = append(codes, string(flaw.Code))
	}
	if got := strings.Join(codes, " "); got != want {
		t.Errorf("%s: got %q, want %q", sentence, got, want)
	}
}
