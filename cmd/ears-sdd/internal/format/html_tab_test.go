package format

import (
	"encoding/json"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/launcher"
	"github.com/go-rod/rod/lib/proto"
)

// tab is a page in headless Chromium, on a screen the size of a phone's.
type tab struct {
	*rod.Page
	t       *testing.T
	address string
}

// patience only ends a test that would hang.
const patience = time.Minute

func startChromium(t *testing.T) *rod.Browser {
	t.Helper()
	chromium, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("chromium is not on PATH")
	}
	process := launcher.New().Bin(chromium).Leakless(false).NoSandbox(os.Geteuid() == 0).
		Set("disable-gpu").Set("disable-quic").Set("disable-component-update")
	control, err := process.Launch()
	if err != nil {
		t.Fatal(err)
	}
	browser := rod.New().ControlURL(control).NoDefaultDevice()
	if err := browser.Connect(); err != nil {
		process.Kill()
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if browser.Close() != nil {
			process.Kill()
		}
		process.Cleanup()
	})
	return browser
}

// openTab opens the page from a file, with a query and a fragment after its address.
func openTab(t *testing.T, browser *rod.Browser, page, suffix string) tab {
	t.Helper()
	file := filepath.Join(t.TempDir(), "report.html")
	if err := os.WriteFile(file, []byte(page), 0o600); err != nil {
		t.Fatal(err)
	}
	blank, err := browser.Page(proto.TargetCreateTarget{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = blank.Close() })
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(file), "/")}
	opened := tab{blank.Timeout(patience).WithPanic(func(failure any) { t.Fatal(failure) }), t, address.String()}
	opened.MustSetViewport(390, 800, 1, false).MustNavigate(opened.address + suffix).MustWaitLoad()
	return opened
}

// openInChromium returns the document as the page's script leaves it.
func openInChromium(t *testing.T, browser *rod.Browser, page string, filters url.Values) string {
	t.Helper()
	return openTab(t, browser, page, "?"+filters.Encode()).MustElement("html").MustHTML()
}

// expect waits for a JavaScript expression to have a value, since the history and the clipboard answer late.
func (b tab) expect(expression, want string) {
	b.t.Helper()
	quoted, _ := json.Marshal(want)
	script := `() => { const $ = (selector) => document.querySelector(selector); return String(` + expression + `) }`
	if b.Timeout(patience/4).Wait(rod.Eval(`() => (`+script+`)() === `+string(quoted))) != nil {
		b.t.Fatalf("%s is %q, want %q", expression, b.MustEval(script).Str(), want)
	}
}

// expectInView checks that the element's top left corner is on the screen, and that nothing hides it.
func (b tab) expectInView(selector string) {
	b.t.Helper()
	b.expect("((e) => { const r = e?.getBoundingClientRect(); "+
		"return !!e && e.contains(document.elementFromPoint(r.left + 8, r.top + 8)) })($(`"+selector+"`))", "true")
}

func (b tab) choose(menu, name string) {
	b.t.Helper()
	if err := b.MustElement(menu).Select([]string{`[data-name="` + name + `"]`}, true, rod.SelectorTypeCSSSector); err != nil {
		b.t.Fatal(err)
	}
}
