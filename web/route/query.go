package route

import (
	"cmp"
	"maps"
	"net/url"
	"reflect"
	"slices"
	"strings"

	"brickyard/internal/suggest"
)

// longestName is how much of an unknown parameter's name is looked at and repeated.
const longestName = 80

// readQuery refuses whatever the route would not heed, since the answer would then be to another question.
func readQuery(raw string, fields []reflect.StructField) (url.Values, error) {
	if raw == "" {
		return nil, nil
	}
	query, err := url.ParseQuery(raw)
	if err != nil {
		return nil, Errorf(BadRequest, "The parameters cannot be read: %v.", err)
	}
	var known []string
	for _, field := range fields {
		if name, ok := field.Tag.Lookup("query"); ok {
			known = append(known, name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(query)) {
		if !slices.Contains(known, name) {
			return nil, unknownParameter(name[:min(len(name), longestName)], known)
		}
		if len(query[name]) > 1 {
			return nil, Errorf(BadRequest, "The parameter %s is given more than once. A list goes in one, with commas.", name)
		}
	}
	return query, nil
}

func unknownParameter(name string, known []string) error {
	if len(known) == 0 {
		return Errorf(BadRequest, "There is no parameter %q. This route takes none.", name)
	}
	ending := cmp.Or(suggest.Hint(name, known), ".")
	return Errorf(BadRequest, "There is no parameter %q%s This route takes %s.", name, ending, strings.Join(known, ", "))
}
