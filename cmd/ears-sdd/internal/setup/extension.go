package setup

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/schemas/report"
)

const (
	extensionID      = "ears-sdd"
	extensionsFolder = settingsFolder + "/extensions"
	ownFolder        = extensionsFolder + "/" + extensionID
	registryPath     = extensionsFolder + "/.registry"
	manifestName     = "extension.yml"
	// renderedName is the folder, in an extension's, that `specify extension add --dev` links an agent's commands to.
	renderedName = ".specify-dev"
	// homeAgent keeps its commands in the user's home, and not in the project.
	homeAgent = "hermes"
)

// extension is an entry of Spec Kit's registry.
type extension struct {
	id string
	// entry is its text in the registry.
	entry    string
	Version  string              `json:"version"`
	Enabled  bool                `json:"enabled"`
	Commands map[string][]string `json:"registered_commands"`
	Skills   []string            `json:"registered_skills"`
}

// findExtension returns the installed extension that runs the gate, or nil.
// That of spec-kit-ears-tdd counts, since it runs the same command.
func findExtension(files fs.FS) (*extension, error) {
	if _, err := fs.Stat(files, registryPath); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var registry struct {
		Extensions map[string]json.RawMessage `json:"extensions"`
	}
	text := strings.TrimPrefix(readSmallFile(files, registryPath), "\ufeff")
	if err := json.Unmarshal([]byte(text), &registry); err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", registryPath, err)
	}
	for _, id := range []string{extensionID, "ears-validate"} {
		if entry, listed := registry.Extensions[id]; listed {
			found := &extension{id: id, entry: string(entry), Enabled: true}
			if err := json.Unmarshal(entry, found); err != nil {
				return nil, fmt.Errorf("cannot read %s: %w", registryPath, err)
			}
			return found, nil
		}
	}
	return nil, nil
}

func (e *extension) folder() string { return extensionsFolder + "/" + e.id }

// sourceOf returns where, in the extension's folder, a step's command is. specify renders it for each agent.
func sourceOf(step report.Phase) string { return "commands/" + string(step) + ".md" }

// commandNames returns the commands that the project should have a file for, with "-" for each ".".
func (e *extension) commandNames() []string {
	names := slices.Clone(e.Skills)
	for agent, commands := range e.Commands {
		if agent == homeAgent {
			return nil
		}
		for _, name := range commands {
			names = append(names, strings.ReplaceAll(name, ".", "-"))
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// agentEntries returns what the agents' folders, such as .claude/skills, have under a name that matches.
func agentEntries(files fs.FS, pattern string) (names []string) {
	for _, folder := range []string{".*/*/", ".*/agent/commands/"} {
		matches, _ := fs.Glob(files, folder+pattern) // a malformed name matches nothing
		names = append(names, matches...)
	}
	return slices.DeleteFunc(names, func(name string) bool { return strings.HasPrefix(name, settingsFolder+"/") })
}

// commandFile is a command as one coding agent reads it.
type commandFile struct {
	path string
	// text is "" when the command cannot be read.
	text string
	// isPlaceholder is true of the file that git leaves for a link where it makes none. It counts as a link.
	isLink, isPlaceholder bool
	// rendered is the target of a link that specify made, from the project root.
	rendered string
}

func (e *extension) commandFiles(files fs.FS, command string) (found []commandFile) {
	stem := strings.ReplaceAll(command, "-", "[.\\-]")
	for _, name := range slices.Concat(agentEntries(files, stem+".*"), agentEntries(files, stem+"/SKILL.md")) {
		// Copilot's prompt only points to the command.
		isPrompt := strings.HasSuffix(name, ".prompt.md")
		if isPrompt || !slices.Contains([]string{".md", ".mdc", ".toml", ".yaml"}, path.Ext(name)) {
			continue
		}
		f := commandFile{path: name, text: readSmallFile(files, name)}
		target, err := fs.ReadLink(files, name)
		f.isLink = err == nil
		if !f.isLink && !strings.Contains(strings.TrimSpace(f.text), "\n") {
			target = strings.TrimSpace(f.text)
		}
		folder := e.folder() + "/" + renderedName + "/"
		if _, rest, inside := strings.Cut(strings.ReplaceAll(target, `\`, "/"), folder); inside && fs.ValidPath(rest) {
			f.isPlaceholder = !f.isLink
			f.isLink, f.rendered, f.text = true, folder+rest, readSmallFile(files, folder+rest)
		}
		found = append(found, f)
	}
	return found
}

// lostCommands returns those that an agent cannot read.
func (e *extension) lostCommands(files fs.FS) []string {
	return slices.DeleteFunc(e.commandNames(), func(command string) bool {
		found := e.commandFiles(files, command)
		return len(found) > 0 && !slices.ContainsFunc(found, func(f commandFile) bool { return f.text == "" })
	})
}
