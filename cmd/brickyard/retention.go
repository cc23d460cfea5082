package main

import (
	"context"
	"log/slog"
	"time"

	"brickyard/db"
)

const day = 24 * time.Hour

// keepPruned forgets what is older than so many days, now and then daily, until ctx ends.
func keepPruned(ctx context.Context, store *db.Store, days uint16, log *slog.Logger) {
	if days == 0 {
		return
	}
	daily := time.NewTicker(day)
	defer daily.Stop()
	for {
		pruned, err := store.Prune(ctx, time.Now().Add(-time.Duration(days)*day))
		if err != nil && ctx.Err() == nil {
			log.Error("old history could not be pruned, and waits a day", "error", err)
		} else if pruned != (db.Pruned{}) {
			log.Info("pruned old history", "versions", pruned.Versions, "ledger_entries", pruned.LedgerEntries, "blueprints", pruned.Blueprints)
		}
		select {
		case <-daily.C:
		case <-ctx.Done():
			return
		}
	}
}
