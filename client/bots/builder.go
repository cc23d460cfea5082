package bots

import (
	"context"
	"errors"
	"fmt"
	"time"

	"brickyard/client"
	"brickyard/internal/frames"
	"brickyard/net/wire"
)

// firstRest is how many of the other bots' pauses a builder lives in its first house. Each rest is twice the last:
// every rebuild is kept in the property's history, so a demo that is left running must make few.
const firstRest = 10

const reopenPause = 500 * time.Millisecond

// builder plans houses over the socket, while its game client stands on the property.
type builder struct {
	*bot
	address string
	login   Login
	socket  *client.Socket
}

func (b *bot) buildHouses(ctx context.Context, config Config, login Login) error {
	if err := b.join(ctx, config, login); err != nil {
		return err
	}
	defer b.client.Close()
	mason := &builder{bot: b, address: config.HTTPAddress, login: login}
	if err := mason.openSocket(ctx); err != nil {
		return err
	}
	defer func() { _ = mason.socket.Close() }()

	const longestRest = 365 * 24 * time.Hour
	for rest := firstRest * config.Pace; ; rest = min(2*rest, longestRest) {
		err := b.act(ctx, mason.buildHouse)
		for ; isSocketShutdown(err); err = b.act(ctx, mason.buildHouse) {
			if err := mason.reopenSocket(ctx); err != nil {
				return err
			}
		}
		if err != nil || b.report.Actions == config.Actions {
			return err
		}
		if err := b.client.Idle(ctx, rest); err != nil {
			return err
		}
	}
}

func (b *builder) openSocket(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, actionLimit)
	defer cancel()
	socket, err := client.OpenSocket(ctx, b.address, client.SocketLogin{Account: b.login.User, Password: b.login.Password, Character: b.login.Character})
	if err == nil {
		b.socket = socket
	}
	return err
}

// reopenSocket is for a node that has stopped while the game goes on. If the game stops too, its client hears of that meanwhile.
func (b *builder) reopenSocket(ctx context.Context) error {
	_ = b.socket.Close()
	b.log.Info("the socket's server has stopped; trying it again", "address", b.address, "for", actionLimit)
	for limit := time.Now().Add(actionLimit); ; {
		if err := b.client.Idle(ctx, reopenPause); err != nil {
			return err
		}
		err := b.openSocket(ctx)
		if err == nil {
			return nil
		}
		if time.Now().After(limit) {
			return fmt.Errorf("the game goes on, but the server at %s has stopped and not come back: %w", b.address, err)
		}
	}
}

func isSocketShutdown(err error) bool {
	goodbye, ok := errors.AsType[*client.SocketError](err)
	return ok && goodbye.Code == frames.Shutdown
}

// buildHouse finishes the project that an earlier run has left, or else starts one.
func (b *builder) buildHouse(ctx context.Context) error {
	if b.view.Zone().Clone != b.view.Clone() {
		if err := b.goHome(ctx); err != nil {
			return err
		}
	}
	if err := b.openToVisitors(ctx); err != nil {
		return err
	}
	house, err := client.Ask[*wire.House](ctx, b.socket, &wire.GetHouse{})
	if err == nil && house.Project == "" {
		house, err = b.startProject(ctx, house)
	}
	if err == nil && house != nil && !house.Raised {
		house, err = b.supply(ctx, house)
	}
	if err != nil || house == nil || !house.Raised {
		return err
	}

	if err := b.client.Sync(ctx); err != nil {
		return err
	}
	b.report.Houses++
	b.log.Info("raised a house", "models", len(b.view.Models()))
	if len(b.view.Models()) == 0 {
		return contradictionf("a house was raised, and no model has appeared")
	}
	return b.furnish(ctx, house.Waiting)
}

// startProject gives nil if the builder can pay for no house.
func (b *builder) startProject(ctx context.Context, standing *wire.House) (*wire.House, error) {
	store, err := client.Ask[*wire.Store](ctx, b.socket, &wire.GetStore{})
	if err == nil && store.PermitNeeded && store.Permits == 0 {
		if store, err = client.Ask[*wire.Store](ctx, b.socket, &wire.BuyPermit{}); err == nil {
			b.log.Info("bought a building permit", "coins_left", store.Coins)
		}
	}
	if err != nil {
		return nil, err
	}
	chosen, err := b.chooseDesign(ctx, store, standing.Built)
	if err != nil {
		return nil, err
	}
	if chosen == nil {
		b.log.Info("cannot pay for a new house", "coins", store.Coins)
		return nil, nil
	}

	draft, err := client.Ask[*wire.PlanDraft](ctx, b.socket, &wire.GetDraft{})
	if err == nil {
		draft, err = client.Ask[*wire.PlanDraft](ctx, b.socket, &wire.SaveDraft{Plan: chosen.Plan, Revision: draft.Revision})
	}
	if err != nil {
		return nil, err
	}
	house, err := client.Ask[*wire.House](ctx, b.socket, &wire.CommitPlan{Revision: draft.Revision})
	if err == nil {
		b.log.Info("planned a house", "kind", chosen.kind, "style", chosen.style, "bricks_due", bricksDue(house))
	}
	return house, err
}

type design struct {
	*wire.PlanTemplate
	kind, style string
	price       int64
}

// chooseDesign takes any house that leaves most of the builder's coins for later, or else the cheapest within its means.
func (b *builder) chooseDesign(ctx context.Context, store *wire.Store, standing wire.Document) (cheapest *design, _ error) {
	const shareOfCoins = 3
	seed := b.random.Uint32()
	list, err := client.Ask[*wire.TemplateList](ctx, b.socket, &wire.ListTemplates{Seed: seed})
	if err != nil {
		return nil, err
	}
	style := list.Style
	if len(list.Styles) > 0 {
		style = list.Styles[b.random.IntN(len(list.Styles))]
	}
	for _, i := range b.random.Perm(len(list.Templates)) {
		d := &design{kind: list.Templates[i].Kind, style: style}
		d.PlanTemplate, err = client.Ask[*wire.PlanTemplate](ctx, b.socket, &wire.GetTemplate{Kind: d.kind, Style: style, Seed: seed})
		if err != nil {
			return nil, err
		}
		var sold bool
		d.price, sold = priceOfMissing(d.Report.Materials, store)
		switch {
		case !sold || d.price > store.Coins || len(d.Report.Problems) > 0 || d.Plan == standing:
		case d.price <= store.Coins/shareOfCoins:
			return d, nil
		case cheapest == nil || d.price < cheapest.price:
			cheapest = d
		}
	}
	return cheapest, nil
}

func priceOfMissing(materials []wire.Material, store *wire.Store) (total int64, sold bool) {
	prices := pricesOf(store.Materials)
	for _, material := range materials {
		missing := int64(max(0, material.Due-material.Carried))
		if missing > 0 && prices[material.LOT] == 0 {
			return 0, false
		}
		total += missing * prices[material.LOT]
	}
	return total, true
}

func pricesOf(wares []wire.Ware) map[wire.LOT]int64 {
	prices := map[wire.LOT]int64{}
	for _, ware := range wares {
		prices[ware.LOT] = int64(ware.Price)
	}
	return prices
}

func bricksDue(house *wire.House) (due int32) {
	for _, material := range house.Materials {
		due += material.Due
	}
	return due
}

func (b *builder) supply(ctx context.Context, house *wire.House) (*wire.House, error) {
	var missing int32
	for _, material := range house.Materials {
		missing += max(0, material.Due-material.Carried)
	}
	if missing > 0 {
		if _, err := b.socket.Request(ctx, &wire.BuyMissing{}); err != nil {
			return nil, err
		}
		b.log.Info("bought the missing bricks", "bricks", missing)
	}
	after, err := client.Ask[*wire.House](ctx, b.socket, &wire.Deliver{})
	if err == nil {
		b.log.Info("delivered bricks", "bricks", bricksDue(house)-bricksDue(after))
	}
	return after, err
}

// furnish buys as much of the waiting furniture as is sold, and as the coins reach to.
func (b *builder) furnish(ctx context.Context, waiting []wire.ItemCount) error {
	store, err := client.Ask[*wire.Store](ctx, b.socket, &wire.GetStore{})
	if err != nil {
		return err
	}
	var order wire.BuyItems
	var pieces int64
	prices, coins := pricesOf(store.Furniture), store.Coins
	for _, wanted := range waiting {
		if price := prices[wanted.LOT]; price > 0 && price <= coins {
			count := min(int64(wanted.Count), coins/price)
			order.Items = append(order.Items, wire.ItemCount{LOT: wanted.LOT, Count: int32(count)})
			pieces, coins = pieces+count, coins-count*price
		}
	}
	if pieces == 0 {
		return nil
	}
	if store, err = client.Ask[*wire.Store](ctx, b.socket, &order); err != nil {
		return err
	}
	b.log.Info("furnished the house", "pieces", pieces, "coins_left", store.Coins)
	return b.client.Sync(ctx)
}
