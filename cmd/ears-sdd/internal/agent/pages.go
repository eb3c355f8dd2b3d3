package agent

import (
	"fmt"
	"strings"
)

const (
	// pageBytes leaves room for a page's first and last lines under the 30,000 characters at which agents' shells cut.
	pageBytes       = 27_500
	mostPagesListed = 9
)

// section is a titled part of a text. A page ends only between its blocks.
type section struct {
	topic, title string
	blocks       []string
}

func (s section) heading() string { return "\n## " + s.title + "\n" }

func joinSections(sections []section) string {
	var text strings.Builder
	for _, s := range sections {
		if len(s.blocks) > 0 {
			text.WriteString(s.heading() + strings.Join(s.blocks, ""))
		}
	}
	return text.String()
}

// paginate repeats a section's title on each page that has some of it. A block that is longer than a page stays whole.
func paginate(sections []section) (pages [][]section) {
	var page []section
	size := 0
	for _, s := range sections {
		for i, block := range s.blocks {
			if size > 0 && size+len(s.heading())+len(block) > pageBytes {
				pages, page, size = append(pages, page), nil, 0
			}
			if i == 0 || page == nil {
				page, size = append(page, section{topic: s.topic, title: s.title}), size+len(s.heading())
			}
			last := &page[len(page)-1]
			last.blocks, size = append(last.blocks, block), size+len(block)
		}
	}
	return append(pages, page)
}

func topicsOf(page []section) string {
	var topics []string
	for _, s := range page {
		topics = append(topics, s.topic)
	}
	return strings.Join(topics, ", ")
}

// pageTexts starts the first page with a headline, and with advice and the contents of the others if there are any.
func pageTexts(headline, advice string, sections []section, command string) []string {
	pages := paginate(sections)
	texts := make([]string, len(pages))
	for i, page := range pages {
		texts[i] = joinSections(page)
	}
	if len(pages) > 1 {
		headline += fmt.Sprintf("This is page 1 of %d, the most needed first. %s\n", len(pages), advice)
	}
	for i := 1; i < len(pages); i++ {
		pointer := line(fmt.Sprintf("`%s --page %d` has %s.", command, i+1, topicsOf(pages[i])))
		if i <= mostPagesListed {
			headline += "  " + pointer
		}
		texts[i-1] += "\nContinued: " + pointer
		texts[i] = fmt.Sprintf("Page %d of %d.\n", i+1, len(pages)) + texts[i]
	}
	texts[0] = headline + texts[0]
	return texts
}
