package gateway

import (
	"errors"
	"slices"

	"brickyard/net/wire"
)

// ErrNewPassword ends a guest whose account has been given another password.
var ErrNewPassword = errors.New("the account has a new password")

// credential is an account, and the hash that its password had at a login.
type credential struct {
	account int64
	hash    string
}

// kickOldPasswords ends the logins that were made with a password that has since been changed.
// It lists them before it reads the store, so that one made meanwhile with a newer password stays.
func (g *Gateway) kickOldPasswords() {
	inUse := slices.Concat(g.logins.credentials(), g.guests.credentials())
	accounts := make([]int64, len(inUse))
	for i, used := range inUse {
		accounts[i] = used.account
	}
	ctx, cancel := g.storeContext()
	defer cancel()
	hashes, err := g.opts.Accounts.PasswordHashes(ctx, accounts)
	if err != nil { // kickBanned reports an outage
		return
	}
	for _, used := range inUse {
		if hashes[used.account] == used.hash {
			continue
		}
		g.guests.dismiss(ErrNewPassword, func(guest *Guest) bool { return guest.credential == used })
		if c := g.logins.revokeCredential(used); c != nil {
			c.log.Info("kicked an account that has a new password", "account", used.account)
			c.disconnect(wire.DisconnectKicked)
		}
	}
}

func (l *logins) credentials() (all []credential) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for account, found := range l.byAccount {
		if found.key != "" {
			all = append(all, credential{account, found.passwordHash})
		}
	}
	return all
}

// revokeCredential is revoke, unless the account has logged in with another password since.
func (l *logins) revokeCredential(old credential) *connection {
	l.mu.Lock()
	defer l.mu.Unlock()
	found := l.byAccount[old.account]
	if found == nil || found.key == "" || found.passwordHash != old.hash {
		return nil
	}
	found.key = ""
	return found.holder
}

func (all *guests) credentials() (used []credential) {
	all.mu.Lock()
	defer all.mu.Unlock()
	for guest := range all.present {
		if guest.credential.hash != "" { // one that came by the console's cookie ends with that
			used = append(used, guest.credential)
		}
	}
	return used
}
