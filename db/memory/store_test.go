package memory_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"brickyard/core"
	"brickyard/db/memory"
	"brickyard/db/storetest"
	"brickyard/net/wire"
)

func TestContract(t *testing.T) {
	storetest.Run(t, func(*testing.T) storetest.Store { return memory.New() })
}

func TestDumpHasWhatDeletedCharactersOwnAndWhatIsUsedUp(t *testing.T) {
	store, ctx := memory.New(), t.Context()
	account, err := store.CreateAccount(ctx, core.Account{Name: "family"})
	if err != nil {
		t.Fatal(err)
	}
	blueprint := core.Blueprint{ID: 20, Bricks: 3}
	tower, usedUp := core.Creation{ID: 30, Blueprint: &blueprint}, core.Creation{ID: 31}
	want := memory.Dump{
		Items:      []core.Item{{ID: 40, Owner: 2, Count: 1, Creation: &tower}, {ID: 41, Owner: 2, Count: 7}},
		Models:     []core.Model{{ID: 50, Property: 10}},
		Creations:  []core.Creation{tower, usedUp},
		Blueprints: []core.Blueprint{blueprint},
		Coins:      map[wire.ObjectID]int64{2: 99},
	}
	_, err = store.CreateCharacter(ctx, core.Identity{ID: 2, Account: account, Name: "Ann"}, []core.Row{
		core.Progress{Character: 2, Coins: 99}, core.Property{ID: 10}, core.NewBlueprint{Blueprint: blueprint},
		usedUp, tower, want.Items[1], want.Items[0], want.Models[0],
	})
	if err != nil {
		t.Fatal(err)
	}
	if err := store.DeleteCharacter(ctx, account, 2); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, store.Dump()); diff != "" {
		t.Error(diff)
	}
}
