package setup

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/schemas/report"
)

const (
	// A relative SPECIFY_INIT_DIR names the project only from the folder that it was set for.
	whereToRun = "Run both commands from the project root, or without changing folder if `SPECIFY_INIT_DIR` is set."
	// firstWhereToRun and firstVersion are what release 0.1.0 wrote.
	firstWhereToRun = "Run both commands from the project root."
	firstVersion    = "0.1.0"
)

// choiceNote tells the phase that init wrote from one that the user did. Its wording must never change.
func choiceNote(phase report.Phase) string {
	return "<!-- init chose the phase `" + string(phase) + "`, and keeps the gate's line once you change it. -->"
}

// gateBlock matches a command's note, which release 0.1.0 did not write, and its block as far as the gate's line.
const gateBlock = "(?m)^(?:[ \t]*<!-- init chose the phase `(\\w+)`.*\n)?" +
	"([ \t]*)(```sh\n(?:[^`\n]*\n)*?[ \t]*ears-sdd (lint|validate) --phase )(\\w+)$"

// revised brings our own lines of a command up to date, in any agent's format, and leaves every other as it is.
func revised(text string, step report.Phase, used usage) string {
	if strings.Count(text, "\r\n") == strings.Count(text, "\n") && strings.Contains(text, "\r\n") {
		return strings.ReplaceAll(revised(strings.ReplaceAll(text, "\r\n", "\n"), step, used), "\n", "\r\n")
	}
	if match := regexp.MustCompile(gateBlock).FindStringSubmatch(text); match != nil {
		noted, indent, call, program, written := match[1], match[2], match[3], match[4], match[5]
		phase := used.phaseAfter(step, gate(program))
		if written == noted || noted == "" && written == string(step) {
			text = strings.Replace(text, match[0], indent+choiceNote(phase)+"\n"+indent+call+string(phase), 1)
		}
	}
	opening := regexp.MustCompile(`(?m)^([ \t]*)` + regexp.QuoteMeta(firstWhereToRun)).FindStringSubmatch(text)
	if opening == nil {
		return text
	}
	lines := whereToRun
	if step == report.SpecPhase && !strings.Contains(text, "model next") {
		lines = modelStep + lines
	}
	return strings.Replace(text, opening[0], opening[1]+strings.ReplaceAll(lines, "\n", "\n"+opening[1]), 1)
}

// revisions returns the files of our extension that are out of date or links, as they should be.
func (e *extension) revisions(files fs.FS, used usage) (changed []file) {
	for _, step := range steps {
		command := "speckit-" + extensionID + "-" + string(step)
		copies := e.commandFiles(files, command)
		linkedFromHome := path.Join(ownFolder, renderedName, "agent-commands", homeAgent, command, "SKILL.md")
		for _, name := range []string{ownFolder + "/" + sourceOf(step), linkedFromHome} {
			copies = append(copies, commandFile{path: name, text: readSmallFile(files, name)})
		}
		for _, f := range copies {
			text := revised(f.text, step, used)
			if f.text != "" && (f.rendered != "" || text != f.text && !f.isLink) {
				changed = append(changed, file{path: f.path, content: text})
			}
		}
	}
	if e.Version == firstVersion {
		changed = slices.Concat(changed, e.versionRevisions(files))
	}
	return changed
}

// versionRevisions edits the registry itself, since specify updates only what came from a catalog,
// and installing again would discard the user's changes to commands and hooks.
func (e *extension) versionRevisions(files fs.FS) []file {
	manifest := file{path: ownFolder + "/" + manifestName}
	old := readSmallFile(files, manifest.path)
	if old == "" {
		return nil
	}
	from, to := `"`+firstVersion+`"`, `"`+report.ValidatorVersion+`"`
	manifest.content = strings.Replace(old, "version: "+from, "version: "+to, 1)
	hash := fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(manifest.content)))
	entry := regexp.MustCompile(`sha256:\w+`).ReplaceAllString(strings.Replace(e.entry, from, to, 1), hash)
	registry := strings.Replace(readSmallFile(files, registryPath), e.entry, entry, 1)
	return []file{manifest, {path: registryPath, content: registry}}
}
