package bench

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"brickyard/client"
	"brickyard/net/wire"
)

const (
	wall      wire.LOT = 12504
	wallsEach int      = 20_000

	modelPlaced, modelRemoved = 14, 16
	puttingAway               = 1

	// answerLimit is how long past the end of a phase its last answers are waited for.
	answerLimit = 30 * time.Second
)

// bot is a player who sends the least that the server needs, since the two share the machine.
type bot struct {
	*client.Client
	random   *rand.Rand
	stack    wire.ObjectID
	standing []wire.ObjectID
	due      []time.Time // of the changes that are not answered yet
	waits    []time.Duration
}

// isScenery picks out what a bot has no use for once it is editing: objects, and the list of models.
func isScenery(packet []byte) bool {
	const gamePacket, messageIDAt = 0x53, 16
	if len(packet) < messageIDAt+2 {
		return len(packet) > 0 && packet[0] != gamePacket
	}
	return packet[0] != gamePacket || uint32(binary.LittleEndian.Uint16(packet[messageIDAt:])) == modelListID
}

var modelListID = wire.TypeOf(&wire.GetModelsOnProperty{}).ID

func (b *bot) somewhere() wire.Vec3 {
	at := b.View().Spawn()
	at.X += 40*b.random.Float32() - 20
	at.Z += 40*b.random.Float32() - 20
	return at
}

func (b *bot) place(due time.Time) error {
	if stack, ok := b.View().Item(b.stack); !ok || int(stack.Count) <= len(b.due) {
		stacks := b.View().Items(wire.BagModels)
		i := slices.IndexFunc(stacks, func(item client.Item) bool { return item.LOT == wall && int(item.Count) > len(b.due) })
		if i < 0 {
			return errors.New("a bot has placed all its models; measure for a shorter time, or with more players")
		}
		b.stack = stacks[i].ID
	}
	b.due = append(b.due, due)
	return b.Send(&wire.UpdateModelFromClient{ItemID: b.stack, Position: b.somewhere(), Rotation: wire.Identity})
}

// change places a model, or puts one away again, so that the property stays the same size.
func (b *bot) change(due time.Time) error {
	if len(b.standing) == 0 {
		return b.place(due)
	}
	model := b.standing[0]
	b.standing, b.due = b.standing[1:], append(b.due, due)
	return b.Send(&wire.DeleteModelFromClient{ModelID: model, Reason: puttingAway})
}

func (b *bot) hear(ctx context.Context) error {
	b.Skip = isScenery
	message, err := b.Next(ctx)
	switch m := message.(type) {
	case *wire.HandleUGCEquipPreCreateBasedOnEditMode:
		b.standing = append(b.standing, m.ModelID)
	case *wire.PlaceModelResponse:
		if len(b.due) == 0 || (m.Response != modelPlaced && m.Response != modelRemoved) {
			return fmt.Errorf("a change of %s was refused: %v", b.View().Name(), b.View().Chat())
		}
		b.waits, b.due = append(b.waits, time.Since(b.due[0])), b.due[1:]
	}
	return err
}

func (b *bot) listenUntil(ctx context.Context, end time.Time) error {
	wait, cancel := context.WithDeadline(ctx, end)
	defer cancel()
	for {
		if err := b.hear(wait); errors.Is(err, context.DeadlineExceeded) {
			return ctx.Err()
		} else if err != nil {
			return err
		}
	}
}

func (b *bot) awaitAnswers(ctx context.Context) (err error) {
	for err == nil && len(b.due) > 0 {
		err = b.hear(ctx)
	}
	return err
}

// pace is how often a bot acts. It keeps to that whether or not it has been answered.
type pace struct {
	step           time.Duration
	moves          bool // at every step
	stepsPerChange int
	change         func(*bot, time.Time) error
}

func (p pace) play(ctx context.Context, b *bot, start, end time.Time) error {
	due := start.Add(time.Duration(b.random.Int64N(int64(p.step))))
	for step := b.random.IntN(p.stepsPerChange); due.Before(end); step, due = step+1, due.Add(p.step) {
		err := b.listenUntil(ctx, due)
		if err == nil && p.moves {
			err = b.Move(b.somewhere(), wire.Identity)
		}
		if err == nil && step%p.stepsPerChange == 0 {
			err = p.change(b, due)
		}
		if err != nil {
			return err
		}
	}
	return b.awaitAnswers(ctx)
}
