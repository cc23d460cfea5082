package assistant

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"brickyard/client"
	"brickyard/net/wire"
)

// Place is the arguments that every tool has.
type Place struct {
	Owner string `json:"owner,omitempty" jsonschema:"The character whose property is meant. Leave it out for your own."`
	Map   uint16 `json:"map,omitempty" jsonschema:"The property's map. Leave it out for your home map."`
}

func (p Place) place() Place { return p }

// Look chooses among the variants of templates.
type Look struct {
	Style string `json:"style,omitempty" jsonschema:"One of the styles that plan_templates lists. Leave it out for the default."`
	Seed  uint32 `json:"seed,omitempty" jsonschema:"Another number gives another layout; the same number gives the same."`
}

type template struct {
	Kind string `json:"kind" jsonschema:"A kind that plan_templates lists, such as cottage."`
	Look
}

// Source is the two ways to give a plan.
type Source struct {
	Plan     map[string]any `json:"plan,omitempty" jsonschema:"A whole plan, in the form that plan_check describes."`
	Template *template      `json:"template,omitempty" jsonschema:"A ready-made plan, in place of plan."`
}

type permitInput struct {
	Place
	Buy bool `json:"buy,omitempty" jsonschema:"Buy a permit with your coins, if one is needed and you hold none."`
}

func (c *call) permit(ctx context.Context, in permitInput) error {
	house, err := ask[*wire.House](ctx, c, &wire.GetHouse{})
	if err != nil {
		return err
	}
	if house.Owner == "" {
		c.say("You are %s. This property has not been claimed, which is done in the game.", c.Login.Character)
	} else {
		c.say("You are %s, the %s of %s's lot of %d x %d tiles.", c.Login.Character, house.Role, house.Owner, house.W, house.H)
		c.describeHouse(house)
	}
	store, err := ask[*wire.Store](ctx, c, &wire.GetStore{})
	if err == nil && in.Buy && store.PermitNeeded && store.Permits == 0 {
		if store, err = ask[*wire.Store](ctx, c, &wire.BuyPermit{}); err == nil {
			c.say("Bought a permit.")
		}
	}
	if err == nil {
		c.describeStore(store)
	}
	return err
}

type templatesInput struct {
	Place
	Look
}

func (c *call) templates(ctx context.Context, in templatesInput) error {
	list, err := ask[*wire.TemplateList](ctx, c, &wire.ListTemplates{Style: in.Style, Seed: in.Seed})
	if err != nil {
		return err
	}
	c.say("%d templates fit the lot, in style %s with seed %d.", len(list.Templates), list.Style, in.Seed)
	for _, t := range list.Templates {
		c.say("- %s: storeys %d, bricks %d", t.Kind, t.Storeys, t.Bricks)
	}
	c.say("Styles: %s.", strings.Join(list.Styles, ", "))
	return nil
}

var errOneSource = errors.New("give either plan or template")

// examine has the server check a plan, or make one.
func (c *call) examine(ctx context.Context, source Source) (wire.Document, *wire.PlanReport, error) {
	if (source.Plan == nil) == (source.Template == nil) {
		return "", nil, errOneSource
	}
	if t := source.Template; t != nil {
		made, err := ask[*wire.PlanTemplate](ctx, c, &wire.GetTemplate{Kind: t.Kind, Style: t.Style, Seed: t.Seed})
		if err != nil {
			return "", nil, err
		}
		return made.Plan, &made.Report, nil
	}
	text, _ := json.Marshal(source.Plan) // it came from JSON
	checked, err := ask[*wire.PlanChecked](ctx, c, &wire.CheckPlan{Plan: wire.Document(text)})
	if err != nil {
		return "", nil, err
	}
	return wire.Document(text), &checked.Report, nil
}

type checkInput struct {
	Place
	Source
	ShowPlan bool `json:"show_plan,omitempty" jsonschema:"Also give the plan's JSON, to change it. That is long: thousands of tokens for a house."`
}

func (c *call) check(ctx context.Context, in checkInput) (err error) {
	var plan wire.Document
	var report *wire.PlanReport
	if in.Plan == nil && in.Template == nil {
		plan, report, err = c.readDraft(ctx)
	} else {
		plan, report, err = c.examine(ctx, in.Source)
	}
	if err != nil {
		return err
	}
	c.describeReport(report)
	if in.ShowPlan {
		c.say("The plan:\n%s", plan)
	}
	return nil
}

func (c *call) readDraft(ctx context.Context) (wire.Document, *wire.PlanReport, error) {
	draft, err := ask[*wire.PlanDraft](ctx, c, &wire.GetDraft{})
	if err != nil {
		return "", nil, err
	}
	c.seen[c.where] = draft.Revision
	c.say("This is the draft, at revision %d.", draft.Revision)
	return draft.Plan, &draft.Report, nil
}

type saveInput struct {
	Place
	Source
	AllowProblems bool `json:"allow_problems,omitempty" jsonschema:"Save it even with problems, as unfinished work. It cannot be committed like that."`
}

func (c *call) save(ctx context.Context, in saveInput) error {
	plan, report, err := c.examine(ctx, in.Source)
	if err != nil {
		return err
	}
	if len(report.Problems) > 0 && !in.AllowProblems {
		c.describeReport(report)
		return errors.New("not saved: mend the problems, or give allow_problems")
	}
	draft, err := ask[*wire.PlanDraft](ctx, c, &wire.SaveDraft{Plan: plan, Revision: c.seen[c.where]})
	if err != nil {
		return c.explainStale(ctx, err)
	}
	c.seen[c.where] = draft.Revision
	c.say("Saved as the draft, at revision %d.", draft.Revision)
	c.describeReport(&draft.Report)
	if draft.Report.Pieces == 0 && len(draft.Report.Problems) == 0 {
		c.say("It is empty. Committing it takes down any house that stands there, and no bricks come back.")
	}
	return nil
}

// explainStale adds the way out to a refusal, if the draft is not the one that the assistant knows.
func (c *call) explainStale(ctx context.Context, refusal error) error {
	if _, refused := errors.AsType[*client.RefusedError](refusal); refused {
		if draft, err := ask[*wire.PlanDraft](ctx, c, &wire.GetDraft{}); err == nil && draft.Revision != c.seen[c.where] {
			return fmt.Errorf("%w\nThere is a draft that you have not seen. Look at it by calling plan_check with no plan, then try again", refusal)
		}
	}
	return refusal
}

func (c *call) commit(ctx context.Context, _ Place) error {
	if _, known := c.seen[c.where]; !known { // one that was drawn in a browser, or in an earlier conversation
		if _, _, err := c.readDraft(ctx); err != nil {
			return err
		}
	}
	house, err := ask[*wire.House](ctx, c, &wire.CommitPlan{Revision: c.seen[c.where]})
	if err != nil {
		return c.explainStale(ctx, err)
	}
	c.say("Committed.")
	c.describeHouse(house)
	c.priceMissing(ctx, house)
	return nil
}

type deliverInput struct {
	Place
	BuyMissing bool `json:"buy_missing,omitempty" jsonschema:"First buy, with your coins, the bricks that are due and that you do not carry."`
}

func (c *call) deliver(ctx context.Context, in deliverInput) error {
	before, err := ask[*wire.House](ctx, c, &wire.GetHouse{})
	if err != nil {
		return err
	}
	if lacking := total(before.Materials, missing); in.BuyMissing && lacking > 0 {
		if _, err := ask[*wire.House](ctx, c, &wire.BuyMissing{}); err != nil {
			return err
		}
		c.say("Bought %d bricks.", lacking)
	}
	house, err := ask[*wire.House](ctx, c, &wire.Deliver{})
	if err != nil {
		if !in.BuyMissing {
			c.priceMissing(ctx, before)
		}
		return err
	}
	c.describeHouse(house)
	c.priceMissing(ctx, house)
	return nil
}

// priceMissing says what buy_missing would cost.
func (c *call) priceMissing(ctx context.Context, house *wire.House) {
	if total(house.Materials, missing) == 0 {
		return
	}
	store, err := ask[*wire.Store](ctx, c, &wire.GetStore{})
	if err != nil {
		c.say("The store's prices are not known: %v", err)
		return
	}
	var price int64
	var unsold []string
	for _, material := range house.Materials {
		i := slices.IndexFunc(store.Materials, func(ware wire.Ware) bool { return ware.LOT == material.LOT && ware.Price > 0 })
		if i >= 0 {
			price += missing(material) * int64(store.Materials[i].Price)
		} else if missing(material) > 0 {
			unsold = append(unsold, material.Name)
		}
	}
	c.say("You lack %d bricks. plan_deliver with buy_missing buys them for %d coins; you have %d.", total(house.Materials, missing), price, store.Coins)
	c.list("The store does not sell", unsold, mostItems)
}
