package doorstop

import (
	"io/fs"
	"path"
	"strings"

	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/lazy"
	"github.com/ears-sdd/ears-sdd/spec/internal/source"
)

// ConfigName is the file that makes its folder a document, and stands for it.
const ConfigName = ".doorstop.yml"

// uid is an item's file name without its extension: a prefix, and then a number, or a separator and a name.
var uid = lazy.Regexp(`^[\pL\pN_][\pL\pN_.-]*([0-9]|[-_.][\pL\pN_]+)$`)

func uidOf(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }

func hasExtension(name, short, long string) bool {
	extension := strings.ToLower(path.Ext(name))
	return extension == short || extension == long
}

func isMarkdown(name string) bool { return hasExtension(name, ".md", ".markdown") }

func mayBeItem(name string) bool {
	return (isMarkdown(name) || hasExtension(name, ".yml", ".yaml")) && uid().MatchString(uidOf(name))
}

// Documents tells which document a file is an item of. It looks at each folder once.
type Documents struct {
	tree     source.Tree
	byFolder map[string]*config
}

// NewDocuments returns the documents of a project.
func NewDocuments(tree source.Tree) *Documents { return &Documents{tree, map[string]*config{}} }

// Of returns the configuration file of the document that has this item, or "".
func (d *Documents) Of(name string) string {
	if !mayBeItem(name) {
		return ""
	}
	if nearest := d.around(path.Dir(name)); nearest != nil && nearest.takes(name) {
		return nearest.path
	}
	return ""
}

func (d *Documents) around(folder string) *config {
	nearest, isKnown := d.byFolder[folder]
	if isKnown {
		return nearest
	}
	if name := path.Join(folder, ConfigName); d.tree.Exists(name) {
		nearest, _ = readConfig(d.tree, name) // reading the document reports the fault
	} else if parent := path.Dir(folder); parent != folder {
		nearest = d.around(parent)
	}
	d.byFolder[folder] = nearest
	return nearest
}

// config is what a document says of its items.
type config struct {
	path, prefix string
	markdown     bool
}

// takes also accepts an item in the other format, if it has the prefix and a number: nothing else would read it.
func (c *config) takes(name string) bool {
	rest, hasPrefix := strings.CutPrefix(uidOf(name), c.prefix)
	isNumbered := c.prefix != "" && hasPrefix && strings.Trim(rest, "-_.0123456789") == ""
	return isNumbered || isMarkdown(name) == c.markdown
}

// itemsUnder looks where Doorstop does, whatever git ignores, and leaves out the documents inside.
func (c *config) itemsUnder(tree source.Tree, folder string) (names []string, faults []*source.Fault) {
	entries, err := fs.ReadDir(tree.FS, path.Dir(tree.Canonical(path.Join(folder, ConfigName))))
	if err != nil {
		faults = append(faults, &source.Fault{At: report.StartOf(folder), Message: "cannot be searched for items"})
	}
	for _, entry := range entries {
		switch name := path.Join(folder, entry.Name()); {
		case strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules":
		case !entry.IsDir():
			if mayBeItem(name) && c.takes(name) {
				names = append(names, name)
			}
		case !tree.Exists(path.Join(name, ConfigName)):
			inner, innerFaults := c.itemsUnder(tree, name)
			names, faults = append(names, inner...), append(faults, innerFaults...)
		}
	}
	return names, faults
}

func readConfig(tree source.Tree, name string) (*config, *source.Fault) {
	c := &config{path: name}
	file, fault := tree.Require(name)
	if fault != nil {
		return c, fault
	}
	var written struct {
		Settings struct{ Prefix, ItemFormat string }
	}
	fault = decode(file, file.Text, &written)
	c.prefix, c.markdown = written.Settings.Prefix, written.Settings.ItemFormat == "markdown"
	return c, fault
}
