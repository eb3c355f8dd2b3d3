package grammar

import (
	"math/big"
	"strconv"
	"strings"
)

// relation is spelt as in a guard.
type relation string

const (
	equal   relation = "=="
	unequal relation = "!="
	below   relation = "<"
	atMost  relation = "<="
	above   relation = ">"
	atLeast relation = ">="
)

var complements = map[relation]relation{equal: unequal, unequal: equal, below: atLeast, atLeast: below, above: atMost, atMost: above}

// unit measures a dimension: x of it is x*size + zero.
type unit struct {
	name, dimension string
	size, zero      *big.Rat
}

// amount is a number as written. Its unit is nil when it has none that is known.
type amount struct {
	number *big.Rat
	unit   *unit
}

func (a amount) dimension() string {
	if a.unit == nil {
		return ""
	}
	return a.unit.dimension
}

// absolute is the amount in its dimension's base unit.
func (a amount) absolute() *big.Rat {
	if a.unit == nil {
		return a.number
	}
	scaled := new(big.Rat).Mul(a.number, a.unit.size)
	return scaled.Add(scaled, a.unit.zero)
}

// in converts to a unit of the same dimension. A bare number is taken to be in that unit already.
func (a amount) in(target *unit) *big.Rat {
	if a.unit == nil || target == nil {
		return a.number
	}
	shifted := new(big.Rat).Sub(a.absolute(), target.zero)
	return shifted.Quo(shifted, target.size)
}

// bound is one comparison with an amount. A range is two.
type bound struct {
	relation relation
	amount
}

// measure is the bounds that some tokens spell, and where they lie among them.
type measure struct {
	bounds     []bound
	start, end int
	// bare is true for a number with no comparison.
	bare bool
}

// findMeasure returns the first amount in the tokens, with the comparison around it.
func (l *lexicon) findMeasure(ts tokens) (measure, bool) {
	// No comparison is longer than this, and an amount starts with one of these.
	const lead = 6
	for at, t := range ts {
		if t.number == nil && !t.is("a", "an") && l.repeats[t.word] == nil {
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
			return rangeOf(low, high, start, start+n+m+2), true
		}
	}
	compared, skip := l.comparisons.match(ts[start:])
	value, n := l.readAmount(ts[start+skip:])
	if n == 0 {
		return measure{}, false
	}
	end := start + skip + n
	if high, m := l.readAmount(ts[min(end+1, len(ts)):]); skip == 0 && m > 0 && ts[end].is("to", "-") {
		return rangeOf(value, high, start, end+1+m), true
	}
	if trailing, m := l.trailingComparison.match(ts[end:]); m > 0 {
		return measure{bounds: []bound{{trailing, value}}, start: start, end: end + m}, true
	}
	if skip == 0 {
		return measure{bounds: []bound{{equal, value}}, start: start, end: end, bare: true}, true
	}
	// What falls to zero reaches it from above.
	if compared == atLeast && value.number.Sign() == 0 && strings.HasPrefix(ts[start].word, "reach") {
		compared = atMost
	}
	return measure{bounds: []bound{{compared, value}}, start: start, end: end}, true
}

func rangeOf(low, high amount, start, end int) measure {
	if low.unit == nil {
		low.unit = high.unit
	}
	if high.unit == nil {
		high.unit = low.unit
	}
	if low.absolute().Cmp(high.absolute()) > 0 {
		low, high = high, low
	}
	return measure{bounds: []bound{{atLeast, low}, {atMost, high}}, start: start, end: end}
}

// afterCountedNoun moves a comparison that follows the thing counted, as in "5 items or more", into the measure.
func (l *lexicon) afterCountedNoun(ts tokens, m measure) (tokens, measure) {
	for end := m.end + 1; m.bare && end <= min(m.end+2, len(ts)); end++ {
		if trailing, n := l.trailingComparison.match(ts[end:]); n > 0 {
			m.bounds[0].relation, m.bare = trailing, false
			return append(ts[:end:end], ts[end+n:]...), m
		}
	}
	return ts, m
}

func (l *lexicon) readUnit(ts tokens) (*unit, int) {
	return l.units.matchBy(ts, func(t token) string {
		if t.noun == "" {
			return t.text
		}
		return t.noun
	})
}

// readAmount returns the amount that the tokens start with, and how many of them it takes.
func (l *lexicon) readAmount(ts tokens) (amount, int) {
	if repeats := l.repeats[ts.at(0).word]; repeats != nil {
		times, _ := l.readUnit(tokens{{noun: "time"}})
		return amount{repeats, times}, 1
	}
	if ts.at(0).is("$", "€", "£") {
		currency, _ := l.readUnit(ts)
		if number, n := l.readNumber(ts[1:]); n > 0 {
			return amount{number, currency}, n + 1
		}
	}
	if ts.at(0).is("half") && ts.at(1).is("a", "an") {
		if measured, n := l.readUnit(ts[2:]); n > 0 {
			return amount{big.NewRat(1, 2), measured}, n + 2
		}
	}
	number, n := l.readNumber(ts)
	if n == 0 {
		// "A second" is as often an ordinal.
		if measured, m := l.readUnit(ts[min(1, len(ts)):]); ts.at(0).is("a", "an") && m > 0 && measured.dimension == "time" && (m+1 == len(ts) || measured.name != "s") {
			return amount{big.NewRat(1, 1), measured}, m + 1
		}
		return amount{}, 0
	}
	measured, m := l.readUnit(ts[n:])
	return l.rounded(amount{number, measured}), n + m
}

// rounded reads 1024 MB as 1 GB and 12 months as a year, which is what their writers mean.
func (l *lexicon) rounded(a amount) amount {
	if a.unit == nil {
		return a
	}
	multipleOf := func(n int64) bool { return new(big.Rat).Quo(a.number, big.NewRat(n, 1)).IsInt() }
	switch {
	case (a.unit.name == "kb" || a.unit.name == "mb" || a.unit.name == "gb") && multipleOf(1024):
		a.number = new(big.Rat).Mul(a.number, big.NewRat(1000, 1024))
	case a.unit.name == "month" && multipleOf(12):
		a.unit, _ = l.readUnit(tokens{{noun: "year"}})
		a.number = new(big.Rat).Quo(a.number, big.NewRat(12, 1))
	}
	return a
}

const longestNumber = 15

// numberOf returns the value of a numeral or a number word, or nil.
func numberOf(text string) *big.Rat {
	if !isDigit(text[len(text)-1]) {
		return english().numbers[text]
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
	if isDigit(ts[0].text[len(ts[0].text)-1]) {
		// Digits in a longer quotation are part of a message, and those in SHA-256 part of a name.
		if total = ts[0].number; ts[0].quoted && ts.at(1).quoted || !ts[0].quoted && ts[0].word == "" {
			return nil, 0
		}
		n = 1
	}
	for ; l.numbers[ts.at(n).text] != nil && !ts[n].quoted && n < 5; n++ {
		switch next := l.numbers[ts[n].text]; {
		case total == nil:
			total = next
		case next.Cmp(big.NewRat(100, 1)) >= 0:
			total = new(big.Rat).Mul(total, next)
		case isDigit(ts[0].text[0]):
			return total, n
		default:
			total = new(big.Rat).Add(total, next)
		}
	}
	return total, n
}

// compatible reports whether some amount is within all the bounds.
func compatible(bounds ...bound) bool {
	for i, a := range bounds {
		for _, b := range bounds[:i] {
			if a.dimension() == b.dimension() && (a.excludes(b) || b.excludes(a)) {
				return false
			}
		}
	}
	return true
}

// excludes reports whether all that a allows lies below all that b allows, or is the one value that b forbids.
func (a bound) excludes(b bound) bool {
	order := a.absolute().Cmp(b.absolute())
	if a.relation == equal && b.relation == unequal {
		return order == 0
	}
	hasTop := a.relation == equal || a.relation == below || a.relation == atMost
	hasBottom := b.relation == equal || b.relation == above || b.relation == atLeast
	return hasTop && hasBottom && (order < 0 || order == 0 && (a.relation == below || b.relation == above))
}

func decimal(number *big.Rat) string {
	places, _ := number.FloatPrec()
	return number.FloatString(places)
}
