package bindings

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// writtenKey is where a file of rules has a key, and what its comments say.
type writtenKey struct {
	line int
	// comments is the lines just above the key, and at the end of its line.
	comments []string
	// shared is the last comment above it, which serves each key of its table down to the next comment or empty line.
	shared []string
}

// luaToken matches as much of Lua as it takes to follow tables that are written out.
var luaToken = regexp.MustCompile(`(?s)(?:--)?\[(?:\[.*?\]|=+\[.*?\]=+)\]|--[^\n]*|\n|` +
	`declare_rules\s*\(\s*["']([^"']*)["']|` +
	`(?:(\w+)|\[\s*["']([^"']*)["']\s*\]|(\[-?\d+\]))\s*==?|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\w+|[{},]`)

// readKeys finds the keys in a source, by their dotted names.
func readKeys(source string) map[string]writtenKey {
	r := keyReader{keys: map[string]writtenKey{}, line: 1}
	for _, match := range luaToken.FindAllStringSubmatch(source, -1) {
		switch token := match[0]; {
		case token == "\n":
			r.endLine()
		case strings.HasPrefix(token, "--"):
			r.comment(token)
		default:
			r.code(token, match[1], cmp.Or(match[2:]...))
		}
		r.line += strings.Count(match[0], "\n")
	}
	return r.keys
}

type keyReader struct {
	keys map[string]writtenKey
	line int

	tables        []string // the names of those that are open
	next          string   // the name that a table would have if it opened now
	above, shared []string
	lineKey       string // the first on this line
	lineDepth     int    // how many tables were open as it began
	lineHasCode   bool
	lineHasText   bool
}

func (r *keyReader) endLine() {
	if r.lineHasCode || !r.lineHasText {
		r.above = nil
	}
	if !r.lineHasText || len(r.tables) != r.lineDepth {
		r.shared = nil
	}
	r.lineKey, r.lineDepth, r.lineHasCode, r.lineHasText = "", len(r.tables), false, false
}

func (r *keyReader) comment(token string) {
	var lines []string
	if token = token[len("--"):]; strings.HasPrefix(token, "[") && strings.HasSuffix(token, "]") {
		token = strings.Trim(token, "[=]")
	}
	for line := range strings.Lines(token) {
		lines = append(lines, strings.TrimSpace(line))
	}
	r.lineHasText = true
	if !r.lineHasCode {
		r.above = append(r.above, lines...)
		r.shared = r.above
	} else if key, ok := r.keys[r.lineKey]; ok {
		key.comments = slices.Concat(key.comments, lines)
		r.keys[r.lineKey] = key
	}
}

func (r *keyReader) code(token, section, key string) {
	r.lineHasCode, r.lineHasText = true, true
	switch depth := len(r.tables); {
	case section != "":
		r.next = section
	case key != "" && depth > 0:
		if r.next = r.tables[depth-1]; r.next != "" && key[0] != '[' {
			r.next += "."
		}
		r.next += key
		found := writtenKey{line: r.line}
		if depth == r.lineDepth { // or else the comments are about the table around it
			found.comments, found.shared = r.above, r.shared
		}
		r.keys[r.next] = found
		r.lineKey, r.above = cmp.Or(r.lineKey, r.next), nil
	case token == "{":
		if r.next == "" && depth > 0 {
			r.next = r.tables[depth-1] + "[]"
		}
		r.tables, r.next = append(r.tables, r.next), ""
	case token == "}" && depth > 0:
		r.tables, r.next = r.tables[:depth-1], ""
	case token == "," && depth > 0:
		r.next = ""
	}
}
