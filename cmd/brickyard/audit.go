package main

import (
	"fmt"

	"brickyard/db"
)

type auditCommand struct{ dataFlags }

func (c *auditCommand) Run(t *terminal) error {
	return c.using(t, db.Config{Existing: true, KeepSchema: true}, func(store *db.Store) error {
		n, err := store.Audit(t.ctx, func(finding db.Finding) { fmt.Fprintln(t.out, finding) })
		if err != nil {
			return fmt.Errorf("the audit could not finish: %w", err)
		}
		verdict := "clean"
		if n.Findings > 0 {
			verdict, err = fmt.Sprintf("findings: %d", n.Findings), errReported
		}
		fmt.Fprintf(t.out, "%s (characters %d, stacks %d, placed models %d, creations %d, blueprints %d, ledger entries %d)\n",
			verdict, n.Characters, n.Stacks, n.Models, n.Creations, n.Blueprints, n.LedgerEntries)
		return err
	})
}
