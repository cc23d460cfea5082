package gateway

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"

	"brickyard/core"
	"brickyard/net/wire"
)

// ErrDeleted ends a guest whose character is deleted.
var ErrDeleted = errors.New("the character has been deleted")

// NoCharacterError says that an account lacks the character that was asked for.
type NoCharacterError struct{ Has []string }

func (*NoCharacterError) Error() string { return "the account has no such character" }

// Guest is a character that somebody uses without a game client, such as from a browser.
type Guest struct {
	core.CharacterSummary
	Created bool

	all        *guests
	credential credential
	end        func(why error)
}

// plainLooks are those of a character made without the game's screen for choosing them.
var plainLooks = wire.Looks{ShirtColor: 1, ShirtStyle: 1, PantsColor: 1, HairStyle: 1, HairColor: 1, Eyebrows: 1, Eyes: 1, Mouth: 1}

// Admit finds an account's character, or with no name the one that was played last. With create, it makes one that
// is missing. Until the guest leaves, end is called with ErrBanned, ErrNewPassword or ErrDeleted when that happens;
// it must not wait.
func (g *Gateway) Admit(ctx context.Context, account core.Account, name string, create bool, end func(why error)) (*Guest, error) {
	guest := &Guest{all: &g.guests, credential: credential{account.ID, account.PasswordHash}, end: end}
	all, err := g.opts.Accounts.Characters(ctx, account.ID)
	if err != nil {
		return nil, err
	}
	switch i := choose(all, name); {
	case i >= 0:
		guest.CharacterSummary = all[i]
	case create && name != "":
		guest.Created = true
		if guest.CharacterSummary, err = g.createCharacter(g.opts.Log, account.ID, name, plainLooks); err != nil {
			return nil, err
		}
	default:
		missing := &NoCharacterError{}
		for _, character := range all {
			missing.Has = append(missing.Has, character.Name)
		}
		return nil, missing
	}
	g.guests.add(guest)
	return guest, nil
}

// CheckCharacterName gives ErrBadName if no character may be called that.
func CheckCharacterName(name string) error {
	if !isCharacterName(name) {
		return ErrBadName
	}
	return nil
}

// LastPlayed is the character that a login opens on. Its ID is 0 if there is none.
func LastPlayed(all []core.CharacterSummary) core.CharacterSummary {
	if len(all) == 0 {
		return core.CharacterSummary{}
	}
	return all[choose(all, "")]
}

func choose(all []core.CharacterSummary, name string) int {
	if name == "" && len(all) > 0 {
		return int(characterList(all).Selected)
	}
	return slices.IndexFunc(all, func(c core.CharacterSummary) bool { return strings.EqualFold(c.Name, name) })
}

// Leave says that the character is no longer in use.
func (guest *Guest) Leave() {
	guest.all.mu.Lock()
	defer guest.all.mu.Unlock()
	delete(guest.all.present, guest)
}

type guests struct {
	mu      sync.Mutex
	present map[*Guest]struct{}
}

func (all *guests) add(guest *Guest) {
	all.mu.Lock()
	defer all.mu.Unlock()
	all.present[guest] = struct{}{}
}

func (all *guests) count() int {
	all.mu.Lock()
	defer all.mu.Unlock()
	return len(all.present)
}

func (all *guests) dismiss(why error, which func(*Guest) bool) {
	all.mu.Lock()
	defer all.mu.Unlock()
	for guest := range all.present {
		if which(guest) {
			delete(all.present, guest)
			guest.end(why)
		}
	}
}
