package db

import (
	"testing"

	"brickyard/db/storetest"
	"brickyard/internal/testenv/pgtest"
)

// postgres is the cluster of the tests that do not stop it.
var postgres pgtest.Shared

// In this collation neither order nor case is that of the bytes.
const swedish = `LOCALE_PROVIDER icu ICU_LOCALE 'sv'`

func TestContractOnPostgres(t *testing.T) {
	storetest.Run(t, func(t *testing.T) storetest.Store { return open(t, Config{URL: postgres.NewDatabase(t, swedish)}) })
}
