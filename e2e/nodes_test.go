package e2e

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/cookiejar"
	"os"
	"slices"
	"strings"
	"testing"

	"brickyard/client"
	"brickyard/net/wire"
)

func TestThreeNodesAreOneWorld(t *testing.T) {
	t.Parallel()
	f := newFleet(t, postgres.NewDatabase(t))
	first := f.add()
	f.add()
	f.add()
	f.awaitAcquaintance()
	builders := f.builders(1, "Ann", "Bob", "Cat", "Dan", "Eve", "Fay")
	used := map[*node]bool{}
	for _, b := range builders {
		check(t, first.logIn(patience(t), b))
		check(t, b.act(5))
		used[f.nodeOf(b)] = true
	}
	equal(t, "nodes with a zone, after six logins at one", len(used), 3)

	ann := builders[0]
	f.takesOverFromAnyNode(ann)
	f.takesOverFromAVisit(ann, builders)
	f.servesFromAnotherNode(builders[1])
	f.rollsWithNobodyLoggedOut(append(builders[2:], ann))
	f.showsOtherScripts()
	f.audit()
}

func (f *fleet) takesOverFromAnyNode(b *builder) {
	t, holder := f.t, f.nodeOf(b)
	for _, n := range f.up() {
		earlier := b.Client
		b.Client, earlier.OnMessage = nil, nil
		check(t, n.logIn(patience(t), b))
		equal(t, "where a login at "+n.name+" leads", f.nodeOf(b).name, holder.name)
		player{earlier, t}.wasTakenOver()
		check(t, b.act(3))
	}
}

// takesOverFromAVisit needs the character's lease to move, since the two logins are in zones on different nodes.
func (f *fleet) takesOverFromAVisit(b *builder, hosts []*builder) {
	t, home := f.t, f.nodeOf(b)
	host := hosts[slices.IndexFunc(hosts, func(host *builder) bool { return f.nodeOf(host) != home })]
	earlier := player{b.Client, t}
	earlier.visit(player{host.Client, t})
	equal(t, "the visitor's node", f.nodeOf(b).name, f.nodeOf(host).name)
	b.Client, earlier.OnMessage = nil, nil
	check(t, home.logIn(patience(t), b))
	equal(t, "where the second login leads", f.nodeOf(b).name, home.name)
	earlier.wasTakenOver()
}

func (p player) wasTakenOver() {
	p.t.Helper()
	_, err := client.Await[*wire.DisconnectNotify](patience(p.t), p.Client)
	equal(p.t, "why the earlier login ends", errorOf[*client.DisconnectError](p.t, err).Reason, wire.DisconnectDuplicateLogin)
}

// servesFromAnotherNode changes the builder's belongings behind its back.
func (f *fleet) servesFromAnotherNode(b *builder) {
	t, other, playing := f.t, f.anyBut(f.nodeOf(b)), player{b.Client, f.t}

	f.addAccount("Gail", append([]string{"--gm"}, f.flags...)...)
	check(t, other.join("Gail").Close()) // an order needs an author with a character
	console, coins := other.consoleOf("Gail"), b.View().Coins()
	console.post(fmt.Sprintf("/api/players/%d/give", b.View().ID()), `{"lot": 0, "count": 7}`)
	playing.until("the coins have come", func(v *client.View) bool { return v.Coins() == coins+7 })

	drawing, models := other.drawAs(b.name), len(b.View().Models())
	cottage := answerTo[*wire.PlanTemplate](t, drawing, &wire.GetTemplate{Kind: "cottage"})
	draft := answerTo[*wire.PlanDraft](t, drawing, &wire.SaveDraft{Plan: cottage.Plan})
	answerTo[*wire.House](t, drawing, &wire.CommitPlan{Revision: draft.Revision})
	answerTo[*wire.House](t, drawing, &wire.BuyMissing{})
	equal(t, "raised", answerTo[*wire.House](t, drawing, &wire.Deliver{}).Raised, true)
	playing.until("the house stands", func(v *client.View) bool { return len(v.Models()) > models })

	blueprint := playing.buildOne().BlueprintID
	status, plain := other.download(blueprint, "lxfml")
	equal(t, "a download from another node", []any{status, string(plain)}, []any{http.StatusOK, string(playing.blueprint(blueprint))})

	f.audit()
	f.run(append([]string{"backup", "world.backup"}, f.flags...)...)
	elsewhere := newFolder(t)
	elsewhere.run("restore", f.path+"/world.backup")
	restored := elsewhere.serve()
	equal(t, "the world in the backup", restored.join(b.name).belongings().Blueprints, playing.belongings().Blueprints)
	restored.kill()
	check(t, b.Close())
}

// rollsWithNobodyLoggedOut replaces each node in turn. One of the builders is on a visit meanwhile, so its host does not build.
func (f *fleet) rollsWithNobodyLoggedOut(builders []*builder) {
	t, guest, host := f.t, builders[0], builders[1]
	player{guest.Client, t}.visit(player{host.Client, t})
	for _, old := range f.up() {
		old.down.Store(true)
		old.signal(os.Interrupt)
		check(t, together(builders, func(b *builder) error {
			for ctx := patience(t); f.nodeOf(b) == old; {
				if _, err := b.Next(ctx); err != nil {
					return err
				}
			}
			return nil
		}))
		equal(t, "exit status", old.wait(), 0)
		equal(t, "the guest is still with the host", []any{guest.View().Zone(), f.nodeOf(guest).name}, []any{host.View().Zone(), f.nodeOf(host).name})
		f.add()
		check(t, together(builders[2:], func(b *builder) error {
			if err := b.lookAround(); err != nil {
				return err
			}
			return b.act(3)
		}))
	}
	player{guest.Client, t}.command("/home")
	check(t, errors.Join(guest.lookAround(), host.lookAround()))
}

func (f *fleet) showsOtherScripts() {
	await := func(versions float64) {
		for _, n := range f.up() {
			n.eventually(fmt.Sprint(n.name, " counts ", versions), func() bool { return n.metric("brickyard_script_versions") == versions })
		}
	}
	await(1)
	f.write("other/rules.lua", consumeBricks)
	odd := f.add("--scripts=other")
	await(2)
	odd.down.Store(true)
	odd.signal(os.Interrupt)
	await(1)
}

// console is a browser that has logged in.
type console struct {
	*server
	browser http.Client
}

func (s *server) consoleOf(account string) *console {
	s.t.Helper()
	jar, err := cookiejar.New(nil)
	check(s.t, err)
	c := &console{s, http.Client{Jar: jar}}
	c.post("/api/session", fmt.Sprintf(`{"account": %q, "password": %q}`, account, password))
	return c
}

func (c *console) post(path, body string) {
	c.t.Helper()
	request, err := http.NewRequestWithContext(patience(c.t), http.MethodPost, "http://"+c.http+path, strings.NewReader(body))
	check(c.t, err)
	request.Header = http.Header{"Origin": {"http://" + c.http}, "Content-Type": {"application/json"}}
	response, err := c.browser.Do(request)
	check(c.t, err)
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	check(c.t, err)
	equal(c.t, path+" answers "+string(answer), response.StatusCode, http.StatusOK)
}
