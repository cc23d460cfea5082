package wire

import (
	"encoding/json"
	"reflect"
)

// PlanRequest is the part that all plan requests share: which property they are about.
// The game client has no ids for plan messages, so they have no bytes and travel only as JSON.
type PlanRequest struct {
	Owner string `wire:"owner"` // a character's name; empty for the sender's own property
	Map   uint16 `wire:"map"`   // 0 for the sender's home map
}

func (*PlanRequest) message() {}

// Address reaches the property of a plan request whose type is not known.
func (m *PlanRequest) Address() *PlanRequest { return m }

// PlanAnswer marks a struct as something that a server sends about plans. It holds nothing.
type PlanAnswer struct{}

func (*PlanAnswer) message() {}

// Document is JSON text, such as a house plan. In a message's JSON it stands as it is, not as a string; empty is null.
type Document string

func (d Document) shown() any {
	switch {
	case d == "":
		return nil
	case json.Valid([]byte(d)):
		return json.RawMessage(d)
	}
	return string(d)
}

func (d *Document) fill(given any) error {
	if given == nil {
		return nil
	}
	text, err := json.Marshal(given)
	*d = Document(text)
	return err
}

// planRequest declares a request, and the message that answers it unless it is refused.
func planRequest[T, Answer any]() *Type {
	return register[T](&Type{Kind: KindPlan, From: FromClient, answer: reflect.TypeFor[*Answer]()})
}

func planAnswer[T any]() *Type { return register[T](&Type{Kind: KindPlan, From: FromServer}) }

// Answer is the type of message that answers a plan request, unless that is refused. For other types it is nil.
func (t *Type) Answer() *Type { return typesByGo[t.answer] }

// PlanRefused answers any plan request that changed nothing.
type PlanRefused struct {
	PlanAnswer
	Text  string `wire:"text"`
	Field string `wire:"field"` // the part of a plan that is at fault, such as "storeys[0].edges[3].set"
}

var _ = planAnswer[PlanRefused]()

// HouseChanged comes unasked when a property's draft, project, house, price, co-builders, crate or chest has changed.
type HouseChanged struct {
	PlanAnswer
	Owner string `wire:"owner"`
	Map   uint16 `wire:"map"`
}

var _ = planAnswer[HouseChanged]()

// ItemCount is so many of one LOT.
type ItemCount struct {
	LOT   LOT    `wire:"lot"`
	Name  string `wire:"name"` // in answers only
	Count int32  `wire:"count"`
}
