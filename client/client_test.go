package client_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"brickyard/client"
	"brickyard/internal/testserver"
	"brickyard/net/wire"
)

// patience turns a hang into a failure.
func patience(t *testing.T) context.Context {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	t.Cleanup(cancel)
	return ctx
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func errorOf[E error](t *testing.T, err error) E {
	t.Helper()
	typed, ok := errors.AsType[E](err)
	if !ok {
		t.Fatalf("got %v, want a %T", err, typed)
	}
	return typed
}

func join(t *testing.T, server *testserver.Server, name string) *client.Client {
	t.Helper()
	c, err := client.Play(patience(t), server.Auth, name, server.AddAccount(name, 0), name)
	check(t, err)
	t.Cleanup(func() { _ = c.Close() })
	return c
}

// visit brings Bob to Ann's property.
func visit(t *testing.T) (ann, bob *client.Client) {
	t.Helper()
	server := testserver.Start(t)
	ann, bob = join(t, server, "Ann"), join(t, server, "Bob")
	check(t, ann.SetPrivacy(patience(t), client.Public))
	_, err := bob.Command(patience(t), "/visit Ann")
	check(t, err)
	equal(t, "where Bob is", bob.View().Zone().Clone, ann.View().Clone())
	return ann, bob
}

func TestPlayArrivesOnTheOwnProperty(t *testing.T) {
	t.Parallel()
	view := join(t, testserver.Start(t), "Ann").View()
	equal(t, "name", view.Name(), "Ann")
	equal(t, "ready", view.Ready(), true)
	equal(t, "clone", view.Zone().Clone, view.Clone())
	equal(t, "owner", view.Property().OwnerID, view.ID())
	equal(t, "bricks", view.Count(wire.BagBricks, brickLOT), 100)
}

func TestLoginReportsAWrongPassword(t *testing.T) {
	t.Parallel()
	server := testserver.Start(t)
	_, err := client.Login(patience(t), server.Auth, "ann", server.AddAccount("ann", 0)+"x")
	equal(t, "result", errorOf[*client.LoginError](t, err).Result, wire.LoginWrongCredentials)
}

func TestCharacterSelect(t *testing.T) {
	t.Parallel()
	server, ctx := testserver.Start(t), patience(t)
	c, err := client.Login(ctx, server.Auth, "ann", server.AddAccount("ann", 0))
	check(t, err)
	defer c.Close()
	if err := c.Sync(ctx); !errors.Is(err, client.ErrNotInWorld) {
		t.Errorf("Sync at character select: %v", err)
	}

	first, err := c.CreateCharacter(ctx, "First", wire.Looks{})
	check(t, err)
	second, err := c.CreateCharacter(ctx, "Second", wire.Looks{})
	check(t, err)
	_, err = c.CreateCharacter(ctx, "First", wire.Looks{})
	equal(t, "creating a twin", errorOf[*client.RefusedError](t, err).Code, int(wire.CreateCustomNameTaken))
	err = c.RenameCharacter(ctx, second.ID, "First")
	equal(t, "renaming to a twin", errorOf[*client.RefusedError](t, err).Code, int(wire.RenameTaken))

	check(t, c.Enter(ctx, first.ID))
	check(t, c.RenameCharacter(ctx, second.ID, "Third"))
	check(t, c.Enter(ctx, second.ID))
	equal(t, "name", c.View().Name(), "Third")

	check(t, c.DeleteCharacter(ctx, first.ID))
	_ = errorOf[*client.RefusedError](t, c.DeleteCharacter(ctx, first.ID))
	left, err := c.Characters(ctx)
	check(t, err)
	equal(t, "characters left", len(left), 1)
	equal(t, "ready", c.View().Ready(), false)
}

func TestASecondLoginDisconnectsTheFirst(t *testing.T) {
	t.Parallel()
	server, ctx := testserver.Start(t), patience(t)
	password := server.AddAccount("ann", 0)
	first, err := client.Play(ctx, server.Auth, "ann", password, "Ann")
	check(t, err)
	defer first.Close()
	second, err := client.Play(ctx, server.Auth, "ann", password, "Ann")
	check(t, err)
	defer second.Close()

	equal(t, "character", second.View().ID(), first.View().ID())
	for range 2 {
		equal(t, "reason", errorOf[*client.DisconnectError](t, first.Sync(ctx)).Reason, wire.DisconnectDuplicateLogin)
	}
}

func TestAWaitingClientHearsOfAShutdown(t *testing.T) {
	t.Parallel()
	server := testserver.Start(t)
	ann := join(t, server, "Ann")
	server.Close()
	_, err := client.Await[*wire.PlayerReady](patience(t), ann)
	equal(t, "reason", errorOf[*client.DisconnectError](t, err).Reason, wire.DisconnectShutdown)
}

func TestAContextEndsAWaitAndCloseEndsTheClient(t *testing.T) {
	t.Parallel()
	ann := join(t, testserver.Start(t), "Ann")
	brief, cancel := context.WithTimeout(t.Context(), time.Millisecond)
	defer cancel()
	if err := ann.Idle(brief, time.Hour); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("Idle: %v", err)
	}
	check(t, ann.Idle(patience(t), time.Millisecond))
	check(t, ann.Sync(patience(t)))

	check(t, ann.Close())
	if err := ann.Sync(patience(t)); !errors.Is(err, client.ErrClosed) {
		t.Errorf("Sync after Close: %v", err)
	}
}

func TestCommandReturnsItsOwnLines(t *testing.T) {
	t.Parallel()
	ann, ctx := join(t, testserver.Start(t), "Ann"), patience(t)
	help, err := ann.Command(ctx, "help")
	check(t, err)
	equal(t, "help names /visit", strings.Contains(strings.Join(help, "\n"), "/visit"), true)
	lines, err := ann.Command(ctx, "/visit Nobody")
	check(t, err)
	equal(t, "lines", lines, []string{"Nobody has that name."})
}

func TestPlayersSeeAndHearEachOther(t *testing.T) {
	t.Parallel()
	ann, bob := visit(t)
	ctx := patience(t)
	check(t, bob.Say(ctx, "Hello"))
	for !slices.Contains(ann.View().Chat(), client.ChatLine{Channel: wire.ChannelLocal, Sender: "Bob", Text: "Hello"}) {
		_, err := client.Await[*wire.ChatMessage](ctx, ann)
		check(t, err)
	}

	there := bob.View().Spawn()
	there.X += 5
	check(t, bob.Move(there, wire.Identity))
	equal(t, "Bob's own position", bob.View().Position(), there)
	for !slices.ContainsFunc(ann.View().Players(), func(p client.Player) bool { return p.Name == "Bob" && p.Position == there }) {
		_, err := ann.Next(ctx)
		check(t, err)
	}
}

func TestAVisitorIsRefusedWithTheServersWords(t *testing.T) {
	t.Parallel()
	_, bob := visit(t)
	ctx := patience(t)
	equal(t, "editing", errorOf[*client.RefusedError](t, bob.StartEditing(ctx)).Text, "Only the owner can build here.")
	_ = errorOf[*client.RefusedError](t, bob.SetPrivacy(ctx, client.Public))
	_ = errorOf[*client.RefusedError](t, bob.TakeBricks(ctx, brickLOT, 3))
	equal(t, "bricks", bob.View().Count(wire.BagBricks, brickLOT), 100)
	_, err := bob.Save(ctx, client.PackSD0(towers(bob, 3, 1)))
	equal(t, "save reason", errorOf[*client.RefusedError](t, err).Code, int(wire.SavePlacementFailed))
}

func TestAnUnaskedTransferIsFollowed(t *testing.T) {
	t.Parallel()
	ann, bob := visit(t)
	ctx := patience(t)
	loads := 0
	bob.OnMessage = func(m wire.Message) {
		if _, ok := m.(*wire.LoadStaticZone); ok {
			loads++
		}
	}
	check(t, ann.StartEditing(ctx))
	if err := bob.Sync(ctx); !errors.Is(err, client.ErrTransferred) {
		t.Fatalf("Sync: %v", err)
	}
	equal(t, "zones loaded", loads, 1)
	check(t, bob.StartEditing(ctx))
	check(t, bob.StopEditing(ctx))

	check(t, ann.StopEditing(ctx))
	_, err := bob.Command(ctx, "/visit Ann")
	check(t, err)
	check(t, ann.StartEditing(ctx))
	_, err = client.Await[*wire.TransferToWorld](ctx, bob)
	check(t, err)
	equal(t, "where Bob is", bob.View().Property().OwnerName, "Bob")
}

func TestAPlayerWhoIsTurnedAwayEndsUpAtHome(t *testing.T) {
	t.Parallel()
	server, ctx := testserver.Start(t), patience(t)
	ann, bob := join(t, server, "Ann"), join(t, server, "Bob")
	check(t, ann.SetPrivacy(ctx, client.Public))
	transfers := 0
	bob.OnMessage = func(m wire.Message) {
		if _, ok := m.(*wire.TransferToWorld); ok {
			transfers++
			check(t, ann.SetPrivacy(ctx, client.Private))
		}
	}
	lines, err := bob.Command(ctx, "/visit Ann")
	check(t, err)
	equal(t, "transfers", transfers, 2)
	equal(t, "where Bob is", bob.View().Zone().Clone, bob.View().Clone())
	equal(t, "lines", lines, []string{"That property is private."})
}

func TestASkippedPacketIsNeitherHeardNorShown(t *testing.T) {
	t.Parallel()
	ann, bob := visit(t)
	var heard []string
	bob.OnMessage = func(m wire.Message) {
		if line, ok := m.(*wire.ChatMessage); ok && strings.HasPrefix(line.Text, "Ann says") {
			heard = append(heard, line.Text)
		}
	}
	bob.Skip = func(packet []byte) bool {
		m, _ := wire.Decode(wire.FromServer, packet)
		line, ok := m.(*wire.ChatMessage)
		return ok && line.Text == "Ann says this"
	}
	check(t, ann.Send(&wire.GeneralChat{Text: "Ann says this"}))
	check(t, ann.Send(&wire.GeneralChat{Text: "Ann says that"}))
	for len(heard) == 0 {
		_, err := bob.Next(patience(t))
		check(t, err)
	}
	equal(t, "heard first", heard[0], "Ann says that")
	equal(t, "in the view", strings.Contains(fmt.Sprint(bob.View().Chat()), "Ann says this"), false)
}
