package source

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/ears-sdd/ears-sdd/schemas/report"
)

// Lookalike finds what macOS or Windows would take for a name that does not exist, and says how it differs.
// A folder in another letter case is passed over, since "Specs" is often something else.
func (t Tree) Lookalike(name string) *Fault {
	for ; name != "."; name = path.Dir(name) {
		if folder, info, err := t.resolve(path.Dir(name)); err == nil && info.IsDir() {
			entries, _ := fs.ReadDir(t.FS, folder) // what cannot be listed offers no hint
			return lookalikeAmong(entries, path.Dir(name), path.Base(name))
		}
	}
	return nil
}

func lookalikeAmong(entries []fs.DirEntry, folder, sought string) *Fault {
	if slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == sought }) {
		return nil
	}
	for _, entry := range entries {
		var difference string
		switch {
		case norm.NFC.String(entry.Name()) == norm.NFC.String(sought):
			difference = "how its accents are encoded, composed (NFC) or decomposed (NFD)"
		case !entry.IsDir() && strings.EqualFold(entry.Name(), sought):
			difference = "letter case"
		default:
			continue
		}
		return &Fault{
			At: report.StartOf(path.Join(folder, entry.Name())), Message: "differs from `" + sought + "` in " + difference,
		}
	}
	return nil
}
