package discover

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

// The names in this file are paths from a product's folder.

var (
	// dependencyFolders hold other people's packages, which are many and never the project's specifications.
	dependencyFolders = []string{"node_modules", "bower_components", "site-packages", "__pycache__"}
	sampleFolders     = []string{"templates", "fixtures", "__fixtures__", "test-fixtures", "testdata", "checklists"}
	noteFolders       = []string{"research", "plans"}

	// quoters are the documents that, by custom, quote requirements and never state them.
	quoters = []string{
		"changelog", "change log", "release notes", "todo", "implementation plan", "test plan",
		"traceability matrix", "requirements traceability", "plan", "tasks", "research", "research notes", "template",
	}
	specificationWords = []string{"requirements", "spec", "specification", "srs", "prd"}

	// featureFolder is true below specs/, where a folder called "templates" is a feature about them.
	featureFolder = regexp.MustCompile(`(^|/)([^/]*-)?specs/`)
)

// holdsNoSpecification tells by its path alone that a folder need not be searched.
func holdsNoSpecification(folder string) bool {
	base := strings.ToLower(path.Base(folder))
	switch {
	case slices.Contains(dependencyFolders, base), isInSettings(folder) && base != "specs":
		return true
	case inOpenSpec(folder):
		return isPassedOverByOpenSpec(folder + "/")
	}
	return slices.Contains(sampleFolders, base) && !featureFolder.MatchString(folder)
}

// isInSettings is true of what lies directly in .specify, where some projects keep their specs folder.
func isInSettings(name string) bool { return path.Base(path.Dir(name)) == ".specify" }

func inOpenSpec(name string) bool {
	return strings.Contains("/"+name, "/openspec/specs/") || strings.Contains("/"+name, "/openspec/changes/")
}

// isPassedOverByOpenSpec is true of archived changes, and of folders whose name starts with a dot.
func isPassedOverByOpenSpec(name string) bool {
	_, inside, _ := strings.Cut("/"+name, "/openspec/")
	return inOpenSpec(name) && (strings.HasPrefix(inside, "changes/archive/") || strings.Contains(inside, "/."))
}

// isWorkingPaper tells templates, notes and plans by their paths.
func isWorkingPaper(name string) bool {
	words, folders := nameWords(name), strings.Split(strings.ToLower(path.Dir(name)), "/")
	isNoteFolder := func(folder string) bool { return slices.Contains(noteFolders, folder) }
	switch {
	case slices.Contains(quoters, strings.Join(words, " ")), strings.Contains("/"+name, "/openspec/changes/"):
		return true
	case folders[len(folders)-1] == "checklists":
		return true
	case namedAsSpecification(name):
		// "spec-template" is one, and "email-template-spec" is not.
		return words[len(words)-1] == "template" || len(words) == 2 && words[0] == "template"
	}
	return slices.ContainsFunc(folders, isNoteFolder)
}

// isCompanion is true of the documents that Spec Kit and Kiro derive from a feature's specification.
func isCompanion(name string) bool {
	companions := []string{"design", "data model", "quickstart", "analysis", "analysis report"}
	return slices.Contains(companions, strings.Join(nameWords(name), " ")) || strings.Contains(name, "/contracts/")
}

func nameWords(name string) []string {
	stem := strings.TrimSuffix(strings.ToLower(path.Base(name)), strings.ToLower(path.Ext(name)))
	return strings.FieldsFunc(stem, func(r rune) bool { return r < 'a' || r > 'z' })
}

func namedAsSpecification(name string) bool {
	return slices.ContainsFunc(nameWords(name), func(word string) bool {
		return slices.Contains(specificationWords, word)
	})
}

// namedAsExport also knows the names that tools give, such as "SystemRequirements" and "reqs".
func namedAsExport(name string) bool {
	return namedAsSpecification(name) || slices.ContainsFunc(nameWords(name), func(word string) bool {
		return word == "reqs" || strings.Contains(word, "requirement") || strings.Contains(word, "specification")
	})
}

// mayBeExport is true of a file that is named as one, or lies in a folder of them.
func mayBeExport(name string) bool {
	folder := strings.ToLower(path.Base(path.Dir(name)))
	return slices.Contains([]string{"requirements", "reqs", "srs"}, folder) || namedAsExport(name)
}

var (
	officeExtensions = []string{".xlsx", ".xlsm", ".xls", ".ods", ".docx", ".doc", ".odt", ".rtf", ".pdf"}
	markupExtensions = []string{".adoc", ".asciidoc", ".rst", ".tex", ".org", ".mdx", ".txt"}
)

// isForeign is true of a file that is named like a specification, in a format that no reader takes.
func isForeign(name string) bool {
	extension := strings.ToLower(path.Ext(name))
	if !slices.Contains(officeExtensions, extension) && !slices.Contains(markupExtensions, extension) {
		return false
	}
	isLockFile := strings.HasPrefix(path.Base(name), "~$")
	return mayBeExport(name) && !isWorkingPaper(name) && !isLockFile
}

func isModel(name string) bool {
	return path.Base(name) == ModelName || strings.HasSuffix(name, "."+ModelName)
}
