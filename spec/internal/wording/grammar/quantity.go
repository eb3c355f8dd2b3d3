package grammar

import (
	"math/big"
	"strconv"
	"strings"

	"github.com/ears-sdd/ears-sdd/spec/internal/english"
)

// measure is the bounds that some tokens spell, and where they lie among them.
type measure struct {
	bounds     []english.Bound
	start, end int
	// bare is true for a number with no comparison.
	bare bool
}

// findMeasure returns the first amount in the tokens, with the comparison around it.
func (l *lexicon) findMeasure(ts tokens) (measure, bool) {
	// No comparison is longer than this, and an amount starts with one of these.
	const lead = 6
	for at, t := range ts {
		if t.number == nil && !t.is("a", "an") && !t.isRepeat {
			continue
		}
		for start := max(at-lead, 0); start <= at; start++ {
			if m, found := l.measureAt(ts, start); found {
				return m, true
			}
		}
	}
	return measure{}, false
}

func (l *lexicon) measureAt(ts tokens, start int) (measure, bool) {
	if start >= len(ts) {
		return measure{}, false
	}
	if ts[start].is("between", "from") {
		low, n := l.readAmount(ts[start+1:])
		if high, m := l.readAmount(ts[min(start+n+2, len(ts)):]); n > 0 && m > 0 && ts[start+n+1].is("and", "to") {
			return measure{bounds: english.Between(low, high), start: start, end: start + n + m + 2}, true
		}
	}
	compared, skip := l.comparisons.match(ts[start:])
	value, n := l.readAmount(ts[start+skip:])
	if n == 0 {
		return measure{}, false
	}
	end := start + skip + n
	if high, m := l.readAmount(ts[min(end+1, len(ts)):]); skip == 0 && m > 0 && ts[end].is("to", "-") {
		return measure{bounds: english.Between(value, high), start: start, end: end + 1 + m}, true
	}
	trailing, m := l.trailingComparison.match(ts[end:])
	switch {
	case m > 0:
		compared = trailing
	case skip == 0:
		compared = english.Equal
	// What falls to zero reaches it from above.
	case compared == english.AtLeast && value.Number.Sign() == 0 && strings.HasPrefix(ts[start].word, "reach"):
		compared = english.AtMost
	}
	bounds := []english.Bound{{Relation: compared, Amount: value}}
	return measure{bounds: bounds, start: start, end: end + m, bare: skip+m == 0}, true
}

// withoutRangeLabel reads "in the range of 1 to 5" as "1 to 5".
func (l *lexicon) withoutRangeLabel(ts tokens) tokens {
	label := ts.index("range")
	if label < 1 || label > 2 || !ts[0].is("in", "within") {
		return ts
	}
	rest := ts[label+1:]
	if rest.at(0).is("of") {
		rest = rest[1:]
	}
	if m, found := l.measureAt(rest, 0); found && len(m.bounds) == 2 {
		return rest
	}
	return ts
}

// afterCountedNoun moves a comparison that follows the thing counted, as in "5 items or more", into the measure.
func (l *lexicon) afterCountedNoun(ts tokens, m measure) (tokens, measure) {
	for end := m.end + 1; m.bare && end <= min(m.end+2, len(ts)); end++ {
		if trailing, n := l.trailingComparison.match(ts[end:]); n > 0 {
			m.bounds[0].Relation, m.bare = trailing, false
			return append(ts[:end:end], ts[end+n:]...), m
		}
	}
	return ts, m
}

func (l *lexicon) readUnit(ts tokens) (*english.Unit, int) {
	return l.units.matchBy(ts, func(t token) string {
		if t.noun == "" {
			return t.text
		}
		return t.noun
	})
}

// readAmount returns the amount that the tokens start with, and how many of them it takes.
func (l *lexicon) readAmount(ts tokens) (english.Amount, int) {
	if first := ts.at(0); first.number == nil && !first.isRepeat && !first.is("a", "an", "half", "$", "€", "£") {
		return english.Amount{}, 0
	}
	if repeats := l.repeats[ts.at(0).word]; repeats != nil {
		times, _ := l.readUnit(bareNoun("time"))
		return english.Amount{Number: repeats, Unit: times}, 1
	}
	if ts.at(0).is("$", "€", "£") {
		currency, _ := l.readUnit(ts)
		if number, n := l.readNumber(ts[1:]); n > 0 {
			return english.Amount{Number: number, Unit: currency}, n + 1
		}
	}
	if ts.at(0).is("half") && ts.at(1).is("a", "an") {
		if measured, n := l.readUnit(ts[2:]); n > 0 {
			return english.Amount{Number: big.NewRat(1, 2), Unit: measured}, n + 2
		}
	}
	number, n := l.readNumber(ts)
	if n == 0 {
		// "A second" is as often an ordinal.
		measured, m := l.readUnit(ts[min(1, len(ts)):])
		isPeriod := m > 0 && measured.Dimension == "time"
		if ts.at(0).is("a", "an") && isPeriod && (m+1 == len(ts) || measured.Name != "s") {
			return english.Amount{Number: big.NewRat(1, 1), Unit: measured}, m + 1
		}
		return english.Amount{}, 0
	}
	measured, m := l.readUnit(ts[n:])
	// A "one-time code" counts nothing.
	if m > 0 && measured.Dimension == "repeats" && ts[0].end > 0 && ts[0].end == ts[n].end {
		return english.Amount{}, 0
	}
	return l.rounded(english.Amount{Number: number, Unit: measured}), n + m
}

// rounded reads 12 months as a year, which is what its writer means.
func (l *lexicon) rounded(a english.Amount) english.Amount {
	if a.Unit == nil || a.Unit.Name != "month" {
		return a
	}
	if years := new(big.Rat).Quo(a.Number, big.NewRat(12, 1)); years.IsInt() {
		a.Number = years
		a.Unit, _ = l.readUnit(bareNoun("year"))
	}
	return a
}

const longestNumber = 15

// numberOf returns the value of a numeral or a number word, or nil.
func numberOf(text string) *big.Rat {
	if !english.IsDigit(text[len(text)-1]) {
		return builtIn().numbers[text]
	}
	if len(text) > longestNumber || strings.Trim(text, "-.0123456789") != "" {
		return nil
	}
	if whole, err := strconv.ParseInt(text, 10, 64); err == nil {
		return new(big.Rat).SetInt64(whole)
	}
	return rational(text)
}

func (l *lexicon) readNumber(ts tokens) (*big.Rat, int) {
	var total *big.Rat
	n := 0
	if ts.at(0).number == nil {
		return nil, 0
	}
	if english.IsDigit(ts[0].text[len(ts[0].text)-1]) {
		// Digits in a longer quotation are part of a message, and those in SHA-256 part of a name.
		if ts[0].quoted && ts.at(1).quoted || !ts[0].quoted && ts[0].word == "" {
			return nil, 0
		}
		total, n = ts[0].number, 1
	}
	for ; l.numbers[ts.at(n).text] != nil && !ts[n].quoted && n < 5; n++ {
		switch next := l.numbers[ts[n].text]; {
		case total == nil:
			total = next
		case next.Cmp(big.NewRat(100, 1)) >= 0:
			total = new(big.Rat).Mul(total, next)
		case english.IsDigit(ts[0].text[0]):
			return total, n
		default:
			total = new(big.Rat).Add(total, next)
		}
	}
	return total, n
}
