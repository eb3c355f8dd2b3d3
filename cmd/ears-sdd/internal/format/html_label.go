package format

import (
	"fmt"
	"path"
	"slices"
	"strings"
)

const mapLabelRunes = 30

// mapLabels gives each feature a short label, and no two the same.
func mapLabels(names []string) []string {
	labels := make([]string, len(names))
	for i, name := range names {
		labels[i] = withoutEnd(path.Base(name))
	}
	labels = relabelTwins(labels, func(own int, twins []int) string {
		// The twin that agrees for longest is the hardest to tell from this name.
		agreed := 0
		for _, twin := range twins {
			agreed = max(agreed, sharedRunes(names[own], names[twin]))
		}
		return labelAround([]rune(names[own]), agreed)
	})
	return relabelTwins(labels, func(own int, _ []int) string { return fmt.Sprintf("%s (%d)", labels[own], own+1) })
}

// relabelTwins replaces each label that others have too.
func relabelTwins(labels []string, relabel func(own int, twins []int) string) []string {
	changed := slices.Clone(labels)
	for own, label := range labels {
		var twins []int
		for other := range labels {
			if other != own && labels[other] == label {
				twins = append(twins, other)
			}
		}
		if twins != nil {
			changed[own] = relabel(own, twins)
		}
	}
	return changed
}

func sharedRunes(a, b string) (count int) {
	first, second := []rune(a), []rune(b)
	for count < min(len(first), len(second)) && first[count] == second[count] {
		count++
	}
	return count
}

// labelAround keeps the folder, or else the stretch of the last part, that holds the rune at a place.
func labelAround(name []rune, place int) string {
	const runesBefore = 8
	before, after := string(name[:place]), string(name[place:])
	before = before[strings.LastIndexByte(before, '/')+1:]
	if folder, rest, inFolder := strings.Cut(after, "/"); inFolder {
		if strings.Contains(rest, "/") {
			rest = "…/" + path.Base(rest)
		}
		return withoutEnd(before + folder + "/" + rest)
	}
	if runes := []rune(before); len(runes) > runesBefore {
		before = "…" + string(runes[len(runes)-runesBefore:])
	}
	return withoutEnd(before + after)
}

func withoutEnd(text string) string {
	if runes := []rune(text); len(runes) > mapLabelRunes {
		return string(runes[:mapLabelRunes-1]) + "…"
	}
	return text
}
