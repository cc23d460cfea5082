package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"text/tabwriter"
	"time"

	"golang.org/x/term"

	"brickyard/core"
	"brickyard/db"
	"brickyard/gateway/accounts"
)

type accountCommand struct {
	Add      accountAdd      `cmd:"" help:"Make a login."`
	List     accountList     `cmd:"" help:"List the logins."`
	Password accountPassword `cmd:"" help:"Change a password, and end the logins that used the old one."`
	Ban      accountBan      `cmd:"" help:"Bar an account, and disconnect it if it is playing."`
	Level    accountLevel    `cmd:"" help:"Set an account's GM level, from its next login."`
}

// namedAccount is the argument of the commands that change an account.
type namedAccount struct {
	Name string `arg:"" help:"The account's name."`
	dataFlags
}

func (n namedAccount) update(t *terminal, done string, change core.AccountChange) error {
	return n.withStore(t, false, func(store *db.Store) error {
		account, err := store.FindAccount(t.ctx, n.Name)
		if errors.Is(err, core.ErrNotFound) {
			return fmt.Errorf("there is no account %q; `brickyard account list` lists them", n.Name)
		}
		if err == nil {
			err = store.UpdateAccount(t.ctx, account.ID, change)
		}
		if err == nil {
			fmt.Fprintf(t.out, "%s %s\n", account.Name, done)
		}
		return err
	})
}

type passwordFlags struct {
	PasswordStdin bool `help:"Read the password from the first line of standard input, and do not ask for it."`
}

func (f passwordFlags) password(t *terminal) (string, error) {
	if f.PasswordStdin {
		const longestLine = 4096
		line, err := bufio.NewReader(io.LimitReader(t.in, longestLine)).ReadString('\n')
		if err != nil && !errors.Is(err, io.EOF) {
			return "", err
		}
		return strings.TrimRight(strings.TrimPrefix(line, "\ufeff"), "\r\n"), nil
	}
	keyboard, ok := t.in.(*os.File)
	if !ok || !term.IsTerminal(int(keyboard.Fd())) {
		return "", usageError{errors.New("there is no terminal to ask for the password at; pipe it in, with --password-stdin")}
	}
	return askUnseen(t, int(keyboard.Fd()))
}

// askUnseen puts the terminal back as it was if Ctrl-C comes while it waits.
func askUnseen(t *terminal, keyboard int) (string, error) {
	state, err := term.GetState(keyboard)
	if err != nil {
		return "", err
	}
	fmt.Fprint(t.err, "Password: ")
	defer fmt.Fprintln(t.err)
	var typed []byte
	answered := make(chan error, 1)
	go func() {
		var err error
		typed, err = term.ReadPassword(keyboard)
		answered <- err
	}()
	select {
	case err := <-answered:
		return string(typed), err
	case <-t.ctx.Done():
		return "", errors.Join(errReported, term.Restore(keyboard, state))
	}
}

func (f passwordFlags) hash(t *terminal) (string, error) {
	password, err := f.password(t)
	if err != nil {
		return "", err
	}
	return accounts.HashPassword(password)
}

type accountAdd struct {
	Name string `arg:"" help:"The name to log in with."`
	GM   bool   `name:"gm" help:"Make it an operator's, with every GM command."`
	passwordFlags
	dataFlags
}

func (c *accountAdd) Run(t *terminal) error {
	if err := accounts.CheckName(c.Name); err != nil {
		return err
	}
	if strings.HasPrefix(strings.ToLower(c.Name), botPrefix) {
		return fmt.Errorf("names that start with %q are kept for bots, whose passwords are reset at every run", botPrefix)
	}
	account := core.Account{Name: c.Name, Created: time.Now()}
	if c.GM {
		account.GMLevel = core.OperatorLevel
	}
	var err error
	if account.PasswordHash, err = c.hash(t); err != nil {
		return err
	}
	return c.withStore(t, true, func(store *db.Store) error {
		_, err := store.CreateAccount(t.ctx, account)
		if errors.Is(err, core.ErrNameTaken) {
			return fmt.Errorf("there is an account %q already; `brickyard account password` changes its password", c.Name)
		}
		if err == nil {
			fmt.Fprintf(t.out, "%s can log in\n", c.Name)
		}
		return err
	})
}

type accountList struct{ dataFlags }

func (c *accountList) Run(t *terminal) error {
	return c.withStore(t, false, func(store *db.Store) error {
		all, err := store.ListAccounts(t.ctx)
		if err != nil {
			return err
		}
		table := tabwriter.NewWriter(t.out, 0, 0, 2, ' ', 0)
		fmt.Fprintln(table, "ACCOUNT\tGM\tSTATUS\tCHARACTERS")
		for _, account := range all {
			characters, err := store.Characters(t.ctx, account.ID)
			if err != nil {
				return err
			}
			names, status := make([]string, len(characters)), "active"
			for i, character := range characters {
				names[i] = character.Name
			}
			if account.Banned {
				status = "banned"
			}
			fmt.Fprintf(table, "%s\t%d\t%s\t%s\n", account.Name, account.GMLevel, status, strings.Join(names, ", "))
		}
		return table.Flush()
	})
}

type accountPassword struct {
	namedAccount
	passwordFlags
}

func (c *accountPassword) Run(t *terminal) error {
	hash, err := c.hash(t)
	if err != nil {
		return err
	}
	return c.update(t, "has a new password", core.AccountChange{PasswordHash: &hash})
}

type accountBan struct {
	namedAccount
	Lift bool `help:"Lift the ban instead."`
}

func (c *accountBan) Run(t *terminal) error {
	done := "is banned"
	if c.Lift {
		done = "can log in again"
	}
	return c.update(t, done, core.AccountChange{Banned: new(!c.Lift)})
}

type accountLevel struct {
	namedAccount
	Level uint8 `arg:"" enum:"0,1,2,3,4,5,6,7,8,9" help:"From 0, a player, to 9, an operator."`
}

func (c *accountLevel) Run(t *terminal) error {
	return c.update(t, fmt.Sprintf("has GM level %d", c.Level), core.AccountChange{GMLevel: &c.Level})
}
