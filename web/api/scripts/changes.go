package scripts

import (
	"cmp"
	"context"
	"errors"
	"math"
	"regexp"
	"strings"
	"time"

	"brickyard/core"
	"brickyard/db"
	"brickyard/web/api/internal/common"
	"brickyard/web/route"
)

// noteWait is how long a change of rule waits for the ledger. No reload can happen meanwhile.
const noteWait = 10 * time.Second

// A note about a rule reads "NAME set to LUA", "NAME reset to LUA" or "NAME left at LUA".
const (
	wasSet   = "set"
	wasReset = "reset"
	wasLeft  = "left"
)

var noteForm = regexp.MustCompile(`^(.*?) (set|reset|left) (?:to|at) (.*)$`)

// RuleChange is a change of rule, as the ledger has it.
type RuleChange struct {
	Serial int64         `json:"serial" doc:"Of its ledger entry."`
	At     time.Time     `json:"at"`
	By     common.Person `json:"by" doc:"For an account without a character, the id is 0 and the name is the account's."`
	Rule   string        `json:"rule"`
	Kind   string        `json:"kind" doc:"set or reset. Or left, which takes back the entry before it: that change could not be written."`
	Lua    string        `json:"lua" doc:"The rule's value from then on. One of about 1,000 characters or more is cut short, and ends in an ellipsis."`
}

// RuleChangePage is some of the changes of rule.
type RuleChangePage struct {
	Changes []RuleChange `json:"changes"`
	More    bool         `json:"more" doc:"Whether there are older changes."`
}

type changesQuery struct {
	Before int64 `query:"before" doc:"List only changes before this serial."`
	common.Length
}

func (a *api) changes(ctx context.Context, _ route.Caller, in changesQuery) (RuleChangePage, error) {
	size, err := in.Size()
	if err != nil {
		return RuleChangePage{}, err
	}
	lines, err := a.Store.LedgerPage(ctx, core.RulesID, cmp.Or(in.Before, math.MaxInt64), size+1)
	lines, more := common.CutPage(lines, size)
	return RuleChangePage{Changes: common.Mapped(lines, changeOf), More: more}, err
}

func changeOf(l db.LedgerLine) RuleChange {
	change := RuleChange{Serial: l.Serial, At: l.At, By: common.Person{ID: route.ID(l.Actor), Name: l.ActorName}, Rule: l.Reason, Kind: wasSet}
	if l.Actor == 0 {
		change.By.Name = strings.TrimPrefix(l.Action, core.RuleAction+" by ")
	}
	if parts := noteForm.FindStringSubmatch(l.Reason); parts != nil {
		change.Rule, change.Kind, change.Lua = parts[1], parts[2], parts[3]
	}
	return change
}

// note goes on when the caller has gone, as the change does. It takes a note that is not stored yet for stored:
// the zone keeps trying, so to give the change up then would most likely leave the ledger wrong.
func (a *api) note(ctx context.Context, caller route.Caller, rule, kind, lua string) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), noteWait)
	defer cancel()
	link := " to "
	if kind == wasLeft {
		link = " at "
	}
	text := []rune(rule + " " + kind + link + lua)
	if len(text) > core.MaxLabel {
		text = append(text[:core.MaxLabel-1], '…')
	}
	err := a.World.NoteRule(ctx, authorOf(caller), string(text))
	switch {
	case errors.Is(err, core.ErrUnconfirmed):
		return nil
	case errors.Is(err, context.DeadlineExceeded):
		return common.ErrBusy
	}
	return err
}
