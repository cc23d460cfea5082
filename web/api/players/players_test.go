package players_test

import (
	"bytes"
	"errors"
	"fmt"
	"image/png"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"brickyard/client"
	"brickyard/formats/lxfml"
	"brickyard/internal/testserver"
	"brickyard/net/wire"
	"brickyard/web/api/players"
	"brickyard/web/route"
)

const bedLOT = 100101

// scene is a server with the operator Olive and the player Ann.
type scene struct {
	*testserver.Server
	t          *testing.T
	olive, ann *testserver.Console
	path       string // Ann's
}

func start(t *testing.T) scene {
	t.Parallel()
	server := testserver.Start(t)
	s := scene{Server: server, t: t, olive: server.Console("Olive", 9), ann: server.Console("Ann", 0)}
	s.path = fmt.Sprint("/api/players/", s.ann.Character)
	return s
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func same[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func get[T any](who *testserver.Console, path string) (answer T) {
	who.Get(path, &answer)
	return answer
}

func (s scene) play(who *testserver.Console) *client.Client {
	s.t.Helper()
	c, err := client.Play(s.t.Context(), s.Auth, who.Name, who.Password, who.Name)
	check(s.t, err)
	s.t.Cleanup(func() { _ = c.Close() })
	return c
}

func (s scene) setRules(lua string) {
	check(s.t, os.WriteFile(filepath.Join(s.Scripts, "rules.lua"), []byte("return "+lua), 0o600))
	s.Reload()
}

func (s scene) stacks(name string) (found []players.Stack) {
	for _, bag := range get[players.Holdings](s.ann, s.path).Bags {
		for _, stack := range bag.Stacks {
			if stack.Item.Name == name {
				found = append(found, stack)
			}
		}
	}
	return found
}

func tower(bricks int) []byte { return lxfml.Towers(lxfml.TowerSpec{Bricks: bricks}) }

// upload puts a tower of five bricks in Ann's bag.
func (s scene) upload(name string) players.Stack {
	s.t.Helper()
	s.ann.Send("POST "+s.path+"/models?name="+name, tower(5), nil)
	return s.stacks(name)[0]
}

// lose has Ann throw away the only brick-built model that she has.
func (s scene) lose() players.LostWork {
	s.t.Helper()
	game := s.play(s.ann)
	items := game.View().Items(wire.BagModels)
	model := items[slices.IndexFunc(items, func(item client.Item) bool { return item.Subkey != 0 })]
	check(s.t, game.ThrowAway(s.t.Context(), model.ID, 1))
	return get[players.WorkPage](s.ann, s.path+"/lost-work").Work[0]
}

// picture fetches an icon, and fails unless something is drawn on it.
func picture(t *testing.T, who *testserver.Console, path string) []byte {
	t.Helper()
	_, data := who.Try("GET "+path, nil)
	image, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatalf("%s: %v: %.200s", path, err, data)
	}
	for x := range image.Bounds().Dx() {
		if _, _, _, alpha := image.At(x, image.Bounds().Dy()/2).RGBA(); alpha > 0 {
			return data
		}
	}
	t.Errorf("%s is blank", path)
	return data
}

func TestOnlyItsAccountAndOperatorsSeeACharacter(t *testing.T) {
	s := start(t)
	s.upload("Lost")
	work, model := s.lose(), s.upload("Kept")
	bob := s.Console("Bob", 8)
	for _, path := range []string{
		s.path, s.path + "/ledger", s.path + "/lost-work", work.Icon, model.Item.Icon, fmt.Sprint(s.path, "/models/", model.Blueprint, "/lxfml"),
	} {
		s.ann.Get(path, nil)
		s.olive.Get(path, nil)
		same(t, "Bob at "+path, bob.Refused("GET "+path, nil).Code, route.NotFound)
		if strings.HasSuffix(path, "/icon") || strings.HasSuffix(path, "/lxfml") {
			asHisOwn := strings.Replace(path, fmt.Sprint(s.ann.Character), fmt.Sprint(bob.Character), 1)
			same(t, "Bob at "+asHisOwn, bob.Refused("GET "+asHisOwn, nil).Code, route.NotFound)
		}
	}
	same(t, "Bob's recovery", bob.Refused(fmt.Sprint("POST ", s.path, "/lost-work/", work.ID, "/recover"), nil).Code, route.NotFound)
	same(t, "Bob's upload", bob.Refused("POST "+s.path+"/models", tower(1)).Code, route.NotFound)
	same(t, "Olive's upload", s.olive.Refused("POST "+s.path+"/models", tower(1)).Code, route.Forbidden)
	same(t, "Ann's watch", s.ann.Refused("GET "+s.path+"/messages", nil).Code, route.Forbidden)
	same(t, "nobody", s.olive.Refused("GET /api/players/5", nil), bob.Refused("GET "+s.path, nil))
}

func TestThosePlayingAreListedFirst(t *testing.T) {
	s := start(t)
	s.play(s.olive)
	first := get[players.PlayerPage](s.olive, "/api/players?limit=1")
	olive := first.Players[0]
	if !first.More || olive.Name != "Olive" || olive.GMLevel != 9 || olive.Playing == nil || olive.Playing.MapName != "Block Yard" {
		t.Errorf("the first page is %+v", first)
	}
	ann := players.PlayerPage{Players: []players.Player{{ID: s.ann.Character, Name: "Ann", Account: "Ann"}}}
	same(t, "the second page", get[players.PlayerPage](s.olive, "/api/players?limit=1&offset=1"), ann)
	same(t, "a search", get[players.PlayerPage](s.olive, "/api/players?search=aN"), ann)
}

func TestTheLedgerNamesTheOperatorWhoGave(t *testing.T) {
	s := start(t)
	s.olive.Send("POST "+s.path+"/give", map[string]int{"lot": bedLOT, "count": 3}, nil)
	s.olive.Send("POST "+s.path+"/give", map[string]int{"lot": 0, "count": 70}, nil)
	same(t, "the beds", s.stacks("Bed")[0].Count, 3)

	newest := get[players.LedgerPage](s.ann, s.path+"/ledger?limit=2")
	older := get[players.LedgerPage](s.ann, fmt.Sprint(s.path, "/ledger?limit=1&before=", newest.Entries[1].Serial))
	for want, e := range map[string]players.LedgerEntry{
		"+70 Coins from  to Purse by Olive":             newest.Entries[0],
		"+0 Bed from Items to Furniture stock by Olive": newest.Entries[1],
		"+3 Bed from  to Items by Olive":                older.Entries[0],
	} {
		same(t, "an entry", fmt.Sprintf("%+d %s from %s to %s by %s", e.Change, e.Item.Name, e.From, e.To, e.By.Name), want)
		same(t, "its author", e.By.ID, s.olive.Character)
	}
	same(t, "no lot", s.olive.Refused("POST "+s.path+"/give", map[string]int{"count": 1}).Code, route.BadRequest)
	same(t, "an unknown lot", s.olive.Refused("POST "+s.path+"/give", map[string]int{"lot": 999999, "count": 1}).Code, route.Refused)
}

func TestKickBanAndLift(t *testing.T) {
	s := start(t)
	game := s.play(s.ann)
	s.olive.Send("POST "+s.path+"/kick", nil, nil)
	if _, told := errors.AsType[*client.DisconnectError](game.Idle(t.Context(), time.Minute)); !told {
		t.Error("Ann was not sent away")
	}
	for _, method := range []string{"POST", "DELETE"} {
		s.olive.Send(method+" "+s.path+"/ban", nil, nil)
		same(t, "banned after "+method, get[players.Holdings](s.olive, s.path).Player.Banned, method == "POST")
	}
	for i, reason := range []string{"ban lifted", "banned", "kicked"} {
		note := get[players.LedgerPage](s.olive, s.path+"/ledger").Entries[i]
		same(t, "a note", []any{note.Reason, note.By.Name, note.Item == nil, note.To}, []any{reason, "Olive", true, ""})
	}
}

func TestACommittedPromptIsOnItsAuthorsLedger(t *testing.T) {
	s := start(t)
	s.olive.Send("POST /api/scripts/prompt", map[string]any{"source": "world.state.round = 2", "commit": true}, nil)
	note := get[players.LedgerPage](s.olive, fmt.Sprint("/api/players/", s.olive.Character, "/ledger")).Entries[0]
	same(t, "the note", []string{note.Action, note.Reason}, []string{"ConsolePrompt", "world.state.round = 2"})
}

func TestEveryListRefusesALimitThatItWouldNotKeepTo(t *testing.T) {
	s := start(t)
	for _, path := range []string{"/api/players", "/api/items", "/api/properties", s.path + "/ledger", s.path + "/lost-work"} {
		s.olive.Get(path+"?limit=200", new(any))
		same(t, path, s.olive.Refused("GET "+path+"?limit=201", nil).Code, route.BadRequest)
	}
}

func TestLostWorkComesBackOnce(t *testing.T) {
	s := start(t)
	icon := picture(t, s.ann, s.upload("Keep").Item.Icon)
	work := s.lose()
	if work.Name != "Keep" || work.Bricks != 5 || !bytes.Equal(picture(t, s.ann, work.Icon), icon) {
		t.Errorf("the lost work is %+v, or has another picture", work)
	}
	request := fmt.Sprint("POST ", s.path, "/lost-work/", work.ID, "/recover")
	s.olive.Send(request, nil, nil)
	same(t, "a second recovery", s.ann.Refused(request, nil).Code, route.Refused)
	same(t, "the models", len(s.stacks("Keep")), 1)
	same(t, "who did it", get[players.LedgerPage](s.ann, s.path+"/ledger").Entries[0].By.Name, "Olive")
}

func TestADownloadUploadsAgain(t *testing.T) {
	s := start(t)
	model := s.upload("Keep")
	response, file := s.ann.Try(fmt.Sprint("GET ", s.path, "/models/", model.Blueprint, "/lxfml"), nil)
	same(t, "the file's name", response.Header.Get("Content-Disposition"), "attachment; filename=Keep.lxfml")
	s.ann.Send("POST "+s.path+"/models?name=%3Cb%3E%22Keep", file, nil)
	same(t, "its bricks", s.stacks(`<b>"Keep`)[0].Bricks, 5)
	response, _ = s.ann.Try(fmt.Sprint("GET ", s.path, "/models/", s.stacks(`<b>"Keep`)[0].Blueprint, "/lxfml"), nil)
	same(t, "a name that no file can have", response.Header.Get("Content-Disposition"), `attachment; filename="b Keep.lxfml"`)
}

func TestABadUploadIsToldTheCause(t *testing.T) {
	s := start(t)
	whole := tower(3)
	for cause, file := range map[string][]byte{"line": whole[:len(whole)/2], "no bricks": lxfml.Write(nil, lxfml.Ties{})} {
		if failure := s.ann.Refused("POST "+s.path+"/models", file); failure.Code != route.BadRequest || !strings.Contains(failure.Text, cause) {
			t.Errorf("got %+v, want a word of %q", failure, cause)
		}
	}
	s.setRules(`{ upload = { allowed = false } }`)
	same(t, "the rules", s.ann.Refused("POST "+s.path+"/models", whole), route.Error{Code: route.Refused, Text: "This server takes no uploads."})

	for range 100 {
		if s.ann.Refused("POST "+s.path+"/models", []byte("x")).Code == route.TooManyTries {
			return
		}
	}
	t.Error("nothing slows a flood of uploads")
}

func TestItemsAreFoundAndDrawn(t *testing.T) {
	s := start(t)
	names := func(query string) (list []string) {
		for _, item := range get[players.ItemPage](s.ann, "/api/items?"+query).Items {
			list = append(list, item.Name)
		}
		return list
	}
	same(t, "by words", names("search=BED+double"), []string{"Double bed"})
	same(t, "by LOT", names("search=100101"), []string{"Bed"})
	same(t, "by kind", names("kinds=premade,coins&offset=1&limit=2"), []string{"Garden wall", "Bench"})

	drawn := map[string]string{}
	for _, query := range []string{"kinds=brick&limit=3", "kinds=premade", "kinds=furniture&limit=3"} {
		for _, item := range get[players.ItemPage](s.ann, "/api/items?"+query).Items {
			drawn[string(picture(t, s.ann, item.Icon))] = item.Name
		}
	}
	same(t, "different pictures", len(drawn), 9)
	shirt := get[players.ItemPage](s.ann, "/api/items?kinds=clothing").Items[0]
	response, _ := s.ann.Try(fmt.Sprintf("GET /api/items/%d/icon", shirt.LOT), nil)
	if shirt.Icon != "" || response.StatusCode != http.StatusNotFound {
		t.Errorf("%+v has a picture: %s", shirt, response.Status)
	}
}

func TestAWatchBeginsMidGameAndFollowsATransfer(t *testing.T) {
	s := start(t)
	game, other := s.play(s.ann), s.play(s.olive)
	check(t, game.Say(t.Context(), "unwatched"))
	cursor := get[players.MessagePage](s.olive, s.path+"/messages").Cursor
	check(t, game.Say(t.Context(), "at home"))
	check(t, other.Say(t.Context(), "elsewhere"))
	check(t, other.SetPrivacy(t.Context(), client.Public))
	_, err := game.Command(t.Context(), "/visit Olive")
	check(t, err)
	check(t, game.Say(t.Context(), "visiting"))

	var seen strings.Builder
	for _, m := range get[players.MessagePage](s.olive, fmt.Sprint(s.path, "/messages?since=", cursor)).Messages {
		fmt.Fprintln(&seen, m.From, m.Name, m.Fields)
	}
	for text, want := range map[string]bool{
		"unwatched": false, "elsewhere": false, "at home": true, "server TransferToWorld": true, "visiting": true, "client GeneralChat": true,
	} {
		if strings.Contains(seen.String(), text) != want {
			t.Errorf("%q seen should be %t in:\n%.4000s", text, want, &seen)
		}
	}
}
