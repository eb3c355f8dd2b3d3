package format

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/guard/visible"
	"github.com/ears-sdd/ears-sdd/schemas/report"
)

// WriteIndented writes any document as JSON that is safe to print.
func WriteIndented[Document any](to io.Writer, document Document) error {
	return writeEncoded(to, document, "  ")
}

// WriteCompact is [WriteIndented] on one line.
func WriteCompact[Document any](to io.Writer, document Document) error {
	return writeEncoded(to, document, "")
}

func writeEncoded[Document any](to io.Writer, document Document, indent string) error {
	var encoded bytes.Buffer
	if err := newEncoder(&encoded, indent).Encode(document); err != nil {
		return err
	}
	_, err := to.Write(escapeHighControls(encoded.Bytes()))
	return err
}

func newEncoder(to io.Writer, indent string) *json.Encoder {
	encoder := json.NewEncoder(to)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	return encoder
}

// writeJSON encodes one finding at a time, so a large report is never held twice.
func writeJSON(to io.Writer, result *report.Report) error {
	out := bufio.NewWriterSize(to, 1<<16)
	var encoded bytes.Buffer
	encoder := newEncoder(&encoded, "  ")
	// Write errors are left to the final Flush, which returns the first.
	emit := func(before, trim string) {
		_, _ = out.WriteString(before)
		_, _ = out.Write(escapeHighControls(bytes.TrimSuffix(encoded.Bytes(), []byte(trim))))
		encoded.Reset()
	}

	head := *result
	head.Findings = []report.Finding{}
	if err := encoder.Encode(head); err != nil {
		return err
	}
	emit("", "]\n}\n") // findings is the last field

	encoder.SetIndent("    ", "  ")
	separator, ending := "\n    ", "]\n}\n"
	for i := range result.Findings {
		if err := encoder.Encode(&result.Findings[i]); err != nil {
			return err
		}
		emit(separator, "\n")
		separator, ending = ",\n    ", "\n  ]\n}\n"
	}
	emit(ending, "")
	return out.Flush()
}

// escapeHighControls covers what the encoder leaves raw. Those characters can occur only inside strings.
func escapeHighControls(encoded []byte) []byte {
	isHigh := func(c byte) bool { return c > '~' }
	if !slices.ContainsFunc(encoded, isHigh) && !bytes.Contains(encoded, []byte("##")) {
		return encoded
	}
	lines := strings.Split(string(encoded), "\n")
	for i, line := range lines {
		lines[i] = visible.Line(line)
	}
	return []byte(strings.Join(lines, "\n"))
}
