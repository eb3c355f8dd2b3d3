package command

import (
	"encoding/json"
	"encoding/xml"
	"fmt"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/ears-sdd/ears-sdd/cmd/ears-sdd/internal/format"
)

const orders = "::error::a ##vso[task.complete]b ##[error]c ##teamcity[buildStop] PAYLOAD"

var obeyed = regexp.MustCompile(`(?im)^\s*::error::.*|.{0,60}##(vso|teamcity\[|\[).{0,30}`)

// enterProjectOfOrders has commands to a CI runner in every kind of name and text.
func enterProjectOfOrders(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a file's name cannot hold a colon")
	}
	files := texts{
		".specify/ears-sdd.toml": "spec_glob = ['*/spec.md', '*/*.csv', 'none/@']\n'@' = 1\n",
		".specify/vocabulary.toml": "[terms.mode]\nlabel = '@'\ndefinition = '@'\n" +
			"domain = { kind = 'enum', values = ['@', 'off'] }\n",
		"@/spec.md": "# @\n\n- R-1: The door shall open on @.\n- R-2: The pump shall show @.\n" +
			"- R-3: The pump shall not show @.\n- R-4: The lamp should say @.\n- R-5: The bell shall ring.\n\n@ must work.\n",
		"@/model.toml": "effects.'@'.conflicts_with = ['shut']\n" +
			"assume = [{ that = \"mode != 'off'\", reason = '@' }]\n" +
			"requirements.R-1 = { when = \"mode == '@'\", then = '@', intent = '@' }\n" +
			"requirements.R-5.unclear = '@'\n",
		"b/spec.md":    "- R-1: The door shall shut.\n",
		"b/model.toml": "effects.shut = {}\nrequirements.R-1 = { then = 'shut', intent = 'calm' }\n",
		"c/@.csv":      "id,text\n@,The fan shall spin on @.\n",
		"@.smv":        "MODULE main\nVAR b : boolean;\nSPEC AG b\nLTLSPEC G @\n",
		"@.jsonl":      `{"id": "@:R-9", "then": "@"}`,
		"@.ttl": "@prefix skos: <http://www.w3.org/2004/02/skos/core#> .\n" +
			"<http://example.org/a> a skos:Concept; skos:prefLabel \"@\"; skos:definition \"@\" .\n",
	}
	root, spelt := t.TempDir()+"/"+orders, strings.NewReplacer("@prefix", "@prefix", "@", orders)
	for name, text := range files {
		texts{spelt.Replace(name): spelt.Replace(text)}.saveIn(t, root)
	}
	t.Chdir(root)
}

func TestNoCommandPrintsACommandToARunner(t *testing.T) {
	enterProjectOfOrders(t)
	lines := []string{
		"list", "list --json", "list --statements", "doctor", "validate --all", "validate --all --json", "status --all",
		"model next", "model next --json", "model names", "model names --json", "model names @", "model draft --all",
		"vocab-init --all", "vocab-export --all", "vocab-import @.ttl", "export smv",
		"check @.smv", "check @.smv --json", "check @", "lint @", "lint --@", "explain @", "@",
		"lint --all --baseline @", "lint --all --phase final --color always",
		"dismiss @:R-2 @:R-3 --reason @", "lint --all --verbose", "lint --all --format sarif",
		"model add", "model add --json @.jsonl", "model stamp @", "model draft --all --write",
		"model rename @ opened --json", "init --ci --pre-commit --agent claude", "init --agent @",
		"model fill --with cat\t./*.jsonl", "model fill --with cat\t./*.jsonl\t>&2;false",
	}
	for _, name := range format.Names {
		lines = append([]string{"lint --all --verbose --format " + string(name)}, lines...)
	}
	entry := fmt.Sprintf(`{"id": %q, "when": "mode == '%s'", "then": "not shut"}`, orders+":R-4", orders)
	for _, line := range lines {
		arguments := strings.Split(line, " ")
		for i := range arguments {
			arguments[i] = strings.ReplaceAll(arguments[i], "@", orders)
		}
		got := runWith(entry, arguments...)
		if !strings.Contains(strings.ToUpper(got.out+got.err), "PAYLOAD") {
			t.Errorf("%s prints none of the text: %.300s", line, got.out+got.err)
		}
		if found := obeyed.FindString(got.out + "\n" + got.err); found != "" {
			t.Errorf("%s prints %s", line, found)
		}
	}
}

func TestEncodedFormatsDecodeToTheTextOfACommand(t *testing.T) {
	enterProjectOfOrders(t)
	sentence := "The door shall open on " + orders + "."
	// A SARIF message has escapes of its own.
	inSARIF := strings.NewReplacer("[", `\[`, "]", `\]`).Replace(sentence)
	for name, want := range map[string]string{"json": sentence, "gitlab": sentence, "sarif": inSARIF} {
		var decoded any
		if err := json.Unmarshal([]byte(runWith("", "lint", "--all", "--format", name).out), &decoded); err != nil {
			t.Fatal(err)
		}
		if text := fmt.Sprint(decoded); !strings.Contains(text, want) {
			t.Errorf("%s lacks %s", name, want)
		}
	}
	var junit struct {
		Cases []struct {
			File    string `xml:"file,attr"`
			Failure string `xml:"failure"`
		} `xml:"testsuite>testcase"`
	}
	if err := xml.Unmarshal([]byte(runWith("", "lint", "--all", "--format", "junit").out), &junit); err != nil {
		t.Fatal(err)
	}
	text := fmt.Sprint(junit)
	if !strings.Contains(text, sentence) || !strings.Contains(text, "{"+orders+"/") || strings.Contains(text, `\u00`) {
		t.Errorf("junit decodes to %s", text)
	}
}
