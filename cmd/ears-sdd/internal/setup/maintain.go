package setup

import (
	"os"
	"path"
	"slices"
	"strings"
)

// maintain makes the commands of our extension plain files that suit the project.
func (in *initializer) maintain(installed *extension) error {
	files := in.root.FS()
	var links []commandFile
	for _, command := range installed.commandNames() {
		links = append(links, installed.commandFiles(files, command)...)
	}
	links = slices.DeleteFunc(links, func(f commandFile) bool { return f.rendered == "" })
	if lost := installed.lostCommands(files); len(lost) > 0 {
		restore := func(scratch *os.Root) error { return in.restore(installed, lost, scratch) }
		if !hasSpecify() {
			in.say("Skipped the missing command " + lost[0] + ": `specify` is not on PATH. Run init again once it is.")
		} else if err := withScratch(restore); err != nil {
			return err
		}
	}
	used := in.site.gatesInUse()
	for _, f := range installed.revisions(files, used) {
		if err := in.replace(f); err != nil {
			return err
		}
	}
	for _, link := range links {
		in.removeRendered(link.rendered)
		// Where git makes no links, it keeps a path's type whatever the file holds.
		if link.isPlaceholder {
			in.say("git still records a link; before `git add`, run: git rm --cached " + link.path)
		}
	}
	if lines := used.optIns(); len(lines) > 0 {
		in.say("The Spec Kit hooks leave out the gates that this project does not use. " +
			"To opt in, add these and run init again:")
		in.say(lines...)
	}
	if !installed.Enabled {
		in.say("The extension is disabled; `" + enableCommand(installed) + "` switches it on.")
	}
	return nil
}

// removeRendered removes the target of a former link, and the folders that this leaves empty.
// Nothing reads one that stays.
func (in *initializer) removeRendered(name string) {
	for name != ownFolder && in.root.Remove(name) == nil {
		name = path.Dir(name)
	}
}

// restore has specify render the lost commands in a copy of the project's settings,
// since installing again in the project would discard the user's changes to the others and to the hooks.
func (in *initializer) restore(installed *extension, lost []string, scratch *os.Root) error {
	files := in.root.FS()
	for _, name := range []string{"init-options.json", "integration.json"} {
		if f := (file{path: settingsFolder + "/" + name}); in.site.has(f.path) {
			f.content = readSmallFile(files, f.path)
			if _, err := f.createIn(scratch); err != nil {
				return err
			}
		}
	}
	// specify writes only for an agent whose folder it finds.
	for _, name := range agentEntries(files, "speckit[.\\-]*") {
		if err := scratch.MkdirAll(path.Dir(name), 0o777); err != nil {
			return err
		}
	}
	if err := in.register(scratch.Name(), extensionFiles(in.site.survey().gate, in.site.gatesInUse())); err != nil {
		return err
	}
	for _, command := range lost {
		present := installed.commandFiles(files, command)
		for _, f := range installed.commandFiles(scratch.FS(), command) {
			if slices.ContainsFunc(present, func(own commandFile) bool { return own.path == f.path && own.text != "" }) {
				continue
			}
			if err := in.restoreFile(file{path: f.path, content: f.text}, present); err != nil {
				return err
			}
		}
	}
	if still := installed.lostCommands(files); len(still) > 0 {
		in.say("Could not restore " + strings.Join(still, ", ") + "; " + reinstall(installed))
	}
	return nil
}

// restoreFile replaces nothing but a link that specify made.
func (in *initializer) restoreFile(f file, present []commandFile) error {
	if slices.ContainsFunc(present, func(own commandFile) bool { return own.path == f.path && own.rendered != "" }) {
		return in.replace(f)
	}
	_, err := in.create(f)
	return err
}
