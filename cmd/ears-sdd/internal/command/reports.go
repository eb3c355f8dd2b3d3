package command

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/pflag"

	"github.com/ears-sdd/ears-sdd/cmd/ears-sdd/internal/disk"
	"github.com/ears-sdd/ears-sdd/cmd/ears-sdd/internal/format"
	"github.com/ears-sdd/ears-sdd/cmd/ears-sdd/internal/history"
	"github.com/ears-sdd/ears-sdd/cmd/ears-sdd/internal/named"
	"github.com/ears-sdd/ears-sdd/schemas/report"
)

const standardOutput = "-"

// destination is a format and the file to write it to.
type destination struct {
	format format.Name
	file   string
}

// destinations is the value of --report.
type destinations []destination

func (d *destinations) String() string { return "" }
func (d *destinations) Type() string   { return "FORMAT=FILE" }

func (d *destinations) Set(text string) error {
	name, file, _ := strings.Cut(text, "=")
	if file == "" {
		return errors.New("give a format and a file, as in sarif=report.sarif")
	}
	added := destination{file: file}
	if err := (choice[format.Name]{&added.format, format.Names}).Set(name); err != nil {
		return err
	}
	*d = append(*d, added)
	return nil
}

// reportFlags says where a report goes, and in which formats.
type reportFlags struct {
	flags   *pflag.FlagSet
	main    destination
	further destinations
	json    bool
	verbose bool
	color   colorMode
	// largestBaseline is the size past which a JSON report gets a note.
	largestBaseline named.MiB
	// older is for [format.Options], once a comparison has been made.
	older map[string]bool
}

func (r *reportFlags) declare(flags *pflag.FlagSet) {
	r.flags, r.largestBaseline = flags, history.MaxBaselineSize
	choiceFlag(flags, &r.main.format, "format", "the report's format", format.Names...)
	flags.BoolVar(&r.json, "json", false, "the same as --format json")
	flags.StringVar(&r.main.file, "output", "", "write the report to `FILE` instead of standard output")
	flags.Var(&r.further, "report", "also write the report in that format to that file; may be repeated")
	flags.BoolVar(&r.verbose, "verbose", false, "also show what text, Markdown and HTML only count")
	choiceFlag(flags, &r.color, "color", "when to use colour", colorAuto, colorAlways, colorNever)
}

func (r *reportFlags) reconcile(baseline string) error {
	if r.json {
		if r.flags.Changed("format") && r.main.format != format.JSON {
			return fmt.Errorf("--json and --format %s ask for different formats", r.main.format)
		}
		r.main.format = format.JSON
	}
	if r.main.file == "" {
		r.main.file = standardOutput
	}
	taken := map[string]bool{}
	for _, d := range append(r.further, r.main) {
		if baseline != "" && d.file != standardOutput && isSameFile(d.file, baseline) {
			return fmt.Errorf("%s is the baseline, and would lose the findings that it hides; "+
				"save a new one without --baseline", d.file)
		}
		path := d.file
		if path != standardOutput {
			path = disk.Resolve(path)
		}
		if taken[path] {
			return fmt.Errorf("two reports would go to %s", d.file)
		}
		taken[path] = true
	}
	return nil
}

// deliver tries every destination, and standard output last, since a closed pipe ends the process.
func (r *reportFlags) deliver(result *report.Report, files *disk.Project, streams Streams) (err error) {
	var toFiles, toOutput []destination
	for _, d := range append(r.further, r.main) {
		if d.file == standardOutput {
			toOutput = append(toOutput, d)
		} else {
			toFiles, err = append(toFiles, d), errors.Join(err, refuseInput(files, d.file))
		}
	}
	if err != nil {
		return err
	}
	root := files.Root()
	options := format.Options{
		Verbose: r.verbose, Older: r.older, FromRepository: pathsInRepository(root),
		HasSkill:    siteAt(root).HasSkill(),
		ProjectName: func() string { return projectName(root) },
	}
	for _, d := range append(toFiles, toOutput...) {
		var written countingWriter
		failure := d.receive(streams.Out, func(to io.Writer) error {
			options.Colored, written.to = d == r.main && r.color.appliesTo(to), to
			return format.Write(&written, d.format, result, options)
		})
		if failure != nil {
			err = errors.Join(err, fmt.Errorf("cannot write the report: %w", failure))
		} else if d.format == format.JSON && written.count > int64(r.largestBaseline)<<20 {
			_ = write(streams.Err, fmt.Sprintf(tooLargeNote, r.largestBaseline)) // the report itself is whole
		}
	}
	return err
}

const tooLargeNote = "ears-sdd: the JSON report is larger than the %d MiB that --baseline reads; " +
	"compare with --since, or lower --max-findings\n"

func (d destination) receive(out io.Writer, content disk.Content) error {
	if d.file == standardOutput {
		return content(out)
	}
	return disk.Write(d.file, content)
}

type countingWriter struct {
	to    io.Writer
	count int64
}

func (w *countingWriter) Write(data []byte) (int, error) {
	n, err := w.to.Write(data)
	w.count += int64(n)
	return n, err
}
