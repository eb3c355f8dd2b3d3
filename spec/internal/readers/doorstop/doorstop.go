// Package doorstop reads a Doorstop document: a folder with a file for each item, in YAML or Markdown.
package doorstop
