package markdown

// Inline returns a line's words without their inline markup, for the formats whose fields hold Markdown.
func Inline(line string) string { return plain(line).text }
