package command

import (
	"os"

	"github.com/spf13/pflag"

	"github.com/ears-sdd/ears-sdd/spec"
)

// scopeFlags chooses a project and the specifications in it.
type scopeFlags struct {
	all, here        bool
	feature, project string
}

func (s *scopeFlags) declare(flags *pflag.FlagSet) {
	flags.BoolVar(&s.all, "all", false, "take every specification, whichever feature is current")
	flags.StringVar(&s.feature, "feature", "", "take only the feature in `DIR`, given from the project root")
	s.declareProject(flags)
}

func (s *scopeFlags) declareProject(flags *pflag.FlagSet) {
	flags.StringVar(&s.project, "project", "", "the project root `DIR` (default: $SPECIFY_INIT_DIR, "+
		"or the nearest folder upward with .specify, .kiro, openspec or .git)")
}

// stayHere is for the commands that never look upward for the project. It follows declare or declareProject.
func (s *scopeFlags) stayHere(flags *pflag.FlagSet) {
	s.here = true
	flags.Lookup("project").Usage = "the project root `DIR` (default: $SPECIFY_INIT_DIR, or the working folder)"
}

func (s *scopeFlags) root() (string, error) {
	if s.here && s.project == "" && os.Getenv(projectVariable) == "" {
		return findRoot(".")
	}
	return findRoot(s.project)
}

func (s *scopeFlags) options(arguments []string) (spec.Options, error) {
	root, err := s.root()
	if err != nil {
		return spec.Options{}, err
	}
	options := spec.Options{
		All: s.all, Root: root, Feature: withoutLinks(s.feature, root),
		EnvironmentFeature: withoutLinks(environmentFeature(root), root),
	}
	for _, argument := range arguments {
		options.Specs = append(options.Specs, locateArgument(argument, root))
	}
	return options, nil
}
