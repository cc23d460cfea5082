// Package accounts says what an account's name and password may be, and hashes passwords.
//
// This package is not offered to other programs.
package accounts

import (
	"crypto/rand"
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/crypto/bcrypt"
)

// What the client's login packet holds, in UTF-16 units.
const (
	MaxName     = 32
	MaxPassword = 40
)

// How much work a hash takes. Each step doubles it.
const (
	DefaultCost = bcrypt.DefaultCost
	// MinCost is for tests, and for random passwords, which need no slow hash.
	MinCost = bcrypt.MinCost
)

const bcryptMaxBytes = 72

// CheckName says why a player could not log in with this name, if so.
func CheckName(name string) error {
	if err := checkTypable("account name", name, MaxName); err != nil {
		return err
	}
	if name != strings.TrimSpace(name) {
		return fmt.Errorf("the account name %q begins or ends with a space", name)
	}
	return nil
}

// CheckPassword says why a player could not log in with this password, if so.
func CheckPassword(password string) error {
	if err := checkTypable("password", password, MaxPassword); err != nil {
		return err
	}
	if len(password) > bcryptMaxBytes {
		return fmt.Errorf("the password takes %d bytes as UTF-8, and bcrypt takes %d at most", len(password), bcryptMaxBytes)
	}
	return nil
}

func checkTypable(what, text string, room int) error {
	switch length := len(utf16.Encode([]rune(text))); {
	case text == "":
		return errors.New("the " + what + " is empty")
	case !utf8.ValidString(text):
		return errors.New("the " + what + " is not UTF-8 text")
	case strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsGraphic(r) }):
		return errors.New("the " + what + " holds a control or invisible character, which cannot be typed into the game")
	case length > room:
		return fmt.Errorf("the %s has %d characters, and the game client sends %d at most", what, length, room)
	}
	return nil
}

// HashPassword checks a password and gives what is stored in its place.
func HashPassword(password string) (string, error) { return HashPasswordAt(password, DefaultCost) }

// HashPasswordAt is HashPassword with a choice of cost.
func HashPasswordAt(password string, cost int) (string, error) {
	if err := CheckPassword(password); err != nil {
		return "", err
	}
	hash, err := bcrypt.GenerateFromPassword([]byte(password), cost)
	return string(hash), err
}

// Matches says whether password is the one that was hashed. Given no usable hash, as for an account
// that does not exist, it takes as long to say no as a hash of usualCost would.
func Matches(hash, password string, usualCost int) bool {
	_, err := bcrypt.Cost([]byte(hash))
	usable := err == nil
	if !usable {
		const saltAndSum = 53
		hash = fmt.Sprintf("$2a$%02d$%s", usualCost, strings.Repeat(".", saltAndSum))
	}
	same := bcrypt.CompareHashAndPassword([]byte(hash), []byte(password)) == nil
	return same && usable && len(password) <= bcryptMaxBytes
}

// RandomPassword gives 26 letters and digits that nobody can guess.
func RandomPassword() string { return rand.Text() }
