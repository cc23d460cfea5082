package client_test

import (
	"context"
	"errors"
	"fmt"
	"os"

	"brickyard/client"
	"brickyard/net/wire"
)

func Example() {
	build := func(ctx context.Context) error {
		house, err := os.ReadFile("house.lxfml")
		if err != nil {
			return err
		}
		c, err := client.Play(ctx, "localhost:1001", "ann", os.Getenv("PASSWORD"), "Ann")
		if err != nil {
			return err
		}
		defer c.Close()

		models, err := c.Build(ctx, house)
		if refusal, ok := errors.AsType[*client.RefusedError](err); ok && wire.SaveReason(refusal.Code) == wire.SaveNotEnoughBricks {
			return c.Say(ctx, "Has anyone got bricks to spare?")
		}
		if err != nil {
			return err
		}
		fmt.Println("built", len(models), "models;", len(c.View().Models()), "stand here now")
		return c.SetPrivacy(ctx, client.Public)
	}
	if err := build(context.Background()); err != nil {
		fmt.Println(err)
	}
}
