package e2e

import (
	"fmt"
	"strings"
	"testing"

	"brickyard/client"
	"brickyard/internal/gamefiles/fakeclient"
	"brickyard/net/wire"
)

func TestAPackedClientSuppliesTheWorld(t *testing.T) {
	t.Parallel()
	const bricksInRetail, levelBorder = 1909, 0x3F02
	files := fakeclient.Sample()
	for i := range bricksInRetail {
		files.AddBrick(30000+i, fmt.Sprint("Brick ", i), 900000+i)
	}
	plaque := fakeclient.SpawnerOf(fakeclient.PlaqueSpawner, fakeclient.Plaque, 2)
	plaque.Scale = 1.5
	files.Files[fakeclient.SceneFile] = fakeclient.Scene(48, 7, plaque, fakeclient.Near(levelBorder, fakeclient.Border, 4))
	delete(files.Files, "BrickModels/bench.lxfml")
	f := newFolder(t)
	s := f.serve("--client", files.Packed(t))
	f.addAccount("ann")

	ctx := patience(t)
	c, err := client.Login(ctx, s.auth, "ann", password)
	check(t, err)
	defer c.Close()
	check(t, c.Send(&wire.CharacterCreateRequest{NameParts: [3]uint32{1, 2, 0}}))
	list, err := client.Await[*wire.CharacterListResponse](ctx, c)
	for err == nil && len(list.Characters) == 0 {
		list, err = client.Await[*wire.CharacterListResponse](ctx, c)
	}
	check(t, err)
	equal(t, "name", list.Characters[0].Name, "BraveCometAnt")

	var checksum uint32
	built := map[wire.LOT]*wire.Construction{}
	c.OnMessage = func(m wire.Message) {
		switch m := m.(type) {
		case *wire.LoadStaticZone:
			checksum = m.Checksum
		case *wire.Construction:
			built[m.LOT] = m
		}
	}
	check(t, c.Enter(ctx, list.Characters[0].ID))
	ann := player{c, t}
	check(t, ann.Sync(ctx))
	equal(t, "checksum", checksum, fakeclient.Checksum)
	equal(t, "spawn", ann.View().Spawn(), wire.Vec3{X: 100, Y: 20, Z: -200})
	equal(t, "the last kind of brick", ann.View().Count(wire.BagBricks, 30000+bricksInRetail-1), 100)

	equal(t, "the plaque's spawner", *built[fakeclient.Plaque].SpawnerID, 1<<46|fakeclient.PlaqueSpawner)
	equal(t, "the plaque's scale", *built[fakeclient.Plaque].Scale, 1.5)
	pad, err := built[fakeclient.LaunchPad].ReadComponents(wire.Components{
		SimplePhysics: &wire.SimplePhysics{}, Buff: &wire.Buff{}, Destroyable: &wire.Destroyable{}, Render: &wire.Render{},
	})
	check(t, err)
	equal(t, "where the launch pad is", pad.SimplePhysics.Pose.Position, wire.Vec3{X: 108, Y: 20, Z: -200})
	equal(t, "the border, which the client makes itself", built[fakeclient.Border], nil)
	check(t, ann.Send(&wire.RequestUse{Object: 1<<46 | levelBorder}))
	_, err = client.Await[*wire.StartArrangingWithItem](ctx, c)
	check(t, err)

	check(t, ann.StartEditing(ctx))
	ann.placeWall(39)
	bench := ann.itemOf(fakeclient.Bench)
	_, err = ann.Place(ctx, bench.ID, wire.Vec3{X: 141, Y: 20, Z: -200}, wire.Identity)
	contains(t, errorOf[*client.RefusedError](t, err).Text, "That is outside the property.")
	_, err = ann.Place(ctx, bench.ID, ann.View().Spawn(), wire.Identity)
	check(t, err)
	equal(t, "the bench has its own destroyable", built[fakeclient.Bench].Components.Destroyable != nil, true)
	equal(t, "models", len(ann.View().Models()), 2)
	equal(t, "lines about the lost file", strings.Count(s.log.String(), "BENCH.lxfml"), 1)
}

func TestWhatAClientLacksIsKept(t *testing.T) {
	t.Parallel()
	const lampPost = 100010 // only in the built-in catalogue
	f, s := serveFor(t, "ann")
	ann := s.join("ann")
	check(t, ann.StartEditing(patience(t)))
	_, err := ann.Place(patience(t), ann.itemOf(lampPost).ID, ann.View().Spawn(), wire.Identity)
	check(t, err)
	check(t, ann.StopEditing(patience(t)))
	before := ann.belongings()
	s.kill()

	s = f.serve("--client", fakeclient.Sample().SQLite(t))
	ann = s.join("ann")
	equal(t, "models that the client is sent", len(ann.belongings().Models), 0)
	s.awaitLog("no such model.*100010")
	s.kill()

	equal(t, "belongings", f.serve().join("ann").belongings(), before)
}

func (p player) itemOf(lot wire.LOT) client.Item {
	p.t.Helper()
	for _, item := range p.View().Items(wire.BagModels) {
		if item.LOT == lot {
			return item
		}
	}
	p.t.Fatalf("there is no LOT %d in the bag", lot)
	return client.Item{}
}
