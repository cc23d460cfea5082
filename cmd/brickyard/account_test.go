package main

import (
	"strings"
	"testing"

	"brickyard/db"
	"brickyard/gateway/accounts"
)

func hasPassword(t *testing.T, name, password string) bool {
	t.Helper()
	store, err := db.Open(t.Context(), db.Config{Dir: "data"})
	check(t, err)
	defer store.Close()
	account, err := store.FindAccount(t.Context(), name)
	check(t, err)
	return accounts.Matches(account.PasswordHash, password, accounts.MinCost)
}

func TestAccounts(t *testing.T) {
	inEmptyFolder(t)
	equal(t, "add", piped(t, "first\n", "account add ann --password-stdin").prints(0), "ann can log in\n")
	piped(t, "first\n", "account add gail --password-stdin --gm").prints(0)
	equal(t, "list", brickyard(t, "account list").prints(0), ""+
		"ACCOUNT  GM  STATUS  CHARACTERS\n"+
		"ann      0   active  \n"+
		"gail     9   active  \n")

	brickyard(t, "account ban ANN").prints(0, "ann is banned")
	brickyard(t, "account level ann 3").prints(0, "ann has GM level 3")
	brickyard(t, "account list").prints(0, "ann      3   banned")
	brickyard(t, "account ban ann --lift").prints(0, "ann can log in again")
	brickyard(t, "account list").prints(0, "ann      3   active")

	piped(t, "\ufeffzwei Wörter \r\nmore\r\n", "account password ann --password-stdin").prints(0, "ann has a new password")
	equal(t, "the old and the new password", []bool{hasPassword(t, "ann", "first"), hasPassword(t, "ann", "zwei Wörter ")}, []bool{false, true})
}

func TestAccountMistakes(t *testing.T) {
	inEmptyFolder(t)
	brickyard(t, "account list").complains(1, "no database", "--data")
	brickyard(t, "account ban ann").complains(1, "no database", "--data")
	piped(t, "first", "account add ann --password-stdin").prints(0)

	piped(t, "second", "account add ANN --password-stdin").complains(1, "already", "account password")
	piped(t, "", "account add bob --password-stdin").complains(1, "password")
	piped(t, strings.Repeat("x", 41), "account password ann --password-stdin").complains(1, "40")
	piped(t, "first", "account add "+strings.Repeat("x", 33)+" --password-stdin").complains(1, "32")
	piped(t, "first", "account add Bot:mine --password-stdin").complains(1, "kept for bots")
	brickyard(t, "account level bob 1").complains(1, `no account "bob"`, "account list")

	equal(t, "lines in the list", strings.Count(brickyard(t, "account list").prints(0), "\n"), 2)
	equal(t, "the password is as it was", hasPassword(t, "ann", "first"), true)
}
