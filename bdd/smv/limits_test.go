package smv_test

import (
	"fmt"
	"strings"
	"testing"
)

const oneBit = "VAR b : boolean; n : 0..1; a : array 0..1 of 0..1; "

func around(before, core, after string, times int) string {
	return strings.Repeat(before, times) + core + strings.Repeat(after, times)
}

func property(before, after string) func(int) string {
	return func(depth int) string { return oneBit + "SPEC " + around(before, "b", after, depth) }
}

func number(before, after string) func(int) string {
	return func(depth int) string { return oneBit + "SPEC n = " + around(before, "n", after, depth) }
}

func isVerdict(outcome string) bool { return outcome[0] == 'T' || outcome[0] == 'F' }

func TestEveryNestingEndsAtTheStatedDepth(t *testing.T) {
	for name, nested := range map[string]func(int) string{
		"parentheses":         property("(", ")"),
		"negations":           property("!", ""),
		"negated parentheses": property("!(", ")"),
		"conjunctions":        property("b & (", ")"),
		"implications":        property("b -> ", ""),
		"grouped implication": property("(b) -> (", ")"),
		"choices":             property("b ? b : ", ""),
		"cases":               property("case b : b; TRUE : ", "; esac"),
		"temporal":            property("AX ", ""),
		"grouped temporal":    property("AG (", ")"),
		"bounded":             property("EBF 0..100000 ", ""),
		"until":               property("E[b U ", "]"),
		"minus":               number("- ", ""),
		"functions":           number("abs(", ")"),
		"sets":                number("{", "}"),
		"indices":             number("a[", "]"),
		"arrays": func(depth int) string {
			return "VAR a : " + strings.Repeat("array 0..0 of ", depth) + "boolean; SPEC TRUE"
		},
	} {
		if got := check(nested(10_000)); !isVerdict(got) {
			t.Errorf("%s, 10,000 deep: %s", name, got)
		}
		if got := check(nested(10_001)); !strings.Contains(got, "nested deeper than the limit of 10,000") {
			t.Errorf("%s, 10,001 deep: %s", name, got)
		}
	}
}

func TestLimitsHoldOnBothSides(t *testing.T) {
	doubled := func(times int) string {
		return "DEFINE s0 := {0, 1}; " + numbered(times, "s%[3]d := s%d union s%d; ") + "SPEC TRUE"
	}
	aliases := func(count int) string {
		return oneBit + "DEFINE " + numbered(count, "d%d := d%[3]d; ") + fmt.Sprintf("d%d := b; SPEC d0", count)
	}
	sum := func(terms int) string { return "SPEC 0 = 0" + strings.Repeat(" + 0", terms) }
	bits := func(count int) string { return fmt.Sprintf("IVAR a : array 1..%d of boolean; SPEC TRUE", count) }
	inclusions := func(depth int) string { return "SPEC TRUE " + numbered(depth, "ISA m%d MODULE m%d ") }
	tests := []struct{ under, over, says string }{
		{"SPEC 1152921504606846976 > 0", "SPEC 1152921504606846977 > 0", "up to 2^60"},
		{"SPEC 1073741824 * 1073741824 > 0", "SPEC 1073741824 * 1073741825 > 0", "limit of 2^60"},
		{"SPEC ABG 100000..100000 TRUE", "SPEC ABG 0..100001 TRUE", "limit of 100,000"},
		{sum(99_990), sum(100_001), "limit of 100,000"},
		{aliases(99_990), aliases(100_001), "limit of 100,000"},
		{doubled(18), doubled(40), "limit of 1,000,000 members"},
		{inclusions(500_000), inclusions(500_001), "limit of 500,000"},
		{bits(200_000), bits(200_001), "limit of 200,000"},
	}
	for _, test := range tests {
		if got := check(test.under); !isVerdict(got) {
			t.Errorf("%.60s: %s", test.under, got)
		}
		if got := check(test.over); !strings.Contains(got, test.says) {
			t.Errorf("%.60s: got %.200s, want %s", test.over, got, test.says)
		}
	}
}

func TestInstancesAreNotNesting(t *testing.T) {
	if got := check("SPEC TRUE " + numbered(10_001, "VAR x : m%d; MODULE m%d ")); !isVerdict(got) {
		t.Error(got)
	}
}

func TestChainsAreNotNesting(t *testing.T) {
	for _, link := range []string{" & b", " | AX b", " xor b"} {
		if got := check(oneBit + "SPEC b" + strings.Repeat(link, 30_000)); !isVerdict(got) {
			t.Errorf("%s: %s", link, got)
		}
	}
}
