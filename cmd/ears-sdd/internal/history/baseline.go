package history

import (
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/ears-sdd/ears-sdd/cmd/ears-sdd/internal/named"
	"github.com/ears-sdd/ears-sdd/schemas/report"
)

// MaxBaselineSize bounds the saved report that is read.
const MaxBaselineSize named.MiB = 256

// ReadBaseline reads a report that `lint --json` wrote.
func ReadBaseline(name string) (*report.Report, error) {
	data, err := named.Read(name, MaxBaselineSize)
	if err != nil {
		return nil, fmt.Errorf("cannot read the baseline: %w; save one with `ears-sdd lint --all --json --output FILE`", err)
	}
	saved, err := parseBaseline(data)
	if err != nil {
		return nil, fmt.Errorf("the baseline %s %w", name, err)
	}
	return saved, nil
}

func parseBaseline(data []byte) (*report.Report, error) {
	// PowerShell's ">" writes UTF-16.
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	var saved report.Report
	if err == nil {
		err = json.Unmarshal(data, &saved)
	}
	var malformed *json.SyntaxError
	switch {
	case errors.As(err, &malformed):
		before := string(data[:min(max(int(malformed.Offset)-1, 0), len(data))])
		line := strings.Count(before, "\n") + 1
		column := utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:]) + 1
		return nil, fmt.Errorf("is not JSON at line %d, column %d: %w", line, column, err)
	case err != nil || saved.SchemaVersion == "" || saved.Findings == nil:
		return nil, errors.New("is not a report of `ears-sdd lint --json`")
	case !strings.HasPrefix(saved.SchemaVersion, "1.") || saved.SchemaVersion == "1.0":
		return nil, fmt.Errorf("has report format %.20s, and this ears-sdd compares with 1.1 and later 1.x; "+
			"save it again with `ears-sdd lint --json`", saved.SchemaVersion)
	case saved.Comparison != nil && saved.Comparison.Hidden > 0:
		return nil, errors.New("lacks the findings that its own run hid; save it without --since and --baseline")
	}
	for i, finding := range saved.Findings {
		known := slices.Contains([]report.Severity{report.Error, report.Warning, report.Advisory}, finding.Severity)
		if finding.Fingerprint == "" || !known {
			return nil, fmt.Errorf("has no fingerprint or no severity in finding %d", i+1)
		}
	}
	return &saved, nil
}

// FromBaseline compares with a saved report.
func FromBaseline(saved *report.Report, name string) *Earlier {
	return &Earlier{
		Report: saved, source: report.SinceBaseline, value: filepath.Base(name),
		remodelled: func(report.Related) bool { return false },
	}
}
