// Command bench measures ears-sdd beside its peers on Linux, and prints medians and their ratios.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

var (
	shared = flag.String("shared", "../../../shared", "the optional folder with tools/genproject and data/")
	runs   = flag.Int("runs", 3, "runs of each command")
	only   = flag.String("only", "kernel,lint,prose,wording,events,agent,modelled,small,discovery,storm,check,cliffs,behavior,certify", "the parts to run")

	modelledProjects []string
)

func main() {
	flag.Func("modelled", "a project `folder` to lint with its models and without; may be repeated", func(folder string) error {
		modelledProjects = append(modelledProjects, folder)
		return nil
	})
	flag.Parse()
	run := runParts
	if flag.NArg() > 0 {
		run = func() error { return runChild(flag.Args()) }
	}
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

// bench is a built binary, this program, and a scratch folder.
type bench struct{ binary, self, folder string }

// missing is something that a part needs and this machine lacks. The other parts still run.
type missing string

func (m missing) Error() string { return string(m) + " is missing" }

func runParts() (err error) {
	b := bench{}
	// A child's peak memory starts at its parent's, so the parts that make this process grow come last.
	parts := []struct {
		name string
		run  func(bench) error
	}{
		{"kernel", bench.kernel}, {"lint", bench.lint}, {"prose", bench.prose}, {"wording", bench.wording},
		{"events", bench.events},
		{"agent", bench.agent}, {"modelled", bench.modelled}, {"small", bench.small}, {"discovery", bench.discovery},
		{"storm", bench.storm}, {"check", bench.check}, {"cliffs", bench.cliffs},
		{"behavior", bench.behavior}, {"certify", bench.certify},
	}
	chosen := strings.Split(*only, ",")
	var names []string
	for _, part := range parts {
		names = append(names, part.name)
	}
	if *runs < 1 || slices.ContainsFunc(chosen, func(name string) bool { return !slices.Contains(names, name) }) {
		return fmt.Errorf("give at least one run, and parts among %s", strings.Join(names, ","))
	}
	if b.self, err = os.Executable(); err != nil {
		return err
	}
	if b.folder, err = os.MkdirTemp("", "ears-sdd-bench"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(b.folder)) }()
	b.binary = filepath.Join(b.folder, "ears-sdd")
	if err := prepare("go", "build", "-C", "../..", "-o", b.binary, "./cmd/ears-sdd"); err != nil {
		return err
	}
	fmt.Printf("Medians of %d runs, taken in turn.\n", *runs)
	for _, part := range parts {
		if !slices.Contains(chosen, part.name) {
			continue
		}
		var lacking missing
		if err := part.run(b); errors.As(err, &lacking) {
			fmt.Printf("%s: not measured, since %s\n", part.name, lacking.Error())
		} else if err != nil {
			return fmt.Errorf("%s: %w", part.name, err)
		}
	}
	return nil
}

func prepare(program string, arguments ...string) error {
	if output, err := exec.Command(program, arguments...).CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", program, err, output)
	}
	return nil
}

// sharedPaths returns what a glob matches in the optional folder.
func sharedPaths(glob string) ([]string, error) {
	paths, err := filepath.Glob(filepath.Join(*shared, glob))
	if err == nil && len(paths) == 0 {
		err = missing(filepath.Join(*shared, glob))
	}
	return paths, err
}
