package setup

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/ears-sdd/ears-sdd/cmd/ears-sdd/internal/format"
)

// Request is what init is asked for, besides the configuration and samples.
type Request struct {
	CI, PreCommit bool
	// Agents names the coding agents that get the skill. With no other request, nothing else is written.
	Agents []string
	// Integration, when set, asks for Spec Kit itself, made for that coding agent.
	Integration string
	// Priority ranks the extension among Spec Kit's others.
	Priority uint
}

type initializer struct {
	Request
	site Site
	root *os.Root
	out  io.Writer
	// outputErr is the first failure to print, which stops no work.
	outputErr error
}

// Init creates what the project lacks, and says what it did and what to run next.
func Init(site Site, request Request, out io.Writer) error {
	root, err := os.OpenRoot(site.Root)
	if err != nil {
		return err
	}
	in := &initializer{Request: request, site: site, root: root, out: out}
	err = in.run()
	return cmp.Or(err, in.outputErr, root.Close())
}

func (in *initializer) run() error {
	skills, err := skillFiles(in.Agents)
	if err != nil {
		return err
	}
	found := in.site.survey()
	if found.totals.Features == 0 {
		in.say("Found no specification yet in " + in.site.Root)
	} else {
		in.say("Found " + found.String() + " in " + in.site.Root)
	}
	for _, skill := range skills {
		if err := in.addSkill(skill); err != nil {
			return err
		}
	}
	if skills != nil && !in.CI && !in.PreCommit && in.Integration == "" {
		in.say("", "Next, ask your coding agent to model the requirements with ears-sdd, and then run:")
		in.sayStep("ears-sdd lint --all", "find contradictions")
		return nil
	}
	files := settingsFiles(found)
	if in.CI {
		files = append(files, workflowFile(in.site, found.gate))
	}
	for _, f := range files {
		if _, err := in.create(f); err != nil {
			return err
		}
	}
	if in.PreCommit {
		if err := in.addPreCommit(); err != nil {
			return err
		}
	}
	if err := in.joinSpecKit(found.gate); err != nil {
		return err
	}
	in.sayNextSteps(found)
	return nil
}

func (in *initializer) say(lines ...string) {
	for _, line := range lines {
		_, err := fmt.Fprintln(in.out, format.Plain(line))
		in.outputErr = cmp.Or(in.outputErr, err)
	}
}

func (in *initializer) create(f file) (created bool, err error) {
	switch created, err = f.createIn(in.root); {
	case err != nil:
		// The temporary file's name would only confuse.
		if pathErr := new(fs.PathError); errors.As(err, &pathErr) {
			err = pathErr.Err
		}
		return false, fmt.Errorf("cannot create %s: %w", f.path, err)
	case created:
		in.say("Created " + f.path)
	default:
		in.say("Kept existing " + f.path)
	}
	return created, nil
}

func (in *initializer) addPreCommit() error {
	entry := preCommitEntry(in.site)
	created, err := in.create(file{path: preCommitPath, content: "repos:\n" + entry})
	if err == nil && !created && !runsGate(in.root.FS(), preCommitPath) {
		in.say("Add this under its `repos:`, indented like the other entries:", "")
		in.say(strings.Split(entry, "\n")...)
	}
	return err
}

func (in *initializer) sayNextSteps(found survey) {
	in.say("")
	if in.site.isNested() && (in.CI || in.PreCommit) {
		in.say("Workflows and hooks are read only at the top of the repository, so move or merge those files into " +
			in.site.repository())
	} else if runner := in.site.gateRunner(); runner != "" {
		in.say("The gate is in " + runner + ".")
	} else {
		in.say("No hook or CI file runs the gate; `ears-sdd init --ci` or `--pre-commit` adds one.")
	}
	if in.CI {
		in.say("The workflow that init writes needs the repository variable EARS_SDD_REPOSITORY: " +
			"a git URL of your copy of ears-sdd.")
	}
	in.say("")
	if found.totals.Features == 0 {
		in.say("Next, write a specification, such as specs/001-first/spec.md, and run:")
	} else {
		in.say("Next, run:")
	}
	in.sayStep("ears-sdd lint --all", "find contradictions")
	if found.gate == validateGate {
		in.sayStep("ears-sdd validate --phase spec --all",
			"check the EARS form; the final phase needs test_command in the configuration")
	}
	if in.PreCommit {
		in.sayStep("pre-commit install", "switch the hook on")
	}
	in.sayStep("ears-sdd doctor", "see what is set up")
}

func (in *initializer) sayStep(command, purpose string) {
	in.say(fmt.Sprintf("  %-38s %s", command, purpose))
}
