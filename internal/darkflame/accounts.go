package darkflame

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf16"

	"golang.org/x/crypto/bcrypt"

	"brickyard/core"
	"brickyard/db"
	"brickyard/gateway/accounts"
)

const (
	hashLength = 60
	// maxHashCost keeps a damaged hash from holding up logins for hours.
	maxHashCost = 16
	// listedCharacters is how many the client's select screen has room for.
	listedCharacters = 4
)

func fingerprint(values ...any) string {
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%#v", values)))
}

// accountMarks recognise an account wherever its database has been moved to. Its name alone would give a
// stranger somebody's characters. A hash is salted, so its mark outlasts a change of name or characters. The
// others outlast a change of password.
func accountMarks(account row, characters []row) (marks []string) {
	id, created := account.number("id"), account.number("created_at")
	if hash := usableHash(account.text("password")); hash != "" {
		marks = append(marks, fingerprint(id, created, hash))
	} else if len(characters) == 0 {
		marks = append(marks, fingerprint(id, created, account.text("name"), ""))
	}
	for _, c := range characters {
		marks = append(marks, fingerprint(id, created, account.text("name"), c.number("id"), c.text("name")))
	}
	return marks
}

// usableHash is empty for what is not bcrypt. Stray bytes may follow a good hash.
func usableHash(stored string) string {
	if len(stored) < hashLength {
		return ""
	}
	if cost, err := bcrypt.Cost([]byte(stored[:hashLength])); err != nil || cost > maxHashCost {
		return ""
	}
	return stored[:hashLength]
}

func (r *run) bringAccount(account row) {
	// The first four are the ones that DarkflameServer lists.
	characters := r.old.all(`SELECT * FROM charinfo WHERE account_id = ? ORDER BY last_login DESC, id`, account.number("id"))
	marks := accountMarks(account, characters)
	id := r.new.Recall(db.ImportedAccount, marks...)
	oldName := account.text("name")
	var name string
	if id == 0 {
		name = r.freeName(oldName, "accounts", r.new.HasAccount)
		id = r.addAccount(account, name)
	} else {
		name = r.new.AccountName(id)
		r.report.Known.Accounts++
	}
	if name != oldName { // said every time, since a killed import has said nothing
		r.report.repairEach("accounts renamed, as the name was taken or cannot be typed", "%q logs in as %q", oldName, name)
	}
	for _, mark := range marks {
		r.new.Remember(db.ImportedAccount, mark, id)
	}
	for i, character := range characters {
		if r.bringCharacter(id, character) && i >= listedCharacters {
			r.report.repair("characters that show once one of their account's first four is deleted", "%q of %q", character.text("name"), name)
		}
	}
}

func (r *run) addAccount(old row, name string) int64 {
	account := core.Account{
		Name: name, PasswordHash: usableHash(old.text("password")), Created: old.time("created_at"),
		Banned: old.number("banned") != 0 || old.number("locked") != 0,
	}
	if account.PasswordHash == "" {
		r.report.repairEach("accounts with no usable password; set one with `brickyard account password`", "%q", name)
	}
	if old.number("banned") == 0 && account.Banned {
		r.report.repair("locked accounts, which are banned here", "%q", name)
	}
	if level := old.number("gm_level"); level < 0 || level > core.OperatorLevel {
		r.report.repair("accounts whose GM level was not 0 to 9, and is 0", "%q", name)
	} else if account.GMLevel = uint8(level); level > 0 {
		r.report.Came.GameMasters++
	}
	if !account.Banned && account.GMLevel == 0 && r.old.first(`SELECT 1 FROM play_keys WHERE id = ? AND active = 0`, old.number("play_key_id")) != nil {
		account.Banned = true
		r.report.repairEach("accounts whose play key was disabled, which are banned here", "%q", name)
	}
	r.report.Came.Accounts++
	return r.new.AddAccount(account)
}

// freeName is the old name if it can be typed and is not taken. Otherwise it is one like it, that no row of the
// source's table is still to come for.
func (r *run) freeName(old, table string, taken func(string) bool) string {
	if accounts.CheckName(old) == nil && !taken(old) {
		return old
	}
	stem := strings.TrimSpace(strings.Map(func(c rune) rune {
		if !unicode.IsGraphic(c) || c == unicode.ReplacementChar {
			return -1
		}
		return c
	}, old))
	for number, suffix := 1, ""; ; number, suffix = number+1, fmt.Sprint("-", number+1) {
		runes := []rune(label(cmp.Or(stem, "Player"), accounts.MaxName))
		for len(utf16.Encode(runes))+len(suffix) > accounts.MaxName {
			runes = runes[:len(runes)-1]
		}
		name := strings.TrimSpace(string(runes)) + suffix
		if !taken(name) && r.old.first(`SELECT 1 FROM `+table+` WHERE lower(name) = lower(?)`, name) == nil {
			return name
		}
	}
}
