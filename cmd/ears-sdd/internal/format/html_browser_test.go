package format

import (
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// openInChromium returns the document as the page's script leaves it.
func openInChromium(t *testing.T, page string, filters url.Values) string {
	t.Helper()
	chromium, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("chromium is not on PATH")
	}
	folder := t.TempDir()
	file := filepath.Join(folder, "report.html")
	if err := os.WriteFile(file, []byte(page), 0o600); err != nil {
		t.Fatal(err)
	}
	arguments := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--user-data-dir=" + filepath.Join(folder, "profile"), "--dump-dom",
	}
	if os.Geteuid() == 0 {
		arguments = append(arguments, "--no-sandbox")
	}
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(file), "/"), RawQuery: filters.Encode()}
	command := exec.CommandContext(t.Context(), chromium, append(arguments, address.String())...)
	var complaints strings.Builder
	command.Stderr = &complaints
	document, err := command.Output()
	if err != nil {
		t.Fatalf("%v\n%s", err, &complaints)
	}
	return string(document)
}

func TestHTMLScriptDrawsWhatTheTemplateDoes(t *testing.T) {
	result := oneOfEachCard(markupAttack)
	result.Findings = append(result.Findings, groupWith(markupAttack).Findings...)
	page := htmlOf(t, result)
	document := openInChromium(t, page, nil)
	expectOnPage(t, document, "8 of 8 findings, on 7 cards")
	// A browser spells quotation marks its own way. Angle brackets stay escaped, so that text cannot pass for markup.
	cardsOf := func(markup string) []string {
		return capturesIn(strings.NewReplacer("&#34;", `"`, "&#39;", "'").Replace(markup), `(<article.*?</article>)`)
	}
	if got, want := cardsOf(document), cardsOf(page); !slices.Equal(got, want) {
		t.Errorf("the script drew\n%s\nand the template\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestHTMLFiltersInABrowser(t *testing.T) {
	page := htmlOf(t, oneOfEachCard("c"))
	for name, test := range map[string]struct {
		filters url.Values
		want    []string
	}{
		"severity and code":  {url.Values{"severity": {"warning"}, "code": {"PROSE_CONFLICT"}}, []string{"guessed"}},
		"pair and words":     {url.Values{"feature": {"b"}, "against": {"a"}, "words": {"HEAT-UP sentence"}}, []string{"decided"}},
		"inside one feature": {url.Values{"feature": {"a"}, "against": {"a"}}, []string{"unreachable"}},
	} {
		t.Run(name, func(t *testing.T) {
			document := openInChromium(t, page, test.filters)
			expectOnPage(t, document, "1 of 6 findings")
			if got := capturesIn(document, `</span> <span class="badge (\w+)">`); !slices.Equal(got, test.want) {
				t.Errorf("the conflicts shown are %q, want %q", got, test.want)
			}
		})
	}
}
