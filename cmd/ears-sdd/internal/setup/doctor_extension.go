package setup

import (
	"io/fs"
	"os"
	"slices"

	"go.yaml.in/yaml/v3"
)

const (
	hooksPath       = settingsFolder + "/extensions.yml"
	initWithSpecify = "ears-sdd init, with `specify` on PATH"
)

func checkExtension(site Site) check {
	const name = "Spec Kit extension"
	files := os.DirFS(site.Root)
	installed, err := findExtension(files)
	switch {
	case err != nil:
		return check{warned, name, err.Error(), "restore that file from version control"}
	case installed == nil:
		return check{warned, name, "not installed, so Spec Kit's commands do not run the gate", initWithSpecify}
	case !installed.Enabled:
		return check{warned, name, installed.id + " is disabled, so Spec Kit's commands do not run the gate",
			enableCommand(installed)}
	}
	if fault, fix := installed.commandFault(files); fault != "" {
		return check{warned, name, fault, fix}
	}
	if fault, fix := installed.hookFault(files); fault != "" {
		return check{warned, name, fault, fix}
	}
	if installed.id == extensionID {
		if changed := installed.revisions(files, site.gatesInUse()); len(changed) > 0 {
			fault := changed[0].path + " does not suit this release, or the gates that the project uses"
			return check{warned, name, fault, "ears-sdd init"}
		}
	}
	if installed.Commands[homeAgent] != nil {
		return check{warned, name, homeAgent + " keeps its commands in the home folder, which is not checked or cloned",
			"in each new clone, " + reinstall(installed)}
	}
	return check{passed, name, installed.id + " is installed", ""}
}

func enableCommand(e *extension) string { return "specify extension enable " + e.id }

func reinstall(e *extension) string {
	return "run `specify extension remove " + e.id + "`, which discards your changes to it, and then `ears-sdd init`"
}

func (e *extension) commandFault(files fs.FS) (fault, fix string) {
	if readSmallFile(files, e.folder()+"/"+manifestName) == "" {
		return e.id + " is registered, but " + e.folder() + " has no " + manifestName, reinstall(e)
	}
	restore := initWithSpecify
	if e.id != extensionID {
		restore = reinstall(e)
	}
	for _, command := range e.commandNames() {
		found := e.commandFiles(files, command)
		if len(found) == 0 {
			return "no coding agent has the command " + command, restore
		}
		for _, f := range found {
			switch {
			case f.text == "" && f.rendered != "":
				return f.path + " is a broken link", restore
			case f.text == "":
				return f.path + " is empty or cannot be read", "remove it; then " + restore
			case f.rendered != "" && e.id == extensionID:
				return f.path + linkFault, "ears-sdd init"
			case f.isLink:
				return f.path + linkFault, "replace the link with a copy of its target"
			}
		}
	}
	return "", ""
}

const linkFault = " is a symbolic link, which breaks in a clone without links"

// hookFault reads the file that the coding agent does, and as Spec Kit's prompts tell it to.
func (e *extension) hookFault(files fs.FS) (fault, fix string) {
	var config struct {
		Hooks map[string][]struct {
			Extension, Command, Condition string
			Enabled                       *bool
		}
	}
	if err := yaml.Unmarshal([]byte(readSmallFile(files, hooksPath)), &config); err != nil {
		return hooksPath + " is not valid, so no hook runs: " + err.Error(), "edit that file"
	}
	var running, skipped []string
	for _, hooks := range config.Hooks {
		for _, hook := range hooks {
			switch {
			case hook.Extension != e.id:
			case hook.Enabled != nil && !*hook.Enabled || hook.Condition != "":
				skipped = append(skipped, hook.Command)
			default:
				running = append(running, hook.Command)
			}
		}
	}
	switch {
	case len(skipped) > 0:
		return "the hook " + slices.Min(skipped) + " is disabled or has a condition, so the agent skips it",
			"give it `enabled: true` and no `condition` in " + hooksPath
	case len(running) == 0:
		return hooksPath + " has no hook of " + e.id, reinstall(e)
	}
	return "", ""
}
