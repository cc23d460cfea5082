package db

import (
	"context"
	"database/sql"
	"fmt"
	"math"

	"brickyard/net/wire"
)

// FindingKind is the promise that a finding breaks.
type FindingKind string

// The kinds of finding.
const (
	Doubled    FindingKind = "doubled"    // a creation is in more than one place
	Misplaced  FindingKind = "misplaced"  // a creation is not where the ledger says
	Unbalanced FindingKind = "unbalanced" // coins, plain items or premade models differ from the ledger
	Unreadable FindingKind = "unreadable" // a blueprint, autosave or rescue copy does not give its bricks, or a house's part does not parse
	Crowded    FindingKind = "crowded"    // stacks share a slot
	Dangling   FindingKind = "dangling"   // a row refers to one that is not stored
	Detached   FindingKind = "detached"   // a raised model and its house have come apart
)

// Finding is one thing that is wrong with the stored world.
type Finding struct {
	Kind   FindingKind
	Holder wire.ObjectID // the character or property that it concerns, or 0
	Text   string        // one line that names what and whose
}

func (f Finding) String() string { return string(f.Kind) + ": " + f.Text }

// Audited counts what an audit looked at, and what it found.
type Audited struct {
	Characters    int64
	Stacks        int64
	Models        int64
	Creations     int64
	Blueprints    int64
	LedgerEntries int64
	Findings      int64
}

// auditSpan is how many characters, or creations, have their balances in memory at once.
const auditSpan = 2000

var selectAuditTotals = prepared(`SELECT
	(SELECT COUNT(*) FROM characters), (SELECT COUNT(*) FROM items), (SELECT COUNT(*) FROM placed_models),
	(SELECT COUNT(*) FROM creations), (SELECT COUNT(*) FROM blueprints), (SELECT COUNT(*) FROM ledger)`)

// Audit checks one snapshot of the world, and calls report for each finding. It holds up no commit.
// An error means that it could not finish; findings are not errors.
func (s *Store) Audit(ctx context.Context, report func(Finding)) (Audited, error) {
	return read(ctx, s, func(t *txn) (Audited, error) { return t.audit(auditSpan, report) })
}

func (t *txn) audit(span int, report func(Finding)) (Audited, error) {
	a := &auditor{txn: t, span: span, report: report}
	n := &a.totals
	err := t.stmt(selectAuditTotals).QueryRow().Scan(&n.Characters, &n.Stacks, &n.Models, &n.Creations, &n.Blueprints, &n.LedgerEntries)
	for _, check := range []func() error{a.creations, a.holders, a.references, a.blueprints, a.unfinishedBuilds, a.houses} {
		if err == nil {
			err = check()
		}
	}
	return a.totals, err
}

type auditor struct {
	*txn
	span   int
	report func(Finding)
	totals Audited
}

func (a *auditor) findf(kind FindingKind, holder wire.ObjectID, format string, args ...any) {
	a.totals.Findings++
	a.report(Finding{Kind: kind, Holder: holder, Text: fmt.Sprintf(format, args...)})
}

// inSpans checks ranges of ids that cover all there can be, also those of rows that are missing.
// nextSpan gives the id that is a number of rows on from an id.
func (a *auditor) inSpans(nextSpan statement, check func(first, last int64) error) error {
	for first := int64(math.MinInt64); ; {
		next, err := all(a.txn, scanValue[int64], nextSpan, first, a.span)
		if err != nil {
			return err
		}
		if len(next) == 0 {
			return check(first, math.MaxInt64)
		}
		if err := check(first, next[0]-1); err != nil {
			return err
		}
		first = next[0]
	}
}

// withHolder puts the columns of a holder in front of those of a query that has a holder_id.
func withHolder(columns, query string) string {
	return `
		SELECT found.holder_id, person.name, land.map, land.clone, landlord.name` + columns + `
		FROM (` + query + `) found
		LEFT JOIN characters person ON person.id = found.holder_id
		LEFT JOIN properties land ON land.id = found.holder_id
		LEFT JOIN characters landlord ON landlord.id = land.owner_id`
}

var selectHolder = prepared(withHolder("", `SELECT CAST(? AS BIGINT) AS holder_id`))

// holder is a character or a property, as a finding names it.
type holder struct {
	id          wire.ObjectID
	name, owner sql.NullString
	onMap       sql.NullInt64
	clone       sql.NullInt64
}

func (h *holder) scan(rows *sql.Rows, rest ...any) error {
	return rows.Scan(append([]any{&h.id, &h.name, &h.onMap, &h.clone, &h.owner}, rest...)...)
}

func (h holder) String() string {
	switch {
	case h.name.Valid:
		return fmt.Sprintf("character %q (%d)", h.name.String, h.id)
	case h.owner.Valid:
		return fmt.Sprintf("property %d/%d of %q (%d)", h.onMap.Int64, h.clone.Int64, h.owner.String, h.id)
	case h.onMap.Valid:
		return fmt.Sprintf("property %d/%d (%d)", h.onMap.Int64, h.clone.Int64, h.id)
	}
	return fmt.Sprintf("an unknown character or property (%d)", h.id)
}

func (a *auditor) holder(id wire.ObjectID) (holder, error) {
	return one(a.txn, func(rows *sql.Rows, h *holder) error { return h.scan(rows) }, selectHolder, id)
}
