// Package darkflame brings DarkflameServer's players and their builds into a Brickyard database.
// docs/darkflame.md says what comes and what is repaired.
//
// Everything gets a new id. An account's new characters are stored in one transaction with all that they own
// and a note that they have come, so a repeated import has only to skip the characters that it knows.
//
// This package is not offered to other programs.
package darkflame

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"brickyard/core/catalog"
	"brickyard/db"
	"brickyard/net/wire"
)

// Phase is a part of an import, as a progress bar names it.
type Phase string

// The phases, in order.
const (
	Reading   Phase = "reading"
	Importing Phase = "importing"
)

// Options say what to import, and where to.
type Options struct {
	Source   string // a SQLite file or a mysql:// URL
	Dir, URL string // as in [db.Config]
	DryRun   bool
	Catalog  *catalog.Catalog                     // chooses home maps, and bags for mail; nil for the built-in one
	Progress func(phase Phase, done, total int64) // may be nil
}

// run is one import. Its methods leave failures of either database to the next step.
type run struct {
	ctx      context.Context
	old      *scratch
	new      *db.Importer
	catalog  *catalog.Catalog
	report   *Report
	now      time.Time
	progress func(phase Phase, done, total int64)

	halfMoved   bool               // the source's version moved only the first part of each brick
	usualBags   map[int64]wire.Bag // by LOT
	done, total int64              // characters and placed models
}

// Import reads the source and stores what has not come before. After an error, what was stored stays.
func Import(ctx context.Context, options Options) (*Report, error) {
	from, err := openSource(options.Source)
	if err != nil {
		return nil, err
	}
	defer from.db.Close()
	r := &run{
		ctx: ctx, now: time.Now(), progress: options.Progress, usualBags: map[int64]wire.Bag{},
		catalog: cmp.Or(options.Catalog, catalog.BuiltIn()), report: &Report{Source: from.name, DryRun: options.DryRun},
	}
	if r.progress == nil {
		r.progress = func(Phase, int64, int64) {}
	}
	if r.old, err = newScratch(ctx); err != nil {
		return nil, err
	}
	defer r.old.close()
	if err := r.copySource(from); err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", from.name, err)
	}
	if r.survey(); r.old.err != nil {
		return nil, r.old.err
	}

	if r.new, err = db.OpenImporter(ctx, options.Dir, options.URL, from.name, options.DryRun); err != nil {
		return nil, err
	}
	r.bringAll()
	if err := errors.Join(r.old.err, r.new.Close()); err != nil {
		return nil, fmt.Errorf("the import stopped: %w; run it again to carry on", err)
	}
	return r.report, nil
}

func (r *run) bringAll() {
	r.total = r.old.first(`SELECT (SELECT count(*) FROM charinfo) + (SELECT count(*) FROM properties_contents) AS n`).number("n")
	r.advance(0)
	r.old.each(func(account row) { r.step(func() { r.bringAccount(account) }) }, `SELECT * FROM accounts ORDER BY id`)
	r.step(r.bringFriends)
	r.step(r.bringLooseBehaviors)
	r.advance(r.total - r.done)
}

// step is one transaction. Its failure ends the walk through the source.
func (r *run) step(body func()) {
	err := r.new.Step(r.ctx, func() error {
		body()
		return r.old.err
	})
	if err != nil {
		r.old.err = err
	}
}

func (r *run) advance(count int64) {
	if err := r.new.Err(); err != nil {
		r.old.err = err
	}
	r.done += count
	r.progress(Importing, r.done, r.total)
}
