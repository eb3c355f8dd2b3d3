package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// events measures wording in which every requirement has its own event, so that none conflict though their effects clash.
func (b bench) events() error {
	fmt.Printf("\n%-12s %8s %8s %6s %6s\n", "events, wall", "5,000", "50,000", "ratio", "MB")
	for _, shape := range []struct{ name, demand string }{
		{"one effect", "show the alarm"},
		{"many effects", "show the zoneN alarm"},
	} {
		var commands [][]string
		for _, size := range []int{5_000, 50_000} {
			command, err := b.writeEvents(shape.name, shape.demand, size)
			if err != nil {
				return err
			}
			commands = append(commands, command)
		}
		c, err := medians(commands...)
		if err != nil {
			return err
		}
		fmt.Printf("%-12s %7.2fs %7.2fs %6.1f %6d\n",
			shape.name, c[0].wall.Seconds(), c[1].wall.Seconds(), ratio(c[1].wall, c[0].wall), c[1].megabytes)
	}
	return nil
}

// writeEvents has every other requirement forbid all that the rest demand.
func (b bench) writeEvents(name, demand string, size int) ([]string, error) {
	var spec strings.Builder
	for i := range size {
		response := strings.ReplaceAll(demand, "N", strconv.Itoa(i))
		if i%2 == 1 {
			response = "not show any alarm"
		}
		fmt.Fprintf(&spec, "- REQ-%06d: When sensor%d trips, the system shall %s.\n", i, i, response)
	}
	project := filepath.Join(b.folder, fmt.Sprintf("%s %d", name, size))
	folder := filepath.Join(project, "specs", "alarms")
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return nil, err
	}
	if err := os.WriteFile(filepath.Join(folder, "spec.md"), []byte(spec.String()), 0o644); err != nil {
		return nil, err
	}
	return b.lintCommand(project, size, 0)
}
