module github.com/ears-sdd/ears-sdd/conformance/bench

go 1.26.0

require (
	github.com/BurntSushi/toml v1.6.0
	github.com/ears-sdd/ears-sdd v0.0.0
)

require golang.org/x/text v0.44.0 // indirect

replace github.com/ears-sdd/ears-sdd => ../..
