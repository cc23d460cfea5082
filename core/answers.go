package core

import (
	"fmt"
	"math"
	"reflect"

	"brickyard/core/catalog"
	"brickyard/net/wire"
)

// debt is the answer that a client waits for after a request, and what it gets if the request fails.
type debt struct {
	answer reflect.Type
	// failure gives the messages that release the client, or none if this request is not waited on.
	failure func(tx *Tx, request wire.Message) []wire.Message
}

var debts = map[reflect.Type]debt{}

// owes declares that a Request is answered by an Answer.
func owes[Request, Answer wire.Message](failure func(*Tx, Request) []wire.Message) {
	debts[reflect.TypeFor[Request]()] = debt{
		answer:  reflect.TypeFor[Answer](),
		failure: func(tx *Tx, request wire.Message) []wire.Message { return failure(tx, request.(Request)) },
	}
}

// AnswerTo is the type of message that a request must be answered with, or nil.
func AnswerTo(request *wire.Type) *wire.Type {
	debt, ok := debts[reflect.TypeOf(request.New())]
	if !ok {
		return request.Answer()
	}
	return wire.TypeOf(reflect.New(debt.answer.Elem()).Interface().(wire.Message))
}

func messages(list ...wire.Message) []wire.Message { return list }

func on(subject wire.ObjectID) wire.GameMessage { return wire.GameMessage{Subject: subject} }

const (
	modelPlaced     = 14
	rentalNotReady  = 8
	vaultMoveFailed = 1
)

func failedSave(m *wire.BBBSaveRequest) wire.Message {
	return &wire.BlueprintSaveResponse{LocalID: m.LocalID, Reason: wire.SavePlacementFailed}
}

func init() {
	owes[*wire.BBBSaveRequest, *wire.BlueprintSaveResponse](func(_ *Tx, m *wire.BBBSaveRequest) []wire.Message {
		return messages(failedSave(m))
	})
	owes[*wire.BBBLoadItemRequest, *wire.BlueprintLoadItemResponse](func(_ *Tx, m *wire.BBBLoadItemRequest) []wire.Message {
		return messages(&wire.BlueprintLoadItemResponse{ItemID: m.ItemID})
	})
	owes[*wire.UnUseBBBModel, *wire.BlueprintSaveResponse](func(_ *Tx, m *wire.UnUseBBBModel) []wire.Message {
		if !m.HasWorldTransform {
			return nil
		}
		return messages(&wire.BlueprintSaveResponse{Reason: wire.SavePlacementFailed})
	})

	// No failure code is known for a placement: 0 is neither "placed" nor "removed".
	owes[*wire.UpdateModelFromClient, *wire.PlaceModelResponse](func(*Tx, *wire.UpdateModelFromClient) []wire.Message {
		return messages(wire.New[wire.PlaceModelResponse]())
	})
	// A client that is picking up lets go when it hears that no item came of it and the model stands.
	owes[*wire.DeleteModelFromClient, *wire.PlaceModelResponse](func(tx *Tx, _ *wire.DeleteModelFromClient) []wire.Message {
		return messages(&wire.HandleUGCEquipPostDeleteBasedOnEditMode{}, &wire.PlaceModelResponse{
			Position: tx.actor.frame.Position, PropertyPlaqueID: tx.zone.FixtureID(catalog.Plaque),
			Response: modelPlaced, Rotation: wire.Identity,
		})
	})
	owes[*wire.PropertyContentsFromClient, *wire.GetModelsOnProperty](func(tx *Tx, _ *wire.PropertyContentsFromClient) []wire.Message {
		return messages(&wire.GetModelsOnProperty{Models: tx.zone.ModelList()})
	})
	owes[*wire.SetBuildMode, *wire.SetBuildModeConfirmed](func(tx *Tx, m *wire.SetBuildMode) []wire.Message {
		return messages(&wire.SetBuildModeConfirmed{
			GameMessage: on(m.Subject), WarnVisitors: true, ModeValue: m.ModeValue,
			PlayerID: tx.actor.ID, StartPosition: tx.actor.frame.Position,
		})
	})
	owes[*wire.FetchModelMetadataRequest, *wire.FetchModelMetadataResponse](func(_ *Tx, m *wire.FetchModelMetadataRequest) []wire.Message {
		return messages(&wire.FetchModelMetadataResponse{
			GameMessage: on(m.Subject), UGID: m.UGID, ObjectID: m.ObjectID, RequestorID: m.RequestorID, Context: m.Context,
		})
	})

	owes[*wire.QueryPropertyData, *wire.DownloadPropertyData](func(tx *Tx, m *wire.QueryPropertyData) []wire.Message {
		property := tx.zone.property
		return messages(&wire.DownloadPropertyData{
			GameMessage: on(m.Subject), PropertyID: property.ID, MapID: property.Key.Map, CloneID: property.Key.Clone,
			Name: property.Name, OwnerName: property.OwnerName, OwnerID: property.Owner,
		})
	})
	owes[*wire.BuyFromVendor, *wire.PropertyRentalResponse](func(_ *Tx, m *wire.BuyFromVendor) []wire.Message {
		return messages(&wire.PropertyRentalResponse{GameMessage: on(m.Subject), Code: rentalNotReady})
	})
	owes[*wire.PropertyEntranceSync, *wire.PropertySelectQuery](func(tx *Tx, m *wire.PropertyEntranceSync) []wire.Message {
		return messages(&wire.PropertySelectQuery{GameMessage: on(m.Subject), MyCloneID: int32(min(tx.actor.Clone, math.MaxInt32))})
	})
	owes[*wire.GetHotPropertyData, *wire.NewsSendHotPropertiesInfoToClient](func(_ *Tx, m *wire.GetHotPropertyData) []wire.Message {
		return messages(&wire.NewsSendHotPropertiesInfoToClient{GameMessage: on(m.Subject)})
	})

	owes[*wire.ModularBuildFinish, *wire.FinishArrangingWithItem](func(*Tx, *wire.ModularBuildFinish) []wire.Message {
		nothing := &wire.FinishArrangingWithItem{NewSourceLOT: wire.NoLOT, NewTargetLOT: wire.NoLOT, OldItemLOT: wire.NoLOT}
		return messages(nothing, &wire.ModularBuildEnd{})
	})
	owes[*wire.ModuleAssemblyQueryData, *wire.ModuleAssemblyDBDataForClient](func(_ *Tx, m *wire.ModuleAssemblyQueryData) []wire.Message {
		return messages(&wire.ModuleAssemblyDBDataForClient{GameMessage: on(m.Subject)})
	})
	owes[*wire.RequestMoveItemBetweenInventoryTypes, *wire.ResponseMoveItemBetweenInventoryTypes](
		func(_ *Tx, m *wire.RequestMoveItemBetweenInventoryTypes) []wire.Message {
			return messages(&wire.ResponseMoveItemBetweenInventoryTypes{ToBag: m.ToBag, FromBag: m.FromBag, Response: vaultMoveFailed})
		})
}

func (tx *Tx) debt() (debt, bool) {
	if tx.request == nil {
		return debt{}, false
	}
	owed, ok := debts[reflect.TypeOf(tx.request.Message)]
	return owed, ok
}

// checkAnswered fails a handler that left its client waiting.
func (tx *Tx) checkAnswered() error {
	if e := tx.errandOf(tx.actor); e != nil {
		return tx.checkErrandIsAnswered(e)
	}
	owed, ok := tx.debt()
	if !ok {
		return nil
	}
	for _, d := range tx.outbox {
		if reflect.TypeOf(d.message) == owed.answer && d.to == tx.actor {
			return tx.checkSaveAnswer(d.message)
		}
	}
	if len(owed.failure(tx, tx.request.Message)) == 0 {
		return nil
	}
	return fmt.Errorf("the client waits for a %s after %s, and no script sent one", owed.answer.Elem().Name(), tx.action)
}

// checkSaveAnswer guards the one answer that makes a client throw its build away.
func (tx *Tx) checkSaveAnswer(answer wire.Message) error {
	save, ok := tx.request.Message.(*wire.BBBSaveRequest)
	if !ok {
		return nil
	}
	switch response := answer.(*wire.BlueprintSaveResponse); {
	case response.LocalID != save.LocalID:
		return fmt.Errorf("the client waits for localID %d, and the answer has %d", save.LocalID, response.LocalID)
	case response.Reason == wire.SaveOK && !tx.hasCreated(tx.request.Build):
		return fmt.Errorf("reason 0 makes the client clear its build, and no script kept it; call player:create(msg.build)")
	case response.Reason != wire.SaveOK && tx.hasCreated(tx.request.Build):
		return fmt.Errorf("reason %d leaves the build with the client, and its models were made too; use refuse()", response.Reason)
	}
	return nil
}

func (tx *Tx) sendFailureAnswer(amend func(wire.Message)) {
	owed, ok := tx.debt()
	if !ok {
		return
	}
	for _, message := range owed.failure(tx, tx.request.Message) {
		if amend != nil && reflect.TypeOf(message) == owed.answer {
			amend(message)
		}
		if save, ok := message.(*wire.BlueprintSaveResponse); ok && save.Reason == wire.SaveOK {
			save.Reason = wire.SavePlacementFailed // a failure must never make the client clear its build
		}
		if err := tx.Send(tx.actor, message); err != nil {
			tx.zone.world.failures.report(tx, err)
		}
	}
}
