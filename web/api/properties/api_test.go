package properties_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image/png"
	"mime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"brickyard/client"
	"brickyard/formats/lxfml"
	"brickyard/internal/testserver"
	"brickyard/net/wire"
	"brickyard/web/api/properties"
	"brickyard/web/route"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func same[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

// owner is in the game and in the console at once.
type owner struct {
	*testserver.Console
	t    testing.TB
	game *client.Client
	path string // of the property
}

func newOwner(t testing.TB, server *testserver.Server, name string) *owner {
	t.Helper()
	o := &owner{Console: server.Console(name, 0), t: t}
	var err error
	o.game, err = client.Play(t.Context(), server.Auth, name, o.Password, name)
	check(t, err)
	t.Cleanup(func() { _ = o.game.Close() })
	o.path = fmt.Sprintf("/api/properties/%d", get[properties.PropertyPage](o.Console, "/api/properties?filter=mine").Properties[0].ID)
	return o
}

func get[T any](c *testserver.Console, path string) (answer T) {
	c.Get(path, &answer)
	return answer
}

func (o *owner) build(spec lxfml.TowerSpec) client.Model {
	o.t.Helper()
	models, err := o.game.Build(o.t.Context(), lxfml.Towers(spec))
	check(o.t, err)
	return models[0]
}

func (o *owner) putAway(model client.Model) client.Item {
	o.t.Helper()
	check(o.t, o.game.StartEditing(o.t.Context()))
	item, err := o.game.PutAway(o.t.Context(), model.ID)
	check(o.t, err)
	check(o.t, o.game.StopEditing(o.t.Context()))
	return item
}

// name names a model, or with 0 the property.
func (o *owner) name(model wire.ObjectID, name string) {
	o.t.Helper()
	check(o.t, o.game.Send(&wire.UpdatePropertyOrModelForFilterCheck{
		GameMessage: wire.GameMessage{Subject: o.game.View().ID()}, IsProperty: model == 0, UGID: model, NewName: name,
	}))
	check(o.t, o.game.Sync(o.t.Context()))
}

// summary is the version, the bricks of each added model, and how many were removed.
func (o *owner) summary(query string) string {
	changes := get[properties.ModelChanges](o.Console, o.path+"/models"+query)
	var bricks []int
	for _, model := range changes.Added {
		bricks = append(bricks, model.Bricks)
	}
	slices.Sort(bricks)
	return fmt.Sprintf("version %d of %d, whole %t, added %v, removed %d", changes.Version, changes.Latest, changes.Whole, bricks, len(changes.Removed))
}

// bricksOf gives the count of each answer, or -1 for a stand-in.
func bricksOf(c *testserver.Console, path string, lots []int32, models ...client.Model) (counts []int) {
	var ids []route.ID
	for _, model := range models {
		ids = append(ids, route.ID(model.BlueprintID))
	}
	var answer properties.PackedModels
	c.Send("POST "+path+"/bricks", map[string]any{"blueprints": ids, "lots": lots}, &answer)
	for _, packed := range answer.Models {
		count := int(binary.LittleEndian.Uint32(packed.Parts))
		if packed.StandIn {
			count = -1
		}
		counts = append(counts, count)
	}
	return counts
}

func TestWhoMayDoWhat(t *testing.T) {
	t.Parallel()
	server := testserver.Start(t)
	ann, bob, operator := newOwner(t, server, "Ann"), newOwner(t, server, "Bob"), server.Console("Olive", 9)
	gone := ann.build(lxfml.TowerSpec{Bricks: 3})
	ann.putAway(gone)
	standing := ann.build(lxfml.TowerSpec{Bricks: 5})

	statuses := func(c *testserver.Console) (list []int) {
		for _, request := range []string{
			"GET ", "GET /models", "GET /models?since=3", "GET /picture", "POST /bricks",
			"GET /models?version=1", "GET /versions", "GET /lxfml", fmt.Sprintf("GET /models/%d/lxfml", standing.UGID), "POST /rollback",
			fmt.Sprintf("GET /models/%d/lxfml", gone.UGID),
		} {
			body := map[string]any{"POST /bricks": struct{}{}, "POST /rollback": map[string]int{"version": 3}}[request]
			response, _ := c.Try(strings.Replace(request, " ", " "+ann.path, 1), body)
			list = append(list, response.StatusCode)
		}
		return list
	}
	listed := func(c *testserver.Console) int {
		return len(get[properties.PropertyPage](c, "/api/properties?search=ann").Properties)
	}
	same(t, "the owner", statuses(ann.Console), slices.Repeat([]int{200}, 11))
	same(t, "an operator", statuses(operator), slices.Repeat([]int{200}, 11))
	same(t, "a stranger", statuses(bob.Console), slices.Repeat([]int{404}, 11))
	same(t, "listed", []int{listed(ann.Console), listed(operator), listed(bob.Console)}, []int{1, 1, 0})

	check(t, ann.game.SetPrivacy(t.Context(), client.Friends))
	same(t, "one who is not named", statuses(bob.Console), slices.Repeat([]int{404}, 11))
	check(t, ann.game.SetPrivacy(t.Context(), client.Public))
	same(t, "a visitor", statuses(bob.Console), []int{200, 200, 200, 200, 200, 403, 403, 403, 403, 403, 404})
	same(t, "nobody", statuses(server.Nobody()), slices.Repeat([]int{401}, 11))
	same(t, "a visitor is offered a download", get[properties.ModelChanges](bob.Console, ann.path+"/models").Added[0].Download, false)

	same(t, "the owner's bricks", bricksOf(ann.Console, ann.path, []int32{12504}, standing, gone), []int{5, 3, -1})
	same(t, "a visitor's bricks", bricksOf(bob.Console, ann.path, nil, standing, gone), []int{5, -1})
	same(t, "bricks by way of one's own property", bricksOf(bob.Console, bob.path, nil, standing, gone), []int{-1, -1})
}

func TestChangesAndVersions(t *testing.T) {
	t.Parallel()
	ann := newOwner(t, testserver.Start(t), "Ann")
	same(t, "at first", ann.summary(""), "version 0 of 0, whole true, added [], removed 0")
	first := ann.build(lxfml.TowerSpec{Bricks: 3})
	ann.build(lxfml.TowerSpec{Bricks: 5, Origin: [3]float32{8}})
	ann.putAway(first)
	for query, want := range map[string]string{
		"":                   "version 3 of 3, whole true, added [5], removed 0",
		"?since=3":           "version 3 of 3, whole false, added [], removed 0",
		"?since=1":           "version 3 of 3, whole false, added [5], removed 1",
		"?since=9":           "version 3 of 3, whole true, added [5], removed 0",
		"?version=2":         "version 2 of 3, whole true, added [3 5], removed 0",
		"?version=1&since=3": "version 1 of 3, whole false, added [3], removed 1",
	} {
		same(t, "models"+query, ann.summary(query), want)
	}
	page := get[properties.VersionPage](ann.Console, ann.path+"/versions?before=3&limit=1").Versions
	same(t, "older ones", get[properties.VersionPage](ann.Console, ann.path+"/versions?before=3&limit=1").More, true)
	same(t, "a page of versions", []any{len(page), page[0].Number, page[0].By.Name, page[0].Placed, page[0].Models}, []any{1, int64(2), "Ann", 1, 2})
	property := get[properties.Property](ann.Console, ann.path)
	same(t, "models and bricks", []int{property.Models, property.Bricks}, []int{1, 5})

	for request, want := range map[string]route.Code{
		ann.path + "/models?version=4": route.NotFound, ann.path + "/models?version=-1": route.NotFound, ann.path + "/versions?limit=201": route.BadRequest,
		"/api/properties?filter=best": route.BadRequest, "/api/properties?offset=-1": route.BadRequest, "/api/properties/1": route.NotFound,
	} {
		same(t, request, ann.Refused("GET "+request, nil).Code, want)
	}
	same(t, "too many at once", ann.Refused("POST "+ann.path+"/bricks", map[string]any{"lots": make([]int, 4001)}).Code, route.TooLarge)
	same(t, "a rollback to no version", ann.Refused("POST "+ann.path+"/rollback", struct{}{}).Code, route.BadRequest)
}

func TestTheLatestChangeIsListedFirst(t *testing.T) {
	t.Parallel()
	server := testserver.Start(t)
	ann, operator := newOwner(t, server, "Ann"), server.Console("Olive", 9)
	bob := newOwner(t, server, "Bob")
	for _, builder := range []*owner{ann, bob} {
		builder.build(lxfml.TowerSpec{Bricks: 90})
		page := get[properties.PropertyPage](operator, "/api/properties?limit=1")
		same(t, "the first page", []any{len(page.Properties), page.Properties[0].Owner.Name, page.More}, []any{1, builder.Name, true})
	}
	page := get[properties.PropertyPage](operator, "/api/properties?offset=1")
	same(t, "the next page", []any{page.Properties[0].Owner.Name, page.More}, []any{"Ann", false})
}

func TestRollingBackAndUndoingIt(t *testing.T) {
	t.Parallel()
	server := testserver.Start(t)
	ann, operator := newOwner(t, server, "Ann"), server.Console("Olive", 9)
	kept, lost := ann.build(lxfml.TowerSpec{Bricks: 3}), ann.build(lxfml.TowerSpec{Bricks: 4})
	ann.putAway(kept)
	check(t, ann.game.ThrowAway(t.Context(), ann.putAway(lost).ID, 1))
	ann.build(lxfml.TowerSpec{Bricks: 5})

	var done properties.Rollback
	operator.Send("POST "+ann.path+"/rollback", map[string]int{"version": 2}, &done)
	same(t, "before, after and missing", []int64{done.Before, done.After, int64(done.Missing)}, []int64{5, 6, 1})
	same(t, "the report names the lost one", strings.Contains(strings.Join(done.Lines, "\n"), "Not put up"), true)
	same(t, "rolled back", ann.summary(""), "version 6 of 6, whole true, added [3], removed 0")
	same(t, "by", get[properties.VersionPage](ann.Console, ann.path+"/versions").Versions[0].By.Name, "Olive")

	ann.Send("POST "+ann.path+"/rollback", map[string]int64{"version": done.Before}, &done)
	same(t, "undone", []any{ann.summary(""), done.Missing}, []any{"version 7 of 7, whole true, added [5], removed 0", 0})
}

func TestNamesStayTextInDownloads(t *testing.T) {
	t.Parallel()
	const name = `../"><b>Tür</b>; x=&amp;`
	ann := newOwner(t, testserver.Start(t), "Ann")
	same(t, "an empty property", ann.Refused("GET "+ann.path+"/lxfml", nil).Code, route.Refused)
	model := ann.build(lxfml.TowerSpec{Bricks: 3})
	ann.build(lxfml.TowerSpec{Bricks: 4, Origin: [3]float32{8}})
	ann.name(0, name)
	ann.name(model.UGID, name)
	same(t, "the model's name", get[properties.Model](ann.Console, fmt.Sprintf("%s/models/%d", ann.path, model.UGID)).Name, name)
	same(t, "the name", get[properties.Property](ann.Console, ann.path).Name, name)

	for path, want := range map[string]int{"/lxfml": 7, fmt.Sprintf("/models/%d/lxfml", model.UGID): 3} {
		response, xml := ann.Try("GET "+ann.path+path, nil)
		kind, parameters, err := mime.ParseMediaType(response.Header.Get("Content-Disposition"))
		check(t, err)
		same(t, "disposition", []any{kind, parameters}, []any{"attachment", map[string]string{"filename": "b Tür b x amp.lxfml"}})
		bricks, err := lxfml.Bricks(xml)
		check(t, err)
		same(t, "bricks, and markup", []any{len(bricks), bytes.Contains(xml, []byte("<b>"))}, []any{want, false})
	}
}

func TestThePictureFollowsTheVersion(t *testing.T) {
	t.Parallel()
	ann := newOwner(t, testserver.Start(t), "Ann")
	look := func(version int) []bool {
		response, data := ann.Try(fmt.Sprintf("GET %s/picture?version=%d", ann.path, version), nil)
		picture, err := png.Decode(bytes.NewReader(data))
		check(t, err)
		_, _, _, alpha := picture.At(picture.Bounds().Dx()/2, picture.Bounds().Dy()/2).RGBA()
		return []bool{alpha > 0, strings.Contains(response.Header.Get("Cache-Control"), "max-age=3600")}
	}
	same(t, "empty: painted, and kept", look(0), []bool{false, true})
	ann.build(lxfml.TowerSpec{Bricks: 3})
	same(t, "built on: painted, and kept", look(1), []bool{true, true})
	same(t, "under an old address: painted, and kept", look(0), []bool{true, false})
}
