package e2e

import (
	"slices"
	"strings"
	"testing"

	"brickyard/client"
	"brickyard/net/wire"
)

func TestPlayersSeeEachOtherMoveAndChat(t *testing.T) {
	t.Parallel()
	_, s := serveFor(t, "Ann", "Bob")
	ann, bob := s.join("Ann"), s.join("Bob")
	ann.costOfBuilding(4)
	bob.visit(ann)

	for _, pair := range [][2]player{{ann, bob}, {bob, ann}} {
		actor, watcher := pair[0], pair[1]
		name, to := actor.View().Name(), actor.View().Spawn()
		to.X += 12
		watcher.until("both are there", func(v *client.View) bool { return len(v.Players()) == 2 })
		check(t, actor.Move(to, wire.Identity))
		watcher.until(name+" has moved", func(v *client.View) bool {
			return slices.ContainsFunc(v.Players(), func(p client.Player) bool { return p.Name == name && p.Position == to })
		})
		check(t, actor.Say(patience(t), "Grüße <b>&"))
		watcher.until(name+" is heard", func(v *client.View) bool {
			return slices.ContainsFunc(v.Chat(), func(l client.ChatLine) bool { return l.Sender == name && l.Text == "Grüße <b>&" })
		})
	}

	equal(t, "what the guest sees", bob.belongings().Blueprints, ann.belongings().Blueprints)
	bob.command("/home")
	ann.until("Bob has left", func(v *client.View) bool { return len(v.Players()) == 1 })
}

func TestOnlyAGMCanGive(t *testing.T) {
	t.Parallel()
	f, s := serveFor(t, "Ann")
	f.addAccount("Gail", "--gm")
	ann, gail := s.join("Ann"), s.join("Gail")

	help, before := ann.command("/help"), ann.belongings()
	contains(t, help, "/help", "/visit", "/home")
	equal(t, "/give in a player's /help", strings.Contains(help, "/give"), false)
	equal(t, "a player's /give is answered", ann.command("/give 31 5") != "", true)
	equal(t, "after a player's /give", ann.belongings(), before)

	bricks := gail.View().Count(wire.BagBricks, brickLOT)
	contains(t, gail.command("/help"), "/give")
	contains(t, gail.command("/give 31 5"), "5 more")
	contains(t, gail.command("/give 31"), "1 more")
	contains(t, gail.command("/give many"), "/give")
	equal(t, "bricks given", gail.View().Count(wire.BagBricks, brickLOT)-bricks, 6)
}

func TestAccountsChangeWhileTheServerRuns(t *testing.T) {
	t.Parallel()
	f, s := serveFor(t, "Ann")
	ann := s.join("Ann")

	f.run("account", "ban", "Ann")
	_, err := client.Await[*wire.DisconnectNotify](patience(t), ann.Client)
	equal(t, "reason", errorOf[*client.DisconnectError](t, err).Reason, wire.DisconnectKicked)
	_, err = client.Login(patience(t), s.auth, "Ann", password)
	equal(t, "login", errorOf[*client.LoginError](t, err).Result, wire.LoginBanned)

	f.run("account", "ban", "Ann", "--lift")
	f.run("account", "level", "Ann", "9")
	contains(t, s.join("Ann").command("/give 31"), "1 more")
}
