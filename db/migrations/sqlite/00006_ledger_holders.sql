-- +goose Up

-- For a character's own ledger. Nowhere and the property are left out, so most entries are in only one of the two.
CREATE INDEX ledger_by_giver ON ledger (from_holder_id) WHERE from_holder_id <> 0 AND from_holder_id <> property_id;
CREATE INDEX ledger_by_taker ON ledger (to_holder_id) WHERE to_holder_id <> 0 AND to_holder_id <> property_id;
