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
	{"ChangeOptions", "The table form of a `Change`.", api.ChangeFields, true},
	{"CommandOptions", "The options of `command`.", api.CommandFields, true},
	{"Query", "Which properties `world:properties` lists.", api.QueryFields, true},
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
