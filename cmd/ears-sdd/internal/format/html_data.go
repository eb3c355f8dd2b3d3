package format

import "github.com/ears-sdd/ears-sdd/schemas/report"

// htmlData is every card, for the script. Many conflicts share a side or a fact, so each is stored once.
type htmlData struct {
	PageSize int         `json:"pageSize"`
	Sides    []htmlSide  `json:"sides"`
	Facts    []htmlFact  `json:"facts"`
	Cards    []shortCard `json:"cards"`
}

// shortCard is an htmlCard with numbers in place of its sides and facts.
type shortCard struct {
	Severity report.Severity `json:"severity"`
	Code     report.Code     `json:"code"`
	Standing standing        `json:"standing,omitempty"`
	Position string          `json:"position,omitempty"`
	Message  string          `json:"message"`
	Folded   bool            `json:"folded,omitempty"`
	Members  []htmlMember    `json:"members"`
	Values   []shortValue    `json:"values,omitempty"`
	Sides    []int           `json:"sides,omitempty"`
	Facts    []int           `json:"facts,omitempty"`
}

// shortValue is an htmlValue with numbers in place of its sides.
type shortValue struct {
	Demand  string `json:"demand"`
	Sides   []int  `json:"sides"`
	LeftOut string `json:"leftOut,omitempty"`
}

func newHTMLData(cards []htmlCard) htmlData {
	var sides numbering[htmlSide]
	var facts numbering[htmlFact]
	short := make([]shortCard, len(cards))
	for i, c := range cards {
		short[i] = shortCard{
			Severity: c.Severity, Code: c.Code, Standing: c.Standing, Position: c.Position, Message: c.Message,
			Folded: c.Folded, Members: c.Members, Sides: sides.ofEach(c.Sides), Facts: facts.ofEach(c.Facts),
		}
		for _, value := range c.Values {
			short[i].Values = append(short[i].Values, shortValue{value.Demand, sides.ofEach(value.Sides), value.LeftOut})
		}
	}
	return htmlData{htmlPageSize, sides.values, facts.values, short}
}

// numbering counts distinct values from 0, in the order that it meets them.
type numbering[Value comparable] struct {
	values  []Value
	numbers map[Value]int
}

func (n *numbering[Value]) of(value Value) int {
	number, known := n.numbers[value]
	if !known {
		if n.numbers == nil {
			n.numbers = map[Value]int{}
		}
		number = len(n.values)
		n.values, n.numbers[value] = append(n.values, value), number
	}
	return number
}

func (n *numbering[Value]) ofEach(values []Value) []int {
	numbers := make([]int, len(values))
	for i, value := range values {
		numbers[i] = n.of(value)
	}
	return numbers
}
