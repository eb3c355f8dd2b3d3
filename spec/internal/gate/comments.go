package gate

import (
	"path"
	"strings"
)

// stretch is a comment or a string: how it opens and closes. One that closes with "\n" runs to the end of its line.
type stretch struct {
	opener, closer string
	isComment      bool
}

var (
	quotes  = []stretch{{`"`, `"`, false}, {"'", "'", false}}
	slashes = append([]stretch{{"//", "\n", true}, {"/*", "*/", true}, {"`", "`", false}}, quotes...)
	hashes  = append([]stretch{{"#", "\n", true}}, quotes...)
	dashes  = append([]stretch{{"--", "\n", true}}, quotes...)

	languages = []struct {
		extensions string
		stretches  []stretch
	}{
		{" .c .h .cc .cpp .cxx .hpp .cs .go .java .kt .kts .rs .swift .scala .dart .groovy .m .mm .zig ", slashes},
		{" .js .jsx .mjs .cjs .ts .tsx .mts ", slashes},
		{" .php ", append([]stretch{{"#[", "]", false}, {"#", "\n", true}}, slashes...)},
		// A docstring is Python's long comment.
		{" .py ", append([]stretch{{`"""`, `"""`, true}, {"'''", "'''", true}}, hashes...)},
		{" .ps1 .psm1 ", append([]stretch{{"<#", "#>", true}}, hashes...)},
		{" .rb ", append([]stretch{{"\n=begin", "\n=end", true}}, hashes...)},
		{" .sh .bash .bats .pl .t .r .ex .exs .jl .yml .yaml .toml .feature .robot ", hashes},
		{" .lua .hs .sql .elm ", dashes},
	}
)

// WithoutComments returns a source file's text less its comments. A file of an unknown language has none.
func WithoutComments(name, text string) string {
	extension := strings.ToLower(path.Ext(name))
	for _, language := range languages {
		if extension != "" && strings.Contains(language.extensions, " "+extension+" ") {
			return strip(text, language.stretches)
		}
	}
	return text
}

func strip(text string, stretches []stretch) string {
	var code strings.Builder
	// unclosed spares a search to the end of the line from each of many lone quotation marks.
	unclosed := map[string]int{}
	for at := 0; at < len(text); {
		length, isComment := 1, false
		for _, s := range stretches {
			if text[at] != s.opener[0] || !strings.HasPrefix(text[at:], s.opener) || at < unclosed[s.opener] {
				continue
			}
			n, closed := s.length(text[at:])
			if closed || s.isComment {
				length, isComment = n, s.isComment
			} else {
				unclosed[s.opener] = at + n
			}
			break
		}
		if isComment {
			code.WriteByte('\n')
		} else {
			code.WriteString(text[at : at+length])
		}
		at += length
	}
	return code.String()
}

// length ends a quotation at its line's end, since a lone mark may be an apostrophe or a lifetime.
func (s stretch) length(text string) (n int, closed bool) {
	for n = len(s.opener); n < len(text); n++ {
		switch {
		case strings.HasPrefix(text[n:], s.closer):
			return n + len(s.closer), true
		case s.isComment || s.opener == "`":
		case text[n] == '\n':
			return n, false
		case text[n] == '\\':
			n++
		}
	}
	return len(text), false
}
