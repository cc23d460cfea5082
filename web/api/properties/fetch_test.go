package properties_test

import (
	"context"
	"testing"
	"time"

	"brickyard/client"
	"brickyard/db"
	"brickyard/formats/lxfml"
	"brickyard/internal/testserver"
	"brickyard/net/wire"
	"brickyard/web/route"
)

// Her client arrives before, during or after the rollback, as it happens.
func TestARollbackBringsOverAnOwnerWhoPlaysElsewhere(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	server := testserver.Start(t)
	ann, operator := newOwner(t, server, "Ann"), server.Console("Olive", 9)
	ann.build(lxfml.TowerSpec{Bricks: 3})
	home, held := ann.game.View().Zone().Map, len(ann.game.View().Items(wire.BagModels))
	goAway := func() {
		_, err := ann.game.Command(ctx, "/home 1250")
		check(t, err)
		same(t, "her map", ann.game.View().Zone().Map, 1250)
	}
	for version := range 2 {
		goAway()
		arrived := make(chan error, 1)
		go func() {
			_, err := client.Await[*wire.TransferToWorld](ctx, ann.game)
			arrived <- err
		}()
		operator.Send("POST "+ann.path+"/rollback", map[string]int{"version": version}, nil)
		check(t, <-arrived)
		check(t, ann.game.Sync(ctx))
		view := ann.game.View()
		same(t, "her map, and the models that stand and that she holds",
			[]any{view.Zone().Map, len(view.Models()), len(view.Items(wire.BagModels))}, []any{home, version, held + 1 - version})
	}
	_, err := server.Store.Audit(ctx, func(found db.Finding) { t.Error(found.Text) })
	check(t, err)

	goAway()
	_, err = server.Store.Prune(ctx, time.Now().Add(time.Hour))
	check(t, err)
	same(t, "a pruned version", operator.Refused("POST "+ann.path+"/rollback", map[string]int{"version": 0}).Code, route.NotFound)
	check(t, ann.game.Sync(ctx))
	same(t, "her map after that", ann.game.View().Zone().Map, 1250)
}
