package wire

import (
	"strings"
	"testing"
)

func TestAPlanStandsInItsMessageAsJSON(t *testing.T) {
	m, err := FromJSON([]byte(`{"name": "SaveDraft", "fields": {"owner": "Ann", "revision": 3, "plan": {"w": 16, "big": 12345678901234567890}}}`))
	if err != nil {
		t.Fatal(err)
	}
	want := SaveDraft{PlanRequest: PlanRequest{Owner: "Ann"}, Plan: `{"big":12345678901234567890,"w":16}`, Revision: 3}
	if got := *m.(*SaveDraft); got != want {
		t.Errorf("got %+v", got)
	}
	text, err := ToJSON(m)
	if compact := strings.Join(strings.Fields(string(text)), ""); err != nil || !strings.Contains(compact, `"owner":"Ann","map":0,"plan":{"big"`) {
		t.Errorf("got %s and %v", text, err)
	}
}

func TestPlanMessagesHaveAnswersAndNoBytes(t *testing.T) {
	for _, typ := range Types() {
		isRequest := typ.Kind == KindPlan && typ.From == FromClient
		if answer := typ.Answer(); (answer != nil) != isRequest || (isRequest && answer.From != FromServer) {
			t.Errorf("%s is answered by %v", typ.Name, answer)
		}
		if typ.Kind != KindPlan {
			continue
		}
		text, _ := ToJSON(typ.New())
		if again, err := FromJSON(text); err != nil || TypeOf(again) != typ {
			t.Errorf("%s reads back as %T, with %v", typ.Name, again, err)
		}
		if _, err := Encode(typ.New()); err == nil || !strings.Contains(err.Error(), "only a JSON form") {
			t.Errorf("encoding %s: %v", typ.Name, err)
		}
	}
}
