package tomlfile

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/finding"
	"github.com/ears-sdd/ears-sdd/spec/internal/source"
)

// VersionKey gives the format version of any of our files.
const VersionKey = "schema_version"

// readableVersion matches every format version up to 1.2.
var readableVersion = regexp.MustCompile(`^(0(\.[0-9]+)*|1(\.[012](\.[0-9]+)*)?)$`)

// Input is how reading one optional file went.
type Input struct {
	Path   string
	Exists bool
	// Refused is true when the file exists but none of it could be used, and Faulty when some value could not.
	Refused, Faulty bool
	// LostText is the text in which a declaration may have been lost, as far as it could be read.
	LostText string
	Findings finding.List
}

// Refusal returns the input refused whole, for its first error alone.
func (in Input) Refusal() Input {
	first := slices.IndexFunc(in.Findings, func(f report.Finding) bool { return f.Severity == report.Error })
	in.Refused, in.Findings = true, in.Findings[first:first+1]
	return in
}

// Reader turns the faults of a file's values into findings.
type Reader struct {
	Input
	// Root is absent when the file is missing or refused.
	Root    Table
	invalid report.Code
	// reported counts the faults that were dealt with, and unlisted those of them that have no finding.
	reported, unlisted int
}

// Open reads and parses a file. The codes are those for a file that is not text, and for any other fault.
func Open(tree source.Tree, path string, unreadable, invalid report.Code) *Reader {
	file, fault := tree.Read(path)
	r := &Reader{Input: Input{Path: path, Exists: file != nil || fault != nil}, invalid: invalid}
	code := unreadable
	if file != nil {
		code = invalid
		r.Root, fault = parse(file)
	}
	if fault != nil {
		r.Refused, r.LostText = true, fault.Text
		r.Findings.Add(code, fault.At, fault.Message)
	}
	return r
}

func parse(file *source.File) (Table, *source.Fault) {
	value, fault := Decode(file)
	if fault != nil {
		fault.Message += typingAdvice(fault.At.LineText)
		return Table{}, fault
	}
	root, _ := value.Table()
	// A newer format may give old keys new meanings, so none of it is read.
	if version := root.Get(VersionKey).Located(); version.Place != nil && !readableVersion.MatchString(version.Text) {
		message := "format version " + finding.Quote(version.Text) + " is not supported; this ears-sdd reads 1.0 to 1.2"
		return Table{}, &source.Fault{At: version.Place.At(), Message: message, Text: file.Text}
	}
	return root, nil
}

// typingAdvice names what a word processor or a web page may have left in a line that is not TOML.
func typingAdvice(line string) string {
	isInvisible := func(r rune) bool { return r > unicode.MaxASCII && unicode.In(r, unicode.Zs, unicode.Cf) }
	switch {
	case strings.HasPrefix(line, "```"):
		return "; remove the Markdown fence"
	case strings.ContainsAny(line, "“”„‘"):
		return "; the line has curly quotation marks, and TOML takes only straight ones"
	case strings.ContainsFunc(line, isInvisible):
		return "; the line has a non-breaking space or an invisible character"
	}
	return ""
}

// Report turns the faults recorded since the last call into findings, and returns those.
func (r *Reader) Report() finding.List { return r.ReportAs(r.invalid) }

// ReportAs is Report with another code.
func (r *Reader) ReportAs(code report.Code) finding.List {
	if !r.Root.Present() {
		return nil
	}
	r.dropUnlisted()
	first := len(r.Findings)
	faults, more := finding.Listed(r.Root.Faults()[r.reported:])
	r.unlisted += more
	r.reported = len(r.Root.Faults())
	for _, fault := range faults {
		if fault.Known == nil {
			r.Findings.Add(code, fault.Place.At(), fault.Message, fault.Place.Key)
			continue
		}
		added := r.Findings.Add(code, fault.Place.AtKey(), fault.Message, fault.Place.Key)
		if nearest := new(finding.Suggester).Nearest(fault.Place.Key, fault.Known); nearest != "" {
			finding.Suggest(added, nearest)
		} else {
			added.Message += "; expected `" + strings.Join(fault.Known, "`, `") + "`"
		}
	}
	return r.Findings[first:]
}

func (r *Reader) dropUnlisted() {
	kept, more := finding.Listed(r.Findings)
	r.Findings, r.unlisted = kept, r.unlisted+more
}

// WarnOfNearMisses is for files that may hold keys of the user's own at their top.
func (r *Reader) WarnOfNearMisses(tables ...string) {
	for _, entry := range r.Root.Entries() {
		if nearest := new(finding.Suggester).Nearest(entry.Key, tables); nearest != "" && nearest != entry.Key {
			added := r.Findings.Add(report.ConfigUnknownKey, entry.AtKey(), entry.Name()+" is ignored", entry.Key)
			finding.Suggest(added, nearest)
		}
	}
}

// Close reports the remaining faults, and says of all findings that they are a feature's, or nobody's.
func (r *Reader) Close(feature string) Input {
	r.Report()
	r.dropUnlisted()
	r.Findings.NoteMore(r.unlisted)
	for i := range r.Findings {
		r.Findings[i].Feature = feature
	}
	r.Faulty = r.reported > 0
	return r.Input
}

// Texts returns the strings without their places.
func Texts[Text ~string](located []String) (texts []Text) {
	for _, s := range located {
		texts = append(texts, Text(s.Text))
	}
	return texts
}
