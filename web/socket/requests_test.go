package socket

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"

	"brickyard/client"
	"brickyard/core"
	"brickyard/net/wire"
)

func TestARequestReachesThePropertyThatItNames(t *testing.T) {
	r := newRig(t, Limits{})
	ann := r.as("Ann")
	r.as("Bob")
	r.zones.answerBy(func(e errand) {
		e.done(core.Reply{Answer: &wire.House{Owner: e.where.String()}, Lines: []string{"Hello."}})
	})
	for want, address := range map[string]wire.PlanRequest{"1150/1": {}, "1151/1": {Map: 1151}, "1150/2": {Owner: "bOB"}} {
		equal(t, "reply", must(ann.Request(r.ctx, &wire.GetHouse{PlanRequest: address})), client.Reply{Answer: &wire.House{
			Owner: want, CoBuilders: []string{}, Materials: []wire.Material{}, Waiting: []wire.ItemCount{}, Crate: []wire.ItemCount{}, Chest: []wire.ItemCount{},
		}, Lines: []string{"Hello."}})
	}
	_, err := ann.Request(r.ctx, &wire.GetHouse{PlanRequest: wire.PlanRequest{Owner: "Cy"}})
	refusal, _ := errors.AsType[*client.RefusedError](err)
	equal(t, "refusal", refusal, &client.RefusedError{Request: "GetHouse", Text: `Nobody is named "Cy".`, Field: "owner"})
}

func TestGoroutinesThatShareASocketGetTheirOwnAnswers(t *testing.T) {
	r := newRig(t, Limits{})
	ann := r.as("Ann")
	r.zones.answerBy(func(e errand) {
		go e.done(core.Reply{Answer: &wire.PlanDraft{Revision: e.request.(*wire.SaveDraft).Revision}})
	})
	var asking sync.WaitGroup
	for i := range int32(20) {
		asking.Go(func() {
			equal(t, "revision", must(client.Ask[*wire.PlanDraft](r.ctx, ann, &wire.SaveDraft{Revision: i})).Revision, i)
		})
	}
	asking.Wait()
}

func TestABadFrameNamesItsFieldAndTheSocketGoesOn(t *testing.T) {
	c := newRig(t, Limits{}).rawAnn()
	for _, bad := range []struct{ frame, id, field, text string }{
		{``, "", "", "not JSON"},
		{`{"id":1,"name":`, "1", "", "not JSON"},
		{`[1]`, "", "", "Want an object"},
		{`null`, "", "id", "needs an id"},
		{`{"id":{},"name":"GetHouse"}`, "", "id", "needs an id"},
		{`{"id":"` + strings.Repeat("x", maxID) + `","name":"GetHouse"}`, "", "id", "64 bytes"},
		{`{"name":"GetHouse","feilds":{},"id":"a"}`, `"a"`, "feilds", `"fields"`},
		{`{"id":1,"name":7}`, "1", "name", "want a string"},
		{`{"id":1,"name":"GetHuose"}`, "1", "name", `"GetHouse"`},
		{`{"id":1,"name":"House"}`, "1", "name", "No request"},
		{`{"id":1,"name":"BBBSaveRequest"}`, "1", "name", "No request"},
		{`{"id":1,"name":"GetHouse","fields":[]}`, "1", "fields", "an object"},
		{`{"id":1,"name":"GetHouse","fields":{"onwer":""}}`, "1", "fields.onwer", `"owner"`},
		{`{"id":1,"name":"GetHouse","fields":{"map":70000}}`, "1", "fields.map", "65535"},
		{`{"id":1,"name":"Deliver","fields":{"items":[{},{"count":1.5}]}}`, "1", "fields.items[1].count", "whole number"},
		{`{"id":1,"name":"Login","fields":{"password":1234}}`, "1", "fields.password", "want a string"},
	} {
		c.write(bad.frame)
		fault := c.expectFault(bad.id, "Error", "bad_frame")
		equal(t, "field of "+bad.frame, fault.Field, bad.field)
		contains(t, fault.Text, bad.text)
	}
	c.write(`{"id":12345678901234567890,"name":"GetHouse"}`)
	c.expect("12345678901234567890", "House")
}

func TestOnlyAPlanMakesAFrameLarge(t *testing.T) {
	r := newRig(t, Limits{})
	ann := r.as("Ann")
	text := func(size int) wire.Document { return wire.Document(`"` + strings.Repeat("x", size) + `"`) }
	_, err := ann.Request(r.ctx, &wire.SaveDraft{Plan: text(planFrame)})
	wantCode(t, err, "too_large", fmt.Sprint(planFrame))
	_, err = ann.Request(r.ctx, &wire.GetTemplate{Kind: string(text(smallFrame))})
	wantCode(t, err, "too_large", fmt.Sprint(smallFrame))
	must(ann.Request(r.ctx, &wire.SaveDraft{Plan: text(2 * smallFrame)}))
}

func TestASocketHearsOfWhatItWasToldAbout(t *testing.T) {
	r := newRig(t, Limits{Watched: 2})
	c := r.rawAnn()
	ask := func(name string, onMap int, answer string) {
		t.Helper()
		c.write(fmt.Sprintf(`{"id":1,"name":%q,"fields":{"map":%d}}`, name, onMap))
		c.expect("1", answer)
	}
	hearsOnly := func(onMap uint16) {
		t.Helper()
		for changed := range uint16(5) {
			r.zones.change(changed)
		}
		equal(t, "news", c.read(), fmt.Sprintf(`{"name":"HouseChanged","fields":{"owner":"Ann","map":%d}}`, onMap))
		c.write(`{"id":2}`)
		c.expect("2", "Error")
	}
	for _, onMap := range []int{1, 2, 1, 3} { // so 2 is forgotten
		ask("GetHouse", onMap, "House")
	}
	r.zones.answerBy(func(e errand) { e.done(core.Reply{Answer: &wire.PlanRefused{}}) })
	ask("GetDraft", 4, "PlanRefused") // which gives no watch
	ask("Deliver", 1, "PlanRefused")  // which takes none away
	ask("GetHouse", 3, "PlanRefused") // which does: the property has been closed
	hearsOnly(1)
	equal(t, "watches", r.zones.watching(), 1)
}

func TestAChangeThatOvertakesTheFirstAnswerIsNotMissed(t *testing.T) {
	r := newRig(t, Limits{})
	ann := r.as("Ann")
	r.zones.answerBy(func(e errand) {
		r.zones.change(e.where.Map)
		e.grant()
	})
	must(ann.Request(r.ctx, &wire.GetHouse{}))
	equal(t, "change", must(ann.NextChange(r.ctx)), &wire.HouseChanged{Owner: "Ann", Map: 1150})
}

func FuzzReadRequest(f *testing.F) {
	f.Add([]byte(`{"id":1,"name":"Deliver","fields":{"items":[{"lot":31,"count":2}]}}`))
	f.Add([]byte(`{"id":"a","name":"SaveDraft","fields":{"plan":{"w":[1e999]}}}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		frame, problem := readFrame(data)
		if problem == nil {
			_, problem = readRequest(frame, len(data))
		}
		if problem != nil {
			if problem.ID = findID(data); len(problem.Bytes()) == 0 {
				t.Errorf("%q has an answer that is not JSON", data)
			}
		}
	})
}
