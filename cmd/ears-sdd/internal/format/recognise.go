package format

import (
	"bytes"
	"regexp"
)

// How each format starts or ends, in this release and earlier ones.
const (
	startOfReport = `\A(## ears-sdd: ` +
		`|<\?xml [^>]*>\s*<testsuites name="ears-sdd"` +
		`|<!DOCTYPE html>(?s:.*)<title>[^<]*ears-sdd` +
		`|\{(?s:.*)("validator"|"(driver|source)": \{\s*"name"): "ears-sdd"` +
		`|\[\s*(\]\s*\z|\{\s*"description": .*\s*"check_name": )` +
		`|-- Written by ears-sdd )`
	endOfReport = `(?m)^Status: .*\(\d+ errors?, \d+ warnings?, \d+ advisor.*\n?\z`
)

// IsReport reports whether a file holds a report in some format, or an exported model, and so nobody's own work.
func IsReport(file []byte) bool {
	const sample = 4096
	start, end := file[:min(len(file), sample)], file[max(len(file)-sample, 0):]
	end = regexp.MustCompile(`\x1b\[[\d;]*m`).ReplaceAll(end, nil)
	// Only text has no mark at its start. A document that ends in a pasted report differs by its headings.
	hasHeading := bytes.HasPrefix(file, []byte("#")) || bytes.Contains(file, []byte("\n#"))
	return regexp.MustCompile(startOfReport).Match(start) || regexp.MustCompile(endOfReport).Match(end) && !hasHeading
}
