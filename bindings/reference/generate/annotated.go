package main

import (
	"regexp"
	"slices"
	"strings"

	"brickyard/bindings/api"
)

// annotated is the public part of a Lua file, read from its annotations.
type annotated struct {
	classes []*api.Class
	aliases []alias
}

var (
	functionLine = regexp.MustCompile(`^function (\w+)[.:](\w+)\(`)
	classLine    = regexp.MustCompile(`^---@class (\w+)`)
)

func readAnnotated(source string) annotated {
	var file annotated
	var pending api.Function
	var class *api.Class
	for line := range strings.SplitSeq(source, "\n") {
		tag, rest, _ := strings.Cut(line, " ")
		name, typed, _ := strings.Cut(rest, " ")
		switch tag {
		case "---@class":
			class = file.class(classLine.FindStringSubmatch(line)[1], pending.Doc)
		case "---@field":
			if kind, doc := cutType(typed); name != "package" && name != "private" {
				class.Fields = append(class.Fields, &api.Field{Name: name, Type: kind, Doc: doc})
			}
		case "---@alias":
			file.aliases = append(file.aliases, alias{name, typed, pending.Doc})
		case "---@param":
			kind, doc := cutType(typed)
			pending.Params = joined(pending.Params, name+": "+kind)
			if doc != "" {
				pending.Doc = sentences(pending.Doc, "`"+strings.TrimSuffix(name, "?")+"`:", doc)
			}
		case "---@return":
			pending.Returns = joined(pending.Returns, rest)
		default:
			if doc, isDoc := strings.CutPrefix(line, "---"); isDoc && !strings.HasPrefix(doc, "@") {
				pending.Doc = sentences(pending.Doc, doc)
			} else if !isDoc {
				file.addFunction(line, pending)
				pending = api.Function{}
			}
		}
	}
	return file
}

// class starts a class, or goes on with one that was declared earlier.
func (file *annotated) class(name, doc string) *api.Class {
	if i := slices.IndexFunc(file.classes, func(c *api.Class) bool { return c.Name == name }); i >= 0 {
		return file.classes[i]
	}
	class := &api.Class{Name: name, Doc: doc}
	file.classes = append(file.classes, class)
	return class
}

func (file *annotated) addFunction(line string, f api.Function) {
	match := functionLine.FindStringSubmatch(line)
	if match == nil {
		return
	}
	if i := slices.IndexFunc(file.classes, func(c *api.Class) bool { return c.Name == match[1] }); i >= 0 {
		f.Name = match[2]
		file.classes[i].Methods = append(file.classes[i].Methods, &f)
	}
}

func joined(list, entry string) string { return strings.TrimPrefix(list+"; "+entry, "; ") }

// cutType parts a type from the words after it, at the first space outside brackets.
func cutType(typed string) (kind, doc string) {
	depth := 0
	for i, char := range typed {
		switch {
		case strings.ContainsRune("({<", char):
			depth++
		case strings.ContainsRune(")}>", char):
			depth--
		case char == ' ' && depth == 0 && !strings.HasSuffix(typed[:i], ":"):
			return typed[:i], typed[i+1:]
		}
	}
	return typed, ""
}
