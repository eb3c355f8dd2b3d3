package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// peerPatience is how long NuSMV is given. Past it the row's ratio is an upper bound.
const peerPatience = 10 * time.Second

// cliff is a short model that takes a checker exponential or quadratic time if it is taken as written.
type cliff struct{ name, body string }

func declared(count, values int) string {
	text := "VAR\n"
	for i := range count {
		text += fmt.Sprintf("q%d : 0..%d;\n", i, values-1)
	}
	return text
}

// forPairs joins a format, which is given two numbers and their distance, for the pairs that are related.
func forPairs(count int, related func(i, j int) bool, format, separator string) string {
	var parts []string
	for i := range count {
		for j := i + 1; j < count; j++ {
			if related(i, j) {
				parts = append(parts, fmt.Sprintf(format, i, j, j-i))
			}
		}
	}
	return strings.Join(parts, separator)
}

func cliffs() []cliff {
	const (
		differ    = "q%[1]d != q%[2]d"
		sums      = differ + " & q%[1]d + %[3]d != q%[2]d & q%[1]d != q%[2]d + %[3]d"
		distances = differ + " & abs(q%[1]d - q%[2]d) != %[3]d"
		asked     = "\nSPEC q0 != q1"
		counter   = "VAR x : 0..7; ASSIGN init(x) := 0; next(x) := (x + 1) mod 8;\nSPEC "
	)
	all := func(int, int) bool { return true }
	inLine := func(i, j int) bool { return i/5 == j/5 || i%5 == j%5 }
	adjacent := func(i, j int) bool { return (7*i+11*j+i*j)%8 == 3 }
	board := declared(10, 10)
	return []cliff{
		{"10 queens, one INIT, +k", board + "INIT " + forPairs(10, all, sums, " & ") + asked},
		{"10 queens, many INITs, abs", board + "INIT " + forPairs(10, all, distances, "\nINIT ") + asked},
		{"10 queens, INVAR", board + "INVAR " + forPairs(10, all, distances, " & ") + asked},
		{"10 queens, DEFINE in a SPEC", board + "DEFINE safe := " + forPairs(10, all, sums, " & ") + ";\nSPEC AG !safe"},
		{"12 all different", declared(12, 12) + "INIT " + forPairs(12, all, differ, " & ") + asked},
		{"12 pigeons in 11 holes", declared(12, 11) + "SPEC !(" + forPairs(12, all, differ, " & ") + ")"},
		{"Latin squares of 5", declared(25, 5) + "INIT " + forPairs(25, inLine, differ, " & ") + asked},
		{"30 vertices in 3 colours", declared(30, 3) + "SPEC !(" + forPairs(30, adjacent, differ, " & ") + ")"},
		{"ABG 100000..100000, holds", counter + "ABG 100000..100000 x = 0"},
		{"ABG 100000..100000, fails", counter + "ABG 100000..100000 x = 1"},
	}
}

func (b bench) cliffs() error {
	peer, err := exec.LookPath("NuSMV")
	if err != nil {
		return missing("NuSMV on PATH")
	}
	fmt.Printf("\n%-30s %8s %10s %8s\n", "cliffs, CPU", "ours", "NuSMV", "ratio")
	for _, c := range cliffs() {
		model := filepath.Join(b.folder, "cliff.smv")
		if err := os.WriteFile(model, []byte("MODULE main\n"+c.body+"\n"), 0o600); err != nil {
			return err
		}
		ours, err := medians([]string{b.binary, "check", model})
		if err != nil {
			return err
		}
		theirs, finished, err := patientCPU(peerCommand(peer, "", model))
		if err != nil {
			return err
		}
		above, below := " ", " "
		if !finished {
			above, below = ">", "<"
		}
		fmt.Printf("%-30s %7.3fs %s%8.3fs %s%7.3f\n",
			c.name, ours[0].cpu.Seconds(), above, theirs.Seconds(), below, ratio(ours[0].cpu, theirs))
	}
	return nil
}

// patientCPU runs a command once, until it ends or the patience does.
func patientCPU(command []string) (cpu time.Duration, finished bool, err error) {
	limit, cancel := context.WithTimeout(context.Background(), peerPatience)
	defer cancel()
	process := exec.CommandContext(limit, command[0], command[1:]...)
	if err := process.Run(); err != nil && limit.Err() == nil {
		return 0, false, fmt.Errorf("%v: %w", command, err)
	}
	return process.ProcessState.UserTime() + process.ProcessState.SystemTime(), process.ProcessState.Success(), nil
}
