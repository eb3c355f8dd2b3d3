package tomlfile

import (
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// untyped is a value as the decoder returns it. It does not leave this package.
type untyped = any

// Value is a value in a file, or the absence of one.
//
// Asking a value for a type it does not have records a [Fault] and reports
// false. Asking an absent value only reports false.
type Value struct {
	*Place
	raw untyped
}

// Present reports whether the value exists.
func (v Value) Present() bool { return v.Place != nil }

// Faults returns the faults recorded so far anywhere in the value's file.
func (v Value) Faults() []Fault { return v.document.faults }

// FileText returns the whole text of the value's file.
func (v Value) FileText() string { return v.document.file.Text }

// Reject records a fault of the value. The complaint follows its name in the message.
func (v Value) Reject(complaint string) {
	v.document.faults = append(v.document.faults, Fault{Place: v.Place, Message: v.Name() + " " + complaint})
}

func as[T any](v Value, kind string) (T, bool) {
	typed, ok := v.raw.(T)
	if !ok && v.Present() {
		v.Reject("must be " + kind)
	}
	return typed, ok
}

// Text returns a string.
func (v Value) Text() (string, bool) { return as[string](v, "a string") }

// Int returns an integer.
func (v Value) Int() (int64, bool) { return as[int64](v, "a whole number") }

// Bool returns a boolean.
func (v Value) Bool() (bool, bool) { return as[bool](v, "true or false") }

// Literal returns a boolean, number or string as text, and which of those it is.
func (v Value) Literal() (text string, kind reflect.Kind, ok bool) {
	switch raw := v.raw.(type) {
	case bool, int64, string:
		return fmt.Sprint(raw), reflect.TypeOf(raw).Kind(), true
	case float64:
		if !math.IsInf(raw, 0) && !math.IsNaN(raw) {
			return strconv.FormatFloat(raw, 'f', -1, 64), reflect.Float64, true
		}
	}
	v.Reject("must be true, false, a number or a string")
	return "", reflect.Invalid, false
}

// IsArray reports whether the value is an array, and records nothing.
func (v Value) IsArray() bool {
	_, ok := v.raw.([]untyped)
	return ok
}

// Items returns an array's elements.
func (v Value) Items() ([]Value, bool) {
	var raw []untyped
	if tables, ok := v.raw.([]map[string]untyped); ok {
		for _, table := range tables {
			raw = append(raw, table)
		}
	} else {
		raw, ok = as[[]untyped](v, "an array")
		if !ok {
			return nil, false
		}
	}
	items := make([]Value, len(raw))
	for i := range raw {
		items[i] = Value{&Place{document: v.document, parent: v.Place, item: i + 1}, raw[i]}
	}
	return items, true
}

// String is a string and where it stands. Place is nil when it is absent.
type String struct {
	Text  string
	Place *Place
}

// Located returns a string with its place, or the zero String.
func (v Value) Located() String {
	if text, ok := v.Text(); ok {
		return String{text, v.Place}
	}
	return String{}
}

// Strings returns the strings in an array, and whether it is an array of nothing else.
func (v Value) Strings() ([]String, bool) {
	items, ok := v.Items()
	var texts []String
	for _, item := range items {
		if text := item.Located(); text.Place != nil {
			texts = append(texts, text)
		}
	}
	return texts, ok && len(texts) == len(items)
}

// Table is a value that is a table. The zero Table is an absent one, with no keys.
type Table struct {
	Value
	fields map[string]untyped
}

// Table returns a table.
func (v Value) Table() (Table, bool) {
	fields, ok := as[map[string]untyped](v, "a table")
	if !ok {
		return Table{}, false
	}
	return Table{v, fields}, true
}

// Entries returns the values of a table, by key in byte order.
func (v Value) Entries() []Value {
	table, _ := v.Table()
	entries := make([]Value, 0, len(table.fields))
	places := make([]Place, len(table.fields))
	keys := slices.AppendSeq(make([]string, 0, len(table.fields)), maps.Keys(table.fields))
	slices.Sort(keys)
	for i, key := range keys {
		places[i] = Place{document: table.document, parent: table.Place, Key: key}
		entries = append(entries, Value{&places[i], table.fields[key]})
	}
	return entries
}

// Get returns the value of a key.
func (t Table) Get(key string) Value {
	raw, present := t.fields[key]
	if !present {
		return Value{}
	}
	return Value{&Place{document: t.document, parent: t.Place, Key: key}, raw}
}

// Keys says which keys a table must have and which others it may.
type Keys struct {
	Required, Optional []string
}

// Strict records a fault for each unknown key or, when there is none, for the
// required keys that are missing: a misspelt key is one fault, not two.
func (t Table) Strict(keys Keys) {
	var unknown []string
	for key := range t.fields {
		if !slices.Contains(keys.Required, key) && !slices.Contains(keys.Optional, key) {
			unknown = append(unknown, key)
		}
	}
	slices.Sort(unknown)
	for _, key := range unknown {
		place := t.Get(key).Place
		fault := Fault{place, "unknown key " + place.Name(), slices.Concat(keys.Required, keys.Optional)}
		t.document.faults = append(t.document.faults, fault)
	}
	if len(unknown) == 0 {
		t.Require(keys.Required...)
	}
}

// Require records one fault that names the keys that are missing, if any are.
func (t Table) Require(keys ...string) {
	var missing []string
	for _, key := range keys {
		if _, present := t.fields[key]; !present {
			missing = append(missing, fmt.Sprintf("`%s`", key))
		}
	}
	if len(missing) > 0 && t.Present() {
		t.Reject("lacks " + strings.Join(missing, " and "))
	}
}
