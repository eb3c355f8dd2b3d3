package main

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// slowestModels is how many examples the geometric mean is over, beside those of namedRivals.
const slowestModels = 6

// peerFlags are tried on each model, after those that its verdicts were recorded with.
// The likeliest come first, since the best time so far limits the rest.
var peerFlags = []string{
	"-dynamic -coi", "-coi", "-dynamic", "-dynamic -df -coi", "-df -coi", "-dynamic -df",
	"-dynamic -AG", "-AG", "-df", "-mono", "",
}

// namedRivals are the flags with which NuSMV takes the same short cut as check does on a model.
var namedRivals = map[string]string{"abp10.smv": "-coi", "abp11.smv": "-coi", "dme1.smv": "-AG"}

// example is a row of the examples' expected.tsv.
type example struct {
	path, flags string
	seconds     float64
}

// readExamples returns the slowest first.
func readExamples() ([]example, error) {
	table, err := sharedPaths("data/smv/examples/expected.tsv")
	if err != nil {
		return nil, err
	}
	data, err := os.ReadFile(table[0])
	var examples []example
	for line := range strings.Lines(string(data)) {
		if fields := strings.Split(line, "\t"); len(fields) > 5 && strings.HasSuffix(fields[0], ".smv") {
			seconds, _ := strconv.ParseFloat(fields[5], 64) // it only decides the order
			path := filepath.Join(filepath.Dir(table[0]), fields[0])
			examples = append(examples, example{path, strings.TrimSuffix(fields[4], "-"), seconds})
		}
	}
	slices.SortStableFunc(examples, func(a, b example) int { return cmp.Compare(b.seconds, a.seconds) })
	return examples, err
}

func (b bench) check() error {
	examples, err := readExamples()
	if err != nil {
		return err
	}
	peer, err := exec.LookPath("NuSMV")
	if err != nil {
		return missing("NuSMV on PATH")
	}
	fmt.Printf("\n%-28s %8s %16s %6s %12s %6s  %s\n",
		"check, CPU", "ours", "NuSMV, recorded", "ratio", "NuSMV, best", "ratio", "best sound flags")
	var hard, all []peerRatios
	for i, e := range examples {
		ratios, err := b.checkBeside(peer, e)
		if err != nil {
			return err
		}
		all = append(all, ratios)
		if i < slowestModels || namedRivals[filepath.Base(e.path)] != "" {
			hard = append(hard, ratios)
		}
	}
	printMeans(fmt.Sprintf("geometric mean, the %d slowest and dme1", slowestModels), hard)
	printMeans(fmt.Sprintf("geometric mean, all %d", len(all)), all)
	worst := slices.MaxFunc(all, func(a, b peerRatios) int { return cmp.Compare(a.best, b.best) })
	fmt.Printf("%-74s %6.2f\n", "highest ratio", worst.best)
	return b.checkBesideRivals(peer, examples)
}

// peerRatios is our CPU over NuSMV's, with the recorded flags and with the best.
type peerRatios struct{ recorded, best float64 }

func (b bench) checkBeside(peer string, e example) (peerRatios, error) {
	best, err := bestFlags(peer, e)
	if err != nil {
		return peerRatios{}, err
	}
	ours := []string{b.binary, "check", e.path}
	c, err := medians(ours, peerCommand(peer, e.flags, e.path), peerCommand(peer, best, e.path))
	if err != nil {
		return peerRatios{}, err
	}
	ratios := peerRatios{ratio(c[0].cpu, c[1].cpu), ratio(c[0].cpu, c[2].cpu)}
	fmt.Printf("%-28s %7.3fs %15.3fs %6.2f %11.3fs %6.2f  %s\n", filepath.Base(e.path), c[0].cpu.Seconds(),
		c[1].cpu.Seconds(), ratios.recorded, c[2].cpu.Seconds(), ratios.best, best)
	return ratios, nil
}

func printMeans(title string, rows []peerRatios) {
	product := peerRatios{1, 1}
	for _, row := range rows {
		product = peerRatios{product.recorded * row.recorded, product.best * row.best}
	}
	root := 1 / float64(len(rows))
	fmt.Printf("%-54s %6.2f %19.2f\n", title, math.Pow(product.recorded, root), math.Pow(product.best, root))
}

func (b bench) checkBesideRivals(peer string, examples []example) error {
	fmt.Printf("\n%-28s %8s %16s %6s\n", "check, same short cut, CPU", "ours", "NuSMV", "ratio")
	for _, e := range examples {
		flags := namedRivals[filepath.Base(e.path)]
		if flags == "" {
			continue
		}
		c, err := medians([]string{b.binary, "check", e.path}, peerCommand(peer, flags, e.path))
		if err != nil {
			return err
		}
		fmt.Printf("%-28s %7.3fs %15.3fs %6.2f\n", filepath.Base(e.path)+" beside "+flags,
			c[0].cpu.Seconds(), c[1].cpu.Seconds(), ratio(c[0].cpu, c[1].cpu))
	}
	return nil
}

// peerCommand has NuSMV skip LTL, PSL and COMPUTE, as check does.
func peerCommand(peer, flags, model string) []string {
	return slices.Concat([]string{peer, "-ils", "-ips", "-ic"}, strings.Fields(flags), []string{model})
}

var peerVerdict = regexp.MustCompile(`(?m)^-- (?:specification|invariant) .* is (?:true|false)$`)

// peerVerdicts returns each property with its verdict, sorted, since -coi changes their order.
func peerVerdicts(command []string, limit time.Duration) (verdicts []string, took cost, err error) {
	start := time.Now()
	limited, cancel := context.WithTimeout(context.Background(), limit)
	defer cancel()
	process := exec.CommandContext(limited, command[0], command[1:]...)
	output, err := process.Output()
	if err != nil {
		return nil, cost{}, err
	}
	for _, line := range peerVerdict.FindAllString(string(output), -1) {
		verdicts = append(verdicts, strings.Join(strings.Fields(line), " "))
	}
	slices.Sort(verdicts)
	cpu := process.ProcessState.UserTime() + process.ProcessState.SystemTime()
	return verdicts, cost{wall: time.Since(start), cpu: cpu}, nil
}

// bestFlags counts only flags that give every property the verdict that the recorded flags give it.
func bestFlags(peer string, e example) (string, error) {
	want, least, err := peerVerdicts(peerCommand(peer, e.flags, e.path), 10*time.Minute)
	if err != nil || len(want) == 0 {
		return "", fmt.Errorf("NuSMV cannot check %s", e.path)
	}
	best := e.flags
	for _, flags := range peerFlags {
		// A run that outlasts the best so far cannot win, but wall time is noisy.
		got, took, err := peerVerdicts(peerCommand(peer, flags, e.path), least.wall*5/4+100*time.Millisecond)
		if err == nil && took.cpu < least.cpu && slices.Equal(got, want) {
			best, least = flags, took
		}
	}
	return best, nil
}
