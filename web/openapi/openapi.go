// Package openapi describes the JSON API in OpenAPI 3.1, from the declarations of its routes.
//
// This package is not offered to other programs.
package openapi

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"brickyard/internal/frames"
	"brickyard/web/route"
)

type object = map[string]any

const introduction = `What the console's pages call. Ids are strings, times are RFC 3339, and lists are never null. ` +
	`Later versions may add members to answers. A parameter or a member of a body that a route does not have is refused. ` +
	`A request that changes something is refused if it names a foreign Origin.

House plans travel over a WebSocket at ` + frames.Path + `, which docs/socket.md describes.`

var securitySchemes = object{
	"session": object{
		"type": "apiKey", "in": "cookie", "name": "brickyard_session",
		"description": "Set by POST /api/session. If the address has a port, the name ends in it, as in brickyard_session_8080.",
	},
	"setup": object{"type": "http", "scheme": "bearer", "description": "The token of the one-time link, until there is an operator."},
}

var accesses = map[route.Access]struct {
	name, who string
	schemes   []string
}{
	route.Anyone:   {"anyone", "Needs no login.", nil},
	route.Viewer:   {"viewer", "For any account, or the holder of the one-time link.", []string{"session", "setup"}},
	route.Player:   {"player", "For any account.", []string{"session"}},
	route.Operator: {"operator", "For operators.", []string{"session"}},
}

// Describe gives the document as indented JSON. It fails if a route has a type whose JSON form cannot be told from the type.
func Describe(routes []route.Route) ([]byte, error) {
	all := newSchemas()
	paths := map[string]object{}
	for _, r := range routes {
		path := strings.ReplaceAll(r.Path, "...}", "}")
		if paths[path] == nil {
			paths[path] = object{}
		}
		paths[path][strings.ToLower(r.Method)] = all.operation(r)
	}
	failure := object{"description": describeCodes(), "content": object{"application/json": object{"schema": all.of(reflect.TypeFor[route.Error]())}}}
	data, err := json.MarshalIndent(object{
		"openapi":    "3.1.0",
		"info":       object{"title": "Brickyard", "version": "1", "description": introduction},
		"paths":      paths,
		"components": object{"schemas": all.named, "securitySchemes": securitySchemes, "responses": object{"Failure": failure}},
	}, "", "  ")
	return append(data, '\n'), errors.Join(append(all.problems, err)...)
}

func describeCodes() string {
	var codes []string
	for _, code := range slices.Sorted(maps.Keys(route.Statuses)) {
		codes = append(codes, fmt.Sprintf("%s (%d)", code, route.Statuses[code]))
	}
	return "A failure. Its code goes with the status: " + strings.Join(codes, ", ") + ". What a caller may not see is not_found."
}

var word = regexp.MustCompile(`[a-z0-9]+`)

func (s *schemas) operation(r route.Route) object {
	access := accesses[r.Access]
	security := []object{}
	for _, scheme := range access.schemes {
		security = append(security, object{scheme: []string{}})
	}
	words := word.FindAllString(strings.ToLower(strings.TrimPrefix(r.Path, "/api")), -1)
	summary, more, _ := strings.Cut(r.Summary, ". ")
	operation := object{
		"operationId": strings.ToLower(r.Method) + "_" + strings.Join(words, "_"), "tags": words[:min(1, len(words))],
		"summary": strings.TrimSuffix(summary, "."), "description": strings.TrimSpace(access.who + " " + more),
		"x-access": access.name, "security": security,
		"responses": object{"200": s.answer(r.Out), "default": object{"$ref": "#/components/responses/Failure"}},
	}
	if parameters := s.parameters(r.In); parameters != nil {
		operation["parameters"] = parameters
	}
	if body := s.body(r.In); body != nil {
		operation["requestBody"] = body
	}
	return operation
}

func (s *schemas) answer(out reflect.Type) object {
	if out == reflect.TypeFor[route.File]() {
		return object{"description": "A file, whose Content-Type says what kind.", "content": object{"*/*": object{}}}
	}
	return object{"description": "Done.", "content": object{"application/json": object{"schema": s.of(out)}}}
}

func (s *schemas) parameters(in reflect.Type) (parameters []object) {
	for _, field := range reflect.VisibleFields(in) {
		for _, place := range []string{"path", "query"} {
			name, ok := field.Tag.Lookup(place)
			if !ok {
				continue
			}
			parameter := documented(object{"name": name, "in": place, "schema": s.of(pointedAt(field.Type))}, field)
			if place == "path" {
				parameter["required"] = true
			}
			if field.Type.Kind() == reflect.Slice {
				parameter["explode"] = false
			}
			parameters = append(parameters, parameter)
		}
	}
	return parameters
}

// body requires no member, since an absent one is read as zero.
func (s *schemas) body(in reflect.Type) object {
	members := object{}
	for _, field := range reflect.VisibleFields(in) {
		if limit, ok := field.Tag.Lookup("body"); ok {
			return object{
				"description": strings.TrimSpace(field.Tag.Get("doc") + " The whole body is the file, of " + limit + " bytes at most."),
				"required":    true, "content": object{"application/octet-stream": object{}},
			}
		}
		if route.IsMember(field) {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			members[name] = documented(s.of(field.Type), field)
		}
	}
	if len(members) == 0 {
		return nil
	}
	schema := object{"type": "object", "properties": members, "additionalProperties": false}
	return object{"required": true, "content": object{"application/json": object{"schema": schema}}}
}
