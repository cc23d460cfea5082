package openapi

import (
	"context"
	"encoding/json"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"brickyard/web/route"
)

type Lent struct {
	ID route.ID `json:"id" doc:"Its own."`
}

type Whole struct{ Inner bool }

type tree struct {
	Lent
	Whole  `json:"whole"`
	Parent *tree            `json:"parent"`
	Count  *uint8           `json:"count"`
	When   *time.Time       `json:"when,omitempty"`
	Named  map[string][]any `json:"named"`
	At     [2]float32       `json:"at"`
	Hidden int              `json:"-"`
}

func wantJSON(t *testing.T, value any, text string) {
	t.Helper()
	var got, want any
	data, _ := json.Marshal(value)
	if json.Unmarshal(data, &got) != nil || json.Unmarshal([]byte(text), &want) != nil {
		t.Fatal("not JSON")
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestASchemaFollowsEncodingJSON(t *testing.T) {
	s := newSchemas()
	s.of(reflect.TypeFor[tree]())
	wantJSON(t, s.named["Tree"], `{"type": "object", "required": ["id", "whole", "parent", "count", "named", "at"], "properties": {
		"id": {"type": "string", "pattern": "^[0-9]+$", "description": "Its own."},
		"whole": {"$ref": "#/components/schemas/Whole"},
		"parent": {"anyOf": [{"$ref": "#/components/schemas/Tree"}, {"type": "null"}]},
		"count": {"type": ["integer", "null"], "minimum": 0},
		"when": {"type": "string", "format": "date-time"},
		"named": {"type": "object", "additionalProperties": {"type": "array", "items": {}}},
		"at": {"type": "array", "items": {"type": "number"}, "minItems": 2, "maxItems": 2}}}`)
}

func TestATypeWithoutAJSONFormIsAnError(t *testing.T) {
	type bad struct{ Done chan int }
	_, err := Describe([]route.Route{route.JSON("GET /api/bad", route.Player, "", func(context.Context, route.Caller, route.None) (bad, error) { return bad{}, nil })})
	if err == nil || !strings.Contains(err.Error(), "chan int") {
		t.Errorf("got %v", err)
	}
}
