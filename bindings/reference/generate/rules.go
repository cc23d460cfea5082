package main

import (
	"errors"
	"regexp"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// rule is a default rule, or a table of them.
type rule struct {
	name, doc string
	kind      string  // of a plain value
	element   *rule   // of a list, or of a table that takes new keys
	keyKind   string  // of a table that takes new keys
	members   []*rule // of any other table
}

// readRules runs defaults.lua for its values, and reads its lines for their comments.
func readRules(source string) ([]*rule, error) {
	L := lua.NewState(lua.Options{SkipOpenLibs: true})
	defer L.Close()
	reader := ruleReader{docs: ruleDocs(source), open: map[*lua.LTable]bool{}}
	L.SetGlobal("entries", L.NewFunction(func(L *lua.LState) int {
		reader.open[L.CheckTable(1)] = true
		return 1
	}))
	if err := L.DoString(source); err != nil {
		return nil, err
	}
	if L.Get(-1).Type() != lua.LTTable {
		return nil, errors.New("it returns no table")
	}
	return reader.read("", "", L.Get(-1)).members, nil
}

type ruleReader struct {
	docs map[string]string
	open map[*lua.LTable]bool
}

func (r ruleReader) read(path, name string, value lua.LValue) *rule {
	read := &rule{name: name, doc: r.docs[path]}
	table, isTable := value.(*lua.LTable)
	if !isTable {
		read.kind = value.Type().String()
		return read
	}
	switch key, first := table.Next(lua.LNil); {
	case key == lua.LNil:
		read.kind = "table"
	case r.open[table]:
		read.keyKind, read.element = key.Type().String(), r.read(path+".entry", "entry", first)
	case key == lua.LNumber(1):
		read.element = r.read(path+".entry", "entry", first)
	default:
		for ; key != lua.LNil; key, first = table.Next(key) { // in the order written
			read.members = append(read.members, r.read(path+"."+key.String(), key.String(), first))
		}
	}
	return read
}

var (
	ruleLine   = regexp.MustCompile(`^\s*(\w+) =`)
	opensTable = regexp.MustCompile(`^[^-]*\{\s*(--.*)?$`)
	endsTable  = regexp.MustCompile(`^\s*\}`)
)

// ruleDocs gives the comments by dotted name, such as ".bbb.max_bricks". A comment serves each rule down to the next one.
func ruleDocs(source string) map[string]string {
	docs := map[string]string{}
	var path []string
	var comment string
	var inComment bool
	for line := range strings.Lines(source) {
		line = strings.TrimSpace(line)
		words, isComment := strings.CutPrefix(line, "--")
		if isComment && !inComment {
			comment = ""
		}
		if inComment = isComment; isComment {
			comment = sentences(comment, words)
			continue
		}
		name := ""
		if match := ruleLine.FindStringSubmatch(line); match != nil {
			name = match[1]
			docs[strings.Join(path, ".")+"."+name] = comment
		}
		if opensTable.MatchString(line) {
			path, comment = append(path, name), ""
		} else if endsTable.MatchString(line) {
			path, comment = path[:len(path)-1], ""
		}
	}
	return docs
}

func ruleAnnotations(sections []*rule) string {
	a := newAnnotations("rules")
	all := &rule{members: sections}
	all.doc = "The default rules with the changes in `rules.lua`."
	a.rule("Rules", all, false) // open to any section, it would be open to any key inside one
	all.doc = "What `rules.lua` returns."
	a.rule("RuleChanges", all, true)
	a.field("[string]", "table", "A section that a mod declares.")
	a.linef("\n---@type Rules\nlocal rules\nreturn rules")
	return a.String()
}

// rule gives a rule's type, and first declares the classes that it needs. Its own class is the last.
func (a *annotations) rule(class string, r *rule, asChanges bool) string {
	switch {
	case r.kind != "":
		return r.kind
	case r.element != nil:
		element := a.rule(class, r.element, asChanges)
		if r.keyKind == "" {
			return element + "[]"
		} else if asChanges {
			element += "|false"
		}
		return "table<" + r.keyKind + ", " + element + ">"
	}
	kinds := make([]string, len(r.members))
	for i, member := range r.members {
		kinds[i] = a.rule(class+"."+member.name, member, asChanges)
	}
	a.class(class, r.doc)
	for i, member := range r.members {
		if asChanges {
			a.field(member.name+"?", kinds[i], member.doc)
		} else {
			a.field(member.name, kinds[i], member.doc)
		}
	}
	if isSection := strings.Contains(class, "."); asChanges && isSection {
		a.closed()
	}
	return class
}

// starterRules is defaults.lua with each rule made a comment. The tables around them stay, and are empty,
// so that one line can be uncommented alone.
func starterRules(defaults string) string {
	var t text
	t.linef("-- Your changes to the rules. Each is shown with its default: take away the \"--\" before one, and change it.")
	t.linef("-- Save this file and a running server uses it. A list here replaces the default list.")
	t.linef("\n---@type RuleChanges\nreturn {")
	_, body, _ := strings.Cut(defaults, "\nreturn {\n")
	for line := range strings.SplitSeq(strings.TrimRight(body, "\n"), "\n") {
		code := strings.TrimLeft(line, " ")
		switch {
		case opensTable.MatchString(line):
			t.linef("%s", strings.Replace(line, "entries {", "{", 1))
		case code == "" || strings.HasPrefix(code, "--") || endsTable.MatchString(line):
			t.linef("%s", line)
		default:
			t.linef("%s-- %s", strings.TrimSuffix(line, code), strings.ReplaceAll(code, "entries {", "{"))
		}
	}
	return t.String()
}
