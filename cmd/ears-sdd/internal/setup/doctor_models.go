package setup

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/cmd/ears-sdd/internal/format"
	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec"
)

func checkSkill(site Site) check {
	const name = "Agent skill"
	skills := site.skills()
	if len(skills) == 0 {
		fix := "ears-sdd init --agent NAME, with one of " + strings.Join(Agents(), ", ")
		return check{warned, name, "not installed in this project", fix}
	}
	where := ""
	if skills[0].above {
		where = " at the top of the repository"
	}
	var paths, outdatedPaths, outdatedAgents []string
	for _, skill := range skills {
		paths = append(paths, skill.path)
		if skill.outdated {
			outdatedPaths = append(outdatedPaths, skill.path)
			outdatedAgents = append(outdatedAgents, skill.agent)
		}
	}
	if len(outdatedPaths) > 0 {
		detail := "differs from this version's: " + strings.Join(outdatedPaths, ", ") + where
		return check{warned, name, detail, "ears-sdd init --agent " + strings.Join(outdatedAgents, ",") + where}
	}
	return check{passed, name, strings.Join(paths, ", ") + where, ""}
}

// checkModels counts what `model next` would show, so that the two agree.
func checkModels(site Site, found survey) check {
	const name = "Models"
	if slices.Contains(found.project.Disabled(), report.Constraints) {
		return check{warned, name, "the search for conflicts is off", "remove `constraints = false` from " + configPath}
	}
	inventories, err := spec.TakeInventories(os.DirFS(site.Root), site.Root)
	if err != nil {
		return check{warned, name, err.Error(), mendAndLint}
	}
	requirements, staleStatements, needs := 0, 0, map[string]int{}
	for _, inventory := range inventories {
		for _, item := range inventory.Items {
			switch {
			case !item.Statement:
				requirements++
				needs[string(item.Need)]++
			case item.Need == "stale":
				staleStatements++
			}
		}
	}
	var lacking []string
	for _, need := range []string{"missing", "stale", "draft", "unusable"} {
		if needs[need] > 0 {
			lacking = append(lacking, fmt.Sprintf("%d %s", needs[need], need))
		}
	}
	if staleStatements > 0 {
		lacking = append(lacking, format.Counted(staleStatements, "stale statement", "stale statements"))
	}
	detail := fmt.Sprintf("%d of %d current", needs[""], requirements)
	if len(lacking) == 0 {
		return check{passed, name, detail, ""}
	}
	const fix = "ask your coding agent to model the requirements; `ears-sdd model next` shows what is to do"
	return check{warned, name, detail + "; " + strings.Join(lacking, ", "), fix}
}
