package bots

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"time"

	"brickyard/client"
	"brickyard/net/wire"
)

// actionLimit is how long a bot waits for a server that keeps the connection alive and does not answer.
const actionLimit = time.Minute

type bot struct {
	client   *client.Client
	view     *client.View
	random   *rand.Rand
	log      *slog.Logger
	report   Report
	nextPlot int
	theme    *theme                                                    // nil unless it puts on a show
	give     func(context.Context, wire.ObjectID, wire.LOT, int) error // nil if nobody gives it bricks
	opened   bool                                                      // its property has been named and made public
}

func (b *bot) join(ctx context.Context, config Config, login Login) error {
	entering, cancel := context.WithTimeout(ctx, actionLimit)
	defer cancel()
	c, err := client.Dialer{WorldHost: config.WorldHost}.Play(entering, config.Address, login.User, login.Password, login.Character)
	if err != nil {
		return err
	}
	b.client, b.view = c, c.View()
	b.log.Info("joined", "map", b.view.Zone().Map, "models", len(b.view.Models()))
	return nil
}

func (b *bot) play(ctx context.Context, config Config, login Login, delay time.Duration) error {
	if err := b.join(ctx, config, login); err != nil {
		return err
	}
	defer b.client.Close()
	for config.Actions == 0 || b.report.Actions < config.Actions {
		if b.hasBareBed() {
			delay /= openingHaste
		}
		if err := b.client.Idle(ctx, delay); err != nil {
			return err
		}
		if err := b.act(ctx, b.chooseAction()); err != nil {
			return err
		}
		delay = config.Pace
	}
	return nil
}

func (b *bot) act(ctx context.Context, action func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, actionLimit)
	defer cancel()

	err := action(ctx)
	if refusal, ok := errors.AsType[*client.RefusedError](err); ok {
		b.log.Info("was refused", "request", refusal.Request, "why", refusal.Text)
		b.report.Refusals++
	} else if errors.Is(err, client.ErrTransferred) {
		b.log.Info("was sent elsewhere", "map", b.view.Zone().Map, "clone", b.view.Zone().Clone)
	} else if err != nil {
		return err
	}
	b.report.Actions++
	return nil
}

// chooseAction makes the first action a save, and every second one after it.
func (b *bot) chooseAction() func(context.Context) error {
	if b.view.Zone().Clone != b.view.Clone() {
		return b.goHome
	}
	if b.theme != nil {
		return b.chooseForShow()
	}
	if b.report.Actions%2 == 0 {
		return b.build
	}
	pastimes := []func(context.Context) error{b.walk, b.walk, b.chat, b.decorate, b.decorate}
	return pastimes[b.random.IntN(len(pastimes))]
}

func (b *bot) goHome(ctx context.Context) error {
	if _, err := b.client.Command(ctx, "/home"); err != nil {
		return err
	}
	b.log.Info("asked to go home")
	return nil
}

func (b *bot) walk(ctx context.Context) error {
	const furthest = 10
	to := b.nearSpawn(float32(b.random.IntN(2*furthest+1)-furthest), float32(b.random.IntN(2*furthest+1)-furthest))
	if err := b.client.Move(to, wire.Identity); err != nil {
		return err
	}
	if err := b.client.Sync(ctx); err != nil {
		return err
	}
	b.log.Info("walked", "to", describe(to))
	return nil
}

var smallTalk = []string{
	"Hello!", "I need more bricks.", "One more tower, I think.", "Does this look straight to you?",
	"Nice day for building.", "Where did I put that bench?",
}

func (b *bot) chat(ctx context.Context) error {
	text := smallTalk[b.random.IntN(len(smallTalk))]
	if err := b.client.Say(ctx, text); err != nil {
		return err
	}
	b.log.Info("said", "text", text)
	return nil
}

// edit does some work with the thinking hat on, and then checks the view.
func (b *bot) edit(ctx context.Context, work func() error) error {
	if err := b.client.StartEditing(ctx); err != nil {
		return err
	}
	outcome := work()
	if _, refused := errors.AsType[*client.RefusedError](outcome); outcome != nil && !refused {
		return outcome
	}
	if err := b.client.StopEditing(ctx); err != nil {
		return err
	}
	if err := checkAfterEditing(b.view); err != nil {
		return err
	}
	return outcome
}

func describe(position wire.Vec3) string { return fmt.Sprintf("%.0f,%.0f", position.X, position.Z) }
