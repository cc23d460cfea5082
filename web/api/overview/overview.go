// Package overview is the operator's first page: how the server is doing, and who plays where.
//
// This package is not offered to other programs.
package overview

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"brickyard/core"
	"brickyard/db"
	"brickyard/internal/cluster"
	"brickyard/web/api/internal/common"
	"brickyard/web/api/scripts"
	"brickyard/web/route"
)

const (
	zonesListed   = 30
	playersListed = 12 // of each zone
)

// Options is what the route works with.
type Options struct {
	World    *core.World
	Store    *db.Store
	Recorder *Recorder
	Scripts  func() scripts.Health
	Nodes    func() []cluster.Status
	// ScriptsDiffer says that the nodes have had different scripts for a while.
	ScriptsDiffer func() bool
}

// Overview is how the server stands. All but Busiest and Nodes is about the node that answers.
type Overview struct {
	Started time.Time      `json:"started"`
	Players int            `json:"players"`
	Zones   int            `json:"zones" doc:"Loaded properties. An empty one stays loaded for a little while."`
	Failing bool           `json:"failing" doc:"Commits are being retried, or the database has stopped answering."`
	Seconds []Second       `json:"seconds" doc:"The last two minutes, oldest first."`
	Busiest []BusyZone     `json:"busiest" doc:"The 30 properties with the most players."`
	Scripts scripts.Health `json:"scripts"`

	Nodes         []Node `json:"nodes" doc:"The servers that share this PostgreSQL database. Empty on SQLite. The figures above are those of the one that answers."`
	ScriptsDiffer bool   `json:"scripts_differ" doc:"The nodes have had different scripts for 10 seconds or more."`
}

// Node is one of the servers on a database.
type Node struct {
	Name     string `json:"name"`
	Self     bool   `json:"self" doc:"It is the one that answers."`
	Draining bool   `json:"draining" doc:"It is stopping, and handing its players on."`
	Version  string `json:"version" doc:"Of the program."`
	Scripts  string `json:"scripts" doc:"The version of its live scripts."`
	Players  int    `json:"players"`
	Zones    int    `json:"zones"`
}

// BusyZone is a property with somebody on it.
type BusyZone struct {
	Property route.ID        `json:"property"`
	Name     string          `json:"name"`
	Owner    *common.Person  `json:"owner,omitempty" doc:"Absent while it is unclaimed."`
	Count    int             `json:"count"`
	Players  []common.Person `json:"players" doc:"The first 12, by name."`
}

// Routes gives /api/overview.
func Routes(o Options) []route.Route {
	started := time.Now().UTC()
	return []route.Route{route.JSON("GET /api/overview", route.Operator, "Say how the server is doing, and who plays where.",
		func(ctx context.Context, _ route.Caller, _ route.None) (Overview, error) {
			stats := o.World.Stats()
			busiest, err := o.busiest(ctx)
			return Overview{
				Started: started, Players: stats.Players, Zones: stats.Zones, Failing: stats.Failing,
				Seconds: o.Recorder.seconds(), Busiest: busiest, Scripts: o.Scripts(),
				Nodes: o.nodes(), ScriptsDiffer: o.ScriptsDiffer(),
			}, err
		})}
}

func (o Options) nodes() []Node {
	nodes := []Node{}
	for _, n := range o.Nodes() {
		nodes = append(nodes, Node{
			Name: n.Name, Self: n.Self, Draining: n.Draining, Version: n.Version, Scripts: n.Scripts, Players: n.Players, Zones: n.Zones,
		})
	}
	return nodes
}

func (o Options) busiest(ctx context.Context) ([]BusyZone, error) {
	present := map[core.ZoneKey][]common.Person{}
	for _, p := range o.World.Playing() {
		present[p.Where] = append(present[p.Where], common.Person{ID: route.ID(p.ID), Name: p.Name})
	}
	keys := slices.SortedFunc(maps.Keys(present), func(a, b core.ZoneKey) int {
		return cmp.Or(len(present[b])-len(present[a]), cmp.Compare(a.Clone, b.Clone), cmp.Compare(a.Map, b.Map))
	})
	properties, err := o.Store.PropertiesAt(ctx, keys[:min(len(keys), zonesListed)])
	zones := []BusyZone{}
	for _, p := range properties {
		players := present[p.Key]
		zones = append(zones, BusyZone{
			Property: route.ID(p.ID), Name: p.Name, Owner: common.PersonIfAny(p.Owner, p.OwnerName),
			Count: len(players), Players: players[:min(len(players), playersListed)],
		})
	}
	return zones, err
}
