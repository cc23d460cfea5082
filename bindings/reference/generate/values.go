package main

import (
	"strings"

	"brickyard/bindings/api"
)

// alias is a name that the API's declarations use for a plain value.
type alias struct{ name, kind, doc string }

func valueAliases(catalog *goSource) []alias {
	return []alias{
		{"Id", "integer|LongId", "A 64-bit id. It works with `==`, `<` and `..`, and as a table key, but not in arithmetic."},
		{"Vec3Like", "Vec3|number[]", "A `Vec3`, or the list `{ x, y, z }`."},
		{"QuatLike", "Quat|number[]", "A `Quat`, or the list `{ w, x, y, z }`."},
		{"Kind", strings.Join(catalog.constants["Kind"], "|") + `|"unknown"`, "What an item is for. A LOT that is not in the catalogue is `unknown`."},
		{"Role", strings.Join(catalog.constants["Role"], "|"), "What a fixture is for."},
		{"Change", "string|ChangeOptions", "Why items move, for the ledger, or a table with that and more."},
	}
}

// plainTable is a table with known keys that is no handle.
type plainTable struct {
	name, doc string
	fields    []api.Field
	isOptions bool // scripts write it and never get one
}

var plainTables = []plainTable{
	{"Vec3", "A position. Y is up.", numbers("x", "y", "z"), false},
	{"Quat", "A rotation.", numbers("w", "x", "y", "z"), false},
	{"ItemCount", "So many of one LOT.", typed("lot", "integer", "count", "integer"), false},
	{"Furnishing", "A piece of furniture in a house. Until it `stands`, it waits for the stock.",
		typed("key", "string", "item", "string", "lot", "integer", "stands", "boolean"), false},
	{"PlanCheck", "What `check` finds. A plan with problems should not be built.",
		typed("problems", "wire.PlanIssue[]", "warnings", "wire.PlanIssue[]", "pieces", "integer"), false},
	{"PlanChange", "The difference between two plans. `cost` is that of all the `added` pieces, by LOT.",
		typed("cost", "ItemCount[]", "added", "integer", "removed", "RemovedPiece[]"), false},
	{"RemovedPiece", "A piece that is torn down, and what it would cost to build.", typed("key", "string", "cost", "ItemCount[]"), false},
	{"PlanRules", "What a plan is checked against: the lot, the limits, and by name how much furniture there is and which can be had.",
		typed("w", "integer", "h", "integer", "storeys", "integer?", "pieces", "integer?", "furniture", "integer?", "cantilever", "integer?",
			"available", "table<string, integer>?", "obtainable", "table<string, boolean>?"), true},
	{"ChangeOptions", "The table form of a `Change`.", api.ChangeFields, true},
	{"CommandOptions", "The options of `command`.", api.CommandFields, true},
	{"Query", "Which properties `world:properties` lists.", api.QueryFields, true},
}

// typed takes names and types, alternating.
func typed(pairs ...string) (fields []api.Field) {
	for ; len(pairs) > 0; pairs = pairs[2:] {
		fields = append(fields, api.Field{Name: pairs[0], Type: pairs[1]})
	}
	return fields
}

func numbers(names ...string) []api.Field {
	fields := make([]api.Field, len(names))
	for i, name := range names {
		fields[i] = api.Field{Name: name, Type: "number"}
	}
	return fields
}

// parameters is a function's, with the list forms that an argument may take.
func parameters(f *api.Function) []api.Parameter {
	all := f.Parameters()
	for i := range all {
		if all[i].Type == "Vec3" || all[i].Type == "Quat" {
			all[i].Type += "Like"
		}
	}
	return all
}

func results(f *api.Function) []string {
	if f.Returns == "" {
		return nil
	}
	return strings.Split(f.Returns, "; ")
}

func fieldsOf(class *api.Class) []api.Field {
	fields := make([]api.Field, len(class.Fields))
	for i, field := range class.Fields {
		fields[i] = *field
	}
	return fields
}
