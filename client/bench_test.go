package client_test

import (
	"testing"

	"brickyard/client"
	"brickyard/net/wire"
	"brickyard/net/wire/replica"
)

// BenchmarkViewOfAPlacement has a view take in a model's arrival and its removal.
func BenchmarkViewOfAPlacement(b *testing.B) {
	var packets [][]byte
	for _, message := range []wire.Message{
		replica.Model{NetworkID: 9, ID: wire.IDBitsSpawned + 1, ModelID: wire.IDBitStored + 1, LOT: 12504}.Construction(),
		&wire.HandleUGCEquipPreCreateBasedOnEditMode{ModelID: wire.IDBitStored + 1},
		&wire.PlaceModelResponse{Response: 14, Rotation: wire.Identity},
		&wire.GetModelsOnProperty{Models: make([]wire.ModelOnProperty, 10)},
		&wire.Destruction{NetworkID: 9},
	} {
		packet, err := wire.Encode(message)
		if err != nil {
			b.Fatal(err)
		}
		packets = append(packets, packet)
	}
	view := client.NewView()
	b.ReportAllocs()
	for b.Loop() {
		for _, packet := range packets {
			if _, err := view.Receive(packet); err != nil {
				b.Fatal(err)
			}
		}
	}
}
