package darkflame

import (
	"strings"
	"testing"

	"brickyard/core"
	"brickyard/formats/sd0"
	"brickyard/internal/darkflame/darkflametest"
	"brickyard/net/wire"
)

func TestVaultsAreEmptiedIntoBagsThatCanBeOpened(t *testing.T) {
	s, to := darkflametest.SQLite(t), newTarget(t)
	s.Player(1, "Ann", "first", bags(map[int]string{
		1:  `<i l="31" s="0" c="9"/><i l="987654" s="1" eq="1"/>`,
		5:  `<i l="12504" s="0"/>`,
		14: `<i l="555555" s="0" c="2"/>`,
	}))
	mentions(t, to.take(s), "3 stacks moved from a vault")
	same(t, "stacks", to.stacks("Ann"), []string{"0/0 987654x1", "2/0 31x9", "5/0 12504x1", "5/1 555555x2"})
}

func TestEveryCharacterHasOneHatInReach(t *testing.T) {
	for name, items := range map[string]string{
		"in the vault":     `<in t="1"><i l="6086"/></in>`,
		"a temporary item": `<in t="4"><i l="6086"/></in>`,
		"part of an item":  `<in t="0"><i l="6086" parent="5"/></in>`,
	} {
		s, to := darkflametest.SQLite(t), newTarget(t)
		s.Player(1, "Ann", "first", `<inv><items>`+items+`</items></inv>`)
		to.take(s)
		hats := 0
		for _, item := range to.character("Ann").Items {
			if item.Bag == wire.BagItems && item.LOT == 6086 {
				hats++
			}
		}
		same(t, "hats after one that was "+name, hats, 1)
	}
}

func TestWhatCameButCannotBeUsedIsNamed(t *testing.T) {
	s, to := darkflametest.SQLite(t), newTarget(t)
	s.Player(1, "Ann", "first", bags(map[int]string{5: strings.Repeat(`<i l="12504"/>`, core.MaxBagSize+1)}))
	s.Add("properties", values{"id": 7, "owner_id": 1, "clone_id": 1, "zone_id": 1999})
	at := [3]float32{-18.4, 433.92, 10.4}
	s.Add("ugc", values{"id": 40, "character_id": 1, "lxfml": sd0.Pack(gate(at, at))})
	s.Add("ugc", values{"id": 41, "character_id": 1, "lxfml": sd0.Pack(gate(at, at))})
	s.Model(20, 1, 14, values{"ugc_id": 41, "x": at[0], "y": at[1], "z": at[2]})
	mentions(t, to.take(s), "Came, but needs attention:", "1 properties on a map that the catalogue lacks", `map 1999 of "Ann"`,
		"1 bags with more stacks than", `4097 in bag 5 of "Ann"`, "1 builds with parts far from their bricks", `ugc 1152921504606847016 of "Ann"`)
}

func TestADisabledPlayKeyStillBarsItsAccount(t *testing.T) {
	s, to := darkflametest.SQLite(t), newTarget(t)
	s.Exec(`ALTER TABLE accounts ADD COLUMN play_key_id INT; CREATE TABLE play_keys (active BOOLEAN, id INT)`)
	s.Exec(`INSERT INTO play_keys VALUES (FALSE, 1), (TRUE, 2)`)
	for id, row := range []values{
		{"name": "barred", "play_key_id": 1}, {"name": "welcome", "play_key_id": 2}, {"name": "keyless"}, {"name": "staff", "play_key_id": 1, "gm_level": 3},
	} {
		s.Add("accounts", values{"id": id + 1, "password": s.Hash("secret")}, row)
	}
	mentions(t, to.take(s), "1 accounts whose play key was disabled")
	for _, name := range []string{"barred", "welcome", "keyless", "staff"} {
		same(t, name+" is banned", to.account(name).Banned, name == "barred")
	}
}

func TestChangesToAccountsInTheSourceDoubleNoCharacter(t *testing.T) {
	for name, c := range map[string]struct {
		change   string
		accounts int
	}{
		"renamed, and played": {change: `UPDATE accounts SET name = 'Anna' WHERE id = 1; UPDATE charinfo SET last_login = 1800000000`},
		"given to another":    {change: `UPDATE charinfo SET account_id = 2`},
		"deleted":             {change: `DELETE FROM accounts WHERE id = 1`, accounts: 1},
	} {
		s, to := village(darkflametest.SQLite(t)), newTarget(t)
		to.take(s)
		s.Exec(c.change)
		same(t, "what came after an account was "+name, to.take(s).Came, Counts{Accounts: c.accounts})
	}
}

func TestNamesakesWithTheSameIDOnTwoServersBothCome(t *testing.T) {
	to := newTarget(t)
	for server := range 2 {
		s := darkflametest.SQLite(t)
		s.Player(1, "Ann", "first", "")
		s.Exec(`UPDATE charinfo SET last_login = 0`)
		s.Exec(`UPDATE accounts SET created_at = ?`, 1_600_000_000+server)
		same(t, "characters", to.take(s).Came.Characters, 1)
	}
}
