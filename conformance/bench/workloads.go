package main

import (
	"fmt"
	"strings"
)

type workload struct{ name, smv string }

var certifyWorkloads = []workload{
	{"11-bit multiplier", multiplier(11)},
	{"12-bit multiplier", multiplier(12)},
	{"12 philosophers", philosophers(12)},
	{"20 philosophers", philosophers(20)},
	{"12-bit counter", counter(12, "AG AF n = 0")},
	{"18-bit counter", counter(18, "AG EF n = 0")},
}

// counter has one iteration for each of its values, over tiny diagrams.
func counter(bits int, property string) string {
	const model = "MODULE main VAR n : 0..%d; ASSIGN init(n) := 0; next(n) := (n + 1) mod %d; SPEC %s"
	return fmt.Sprintf(model, 1<<bits-1, 1<<bits, property)
}

// multiplier has few gates, and large diagrams in every variable order.
func multiplier(bits int) string {
	return fmt.Sprintf("MODULE main VAR x : 0..%d; y : 0..%[1]d; INVARSPEC x * y != %d", 1<<bits-1, (1<<bits-1)*(1<<bits-1)-1)
}

// philosophers has many iterations over small diagrams.
func philosophers(count int) string {
	var text strings.Builder
	fmt.Fprintf(&text, "MODULE main VAR\n")
	for i := range count {
		fmt.Fprintf(&text, "fork%d : boolean; p%[1]d : process philosopher(fork%d, fork%d);\n", i, min(i, (i+1)%count), max(i, (i+1)%count))
	}
	for i := range count {
		fmt.Fprintf(&text, "INIT !fork%d\n", i)
	}
	return text.String() + `SPEC AG !(p0.state = eating & p1.state = eating)
SPEC AG EF p0.state = eating
MODULE philosopher(first, second)
VAR state : {thinking, hungry, holding, eating};
ASSIGN
  init(state) := thinking;
  next(state) := case
    state = thinking : {thinking, hungry};
    state = hungry & !first : holding;
    state = holding & !second : eating;
    state = eating : thinking;
    TRUE : state;
  esac;
  next(first) := case state = hungry : TRUE; state = eating : FALSE; TRUE : first; esac;
  next(second) := case state = holding : TRUE; state = eating : FALSE; TRUE : second; esac;
`
}
