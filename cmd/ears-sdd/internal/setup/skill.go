package setup

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/cmd/ears-sdd/internal/agent"
)

// skillFolders has where each coding agent looks for skills.
var skillFolders = map[string]string{
	"claude": ".claude/skills", "codex": ".agents/skills", "copilot": ".github/skills",
	"cursor": ".cursor/skills", "gemini": ".agents/skills", "kiro": ".kiro/skills",
}

// skillMark tells a skill of ours, of any version, from somebody's own. It must never change.
const skillMark = "<!-- `ears-sdd init --agent` replaces this file. Remove this line to keep your changes. -->"

const skillHead = `---
name: ears-sdd
description: >-
  Model a project's requirements with ears-sdd, and find those that contradict each other. Use it after a requirement or
  specification (Kiro, Spec Kit, OpenSpec or plain Markdown) is written or changed, when asked to check requirements for
  conflicts, and when ears-sdd lint reports MODEL_MISSING, MODEL_STALE or a conflict.
---

` + skillMark + "\n\n"

// Agents returns the names of the coding agents that can be given the skill.
func Agents() []string { return slices.Sorted(maps.Keys(skillFolders)) }

func skillFile(folder string) file {
	return file{path: folder + "/ears-sdd/SKILL.md", content: skillHead + agent.Guide}
}

// skillFiles returns one file for each folder that some of the agents look in.
func skillFiles(agents []string) (files []file, err error) {
	for _, name := range agents {
		folder, known := skillFolders[strings.ToLower(strings.TrimSpace(name))]
		if !known {
			return nil, fmt.Errorf("unknown coding agent `%s`; the known ones are %s. Any other can read `ears-sdd model guide`",
				name, strings.Join(Agents(), ", "))
		}
		if f := skillFile(folder); !slices.Contains(files, f) {
			files = append(files, f)
		}
	}
	return files, nil
}

// installedSkill is a skill's file in a project, or at the top of its repository.
type installedSkill struct {
	// path is from the folder that it was found in, and agent is one that looks there.
	path, agent string
	// outdated is true of a skill that init would replace.
	outdated bool
	// above is true when it is at the top of the repository, and the project is not.
	above bool
}

// HasSkill reports whether some coding agent would find the skill. A user's own folders are not looked at,
// so that a project gives the same report everywhere.
func (s Site) HasSkill() bool { return len(s.skills()) > 0 }

func (s Site) skills() []installedSkill {
	found := skillsIn(s.Root)
	if len(found) == 0 && s.isNested() {
		found = skillsIn(s.repository())
		for i := range found {
			found[i].above = true
		}
	}
	return found
}

func skillsIn(folder string) (found []installedSkill) {
	root, err := os.OpenRoot(folder)
	if err != nil {
		return nil
	}
	defer func() { _ = root.Close() }() // nothing was written
	for _, name := range Agents() {
		skill := skillFile(skillFolders[name])
		text := strings.ReplaceAll(readSmallFile(root.FS(), skill.path), "\r\n", "\n")
		if text == "" || slices.ContainsFunc(found, func(other installedSkill) bool { return other.path == skill.path }) {
			continue
		}
		outdated := strings.Contains(text, skillMark) && text != skill.content
		found = append(found, installedSkill{path: skill.path, agent: name, outdated: outdated})
	}
	return found
}

// addSkill replaces only a plain file that has our mark.
func (in *initializer) addSkill(skill file) error {
	if info, err := in.root.Lstat(skill.path); err == nil && info.Mode().IsRegular() {
		old, err := in.root.ReadFile(skill.path)
		if err != nil {
			return fmt.Errorf("cannot read %s: %w", skill.path, err)
		}
		switch text := strings.ReplaceAll(string(old), "\r\n", "\n"); {
		case !strings.Contains(text, skillMark):
			in.say("Kept existing " + skill.path + ", which init did not write or may not replace")
			return nil
		case text != skill.content:
			return in.replace(skill)
		}
	}
	_, err := in.create(skill)
	return err
}

func (in *initializer) replace(f file) error {
	if err := f.replaceIn(in.root); err != nil {
		return fmt.Errorf("cannot replace %s: %w", f.path, err)
	}
	in.say("Updated " + f.path)
	return nil
}
