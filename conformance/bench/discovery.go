package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
)

// discovery sets a small project beside the same one with a node_modules of 200,000 files.
func (b bench) discovery() error {
	const packages, filesEach = 10_000, 20
	var commands [][]string
	for _, name := range []string{"alone", "beside"} {
		command, err := b.writeProject(name, "- FR-001: The door shall lock.\n",
			"infer = true\n[requirements.FR-001]\nwhen = \"true\"\nthen = \"locked\"\n", 1)
		if err != nil {
			return err
		}
		commands = append(commands, command)
	}
	beside := filepath.Join(b.folder, "beside")
	for i := range packages {
		folder := filepath.Join(beside, "node_modules", strconv.Itoa(i))
		if err := os.MkdirAll(folder, 0o755); err != nil {
			return err
		}
		for j := range filesEach {
			if err := os.WriteFile(filepath.Join(folder, strconv.Itoa(j)+".md"), nil, 0o644); err != nil {
				return err
			}
		}
	}
	fmt.Printf("\n%-24s %8s %8s %6s\n", "node_modules, wall", "alone", "beside", "ratio")
	for _, state := range []string{"with no .gitignore", "ignored"} {
		c, err := medians(commands...)
		if err != nil {
			return err
		}
		fmt.Printf("%-24s %5d ms %5d ms %6.2f\n", state, c[0].wall.Milliseconds(), c[1].wall.Milliseconds(), ratio(c[1].wall, c[0].wall))
		if err := os.WriteFile(filepath.Join(beside, ".gitignore"), []byte("node_modules/\n"), 0o644); err != nil {
			return err
		}
	}
	return nil
}
