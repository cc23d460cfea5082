package db

import (
	"time"

	"brickyard/net/wire"
)

// A write from outside a zone has no sequence number. If its answer is lost, what it stored may be used up before it is
// tried again. So it leaves a receipt: a letter that no node collects, and that is swept away like any other.

// receiptLife outlasts the tries.
const receiptLife = 10 * time.Minute

var insertReceipt = preparedOnPostgres(`
	INSERT INTO letters (node_id, sender_id, kind, question, subject, patience, expires_at)
	SELECT -1, 0, 'receipt', ?, '', 0, ` + clockNow + ` + ?
	WHERE NOT EXISTS (SELECT FROM letters WHERE node_id = -1 AND question = ?)`)

// takeReceipt says whether this is the first write for the id to be stored. It needs writeLock, which an earlier try holds to its end.
func (t *txn) takeReceipt(id wire.ObjectID) (isFirst bool, err error) {
	result, err := t.stmt(insertReceipt).Exec(id, receiptLife.Milliseconds(), id)
	if err != nil {
		return false, err
	}
	inserted, err := result.RowsAffected()
	return inserted > 0, err
}
