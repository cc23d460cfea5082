package db

import (
	"errors"
	"testing"
	"time"

	"brickyard/core"
	"brickyard/net/wire"
)

func importStep(t *testing.T, config Config, body func(*Importer) error) error {
	t.Helper()
	im, err := OpenImporter(t.Context(), config.Dir, config.URL, "old.sqlite", false)
	check(t, err)
	defer func() { check(t, im.Close()) }()
	return im.Step(t.Context(), func() error { return body(im) })
}

func TestAnImportStepWithABadRowStoresNothing(t *testing.T) {
	onBackupKinds(t, func(t *testing.T, config Config) {
		err := importStep(t, config, func(im *Importer) error {
			im.Remember(ImportedAccount, "mark", im.AddAccount(core.Account{Name: "ann"}))
			im.Add(core.Item{ID: im.NewID(), Owner: 404, Count: 1})
			return nil
		})
		same(t, "rejected", errors.Is(err, core.ErrRejected), true)
		rows := everyRow(t, config)
		same(t, "rows", len(rows["accounts"])+len(rows["imported"]), 0)
	})
}

func TestPruningAndTheAuditCoverImports(t *testing.T) {
	onBackupKinds(t, func(t *testing.T, config Config) {
		store := open(t, config)
		const item, standing, past, gone, behavior = 10, 11, 12, 13, 14
		settle(t, store, core.Item{ID: item, Owner: ann, LOT: 7965, Count: 1}, core.Model{ID: standing, Property: yard},
			core.Version{Property: yard, Number: 1, At: time.Now()}, core.PastModel{Model: core.Model{ID: past, Property: yard}, Until: 1})
		check(t, importStep(t, config, func(im *Importer) error {
			im.AddBehavior(behavior, ann, nil)
			im.Remember(ImportedBehavior, "mark", behavior)
			im.Remember(ImportedCharacter, "mark", 404)
			for _, object := range []wire.ObjectID{item, standing, past, gone} {
				im.AttachBehavior(object, 0, behavior)
			}
			return nil
		}))

		pruned, err := store.Prune(t.Context(), time.Now().Add(-time.Hour))
		check(t, err)
		same(t, "pruned", pruned, Pruned{Attachments: 1})
		rows := everyRow(t, config)
		same(t, "rows kept", []int{len(rows["attached_behaviors"]), len(rows["behaviors"]), len(rows["imported"])}, []int{3, 1, 2})

		var dangling []wire.ObjectID
		_, err = store.Audit(t.Context(), func(f Finding) {
			if f.Kind == Dangling {
				dangling = append(dangling, f.Holder)
			}
		})
		check(t, err)
		same(t, "dangling", dangling, []wire.ObjectID{404})
	})
}
