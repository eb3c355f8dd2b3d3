package guard

import "fmt"

// Show returns, for people, the cell that holds v: "mode = 'safe'", "hour = [22, 23]", "stock <= 0" or "rate = (0.05, 0.1]".
func (b Block) Show(v Value) string {
	d := b.Domain
	low, high := b.Region(v)
	from, to, withFrom, withTo := "", "", true, true
	switch {
	case d.kind != Int, low == high && (!d.IsDecimal() || low%2 == 1):
		return fmt.Sprintf("%s = %s", b.Term, d.Literal(low))
	case d.IsDecimal():
		withFrom, withTo = low%2 == 1, high%2 == 1
		from, to = d.Name(max(low-1+low%2, d.min)), d.Name(min(high+1-high%2, d.max))
	default:
		from, to = d.Name(low), d.Name(high)
	}
	switch {
	case d.inferred && low == d.min && high < d.max:
		return fmt.Sprintf("%s %s %s", b.Term, either(withTo, "<=", "<"), to)
	case d.inferred && low > d.min && high == d.max:
		return fmt.Sprintf("%s %s %s", b.Term, either(withFrom, ">=", ">"), from)
	}
	return fmt.Sprintf("%s = %s%s, %s%s", b.Term, either(withFrom, "[", "("), from, to, either(withTo, "]", ")"))
}

func either(first bool, a, b string) string {
	if first {
		return a
	}
	return b
}

// Sample returns one value of the cell that holds v, as [Domain.Name] writes it. It is
// the cell's lowest if that is bounded, and depends only on the guards that the block was cut for.
func (b Block) Sample(v Value) string {
	d := b.Domain
	switch low, high := b.Region(v); {
	case d.IsDecimal():
		return d.decimalWithin(low, high)
	case d.kind == Int && d.inferred && low == d.min:
		return d.Name(high)
	default:
		return d.Name(low)
	}
}
