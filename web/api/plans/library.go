package plans

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"brickyard/core"
	"brickyard/db"
	"brickyard/plan"
	"brickyard/web/route"
)

// longestPlanName is in characters.
const longestPlanName = 60

type libraryEntry struct {
	ID    route.ID        `json:"id"`
	Name  string          `json:"name"`
	W     int             `json:"w" doc:"What is drawn, in tiles."`
	H     int             `json:"h"`
	Saved time.Time       `json:"saved"`
	Plan  json.RawMessage `json:"plan,omitempty" doc:"Left out of a list."`
}

type libraryListing struct {
	Plans []libraryEntry `json:"plans" doc:"The newest first."`
	Limit int            `json:"limit" doc:"How many a library holds. Together they may be 4 MiB of JSON."`
}

type librarySave struct {
	Name    string          `json:"name" doc:"Up to 60 characters. One that the library has, in any case, is refused."`
	Plan    json.RawMessage `json:"plan"`
	From    *plan.Tile      `json:"from,omitempty" doc:"With to, opposite corners: only what lies wholly between them is saved."`
	To      *plan.Tile      `json:"to,omitempty"`
	Replace bool            `json:"replace,omitempty" doc:"Deletes the plan that has this name, instead of refusing."`
}

func (librarySave) MaxJSON() int64 { return plan.MaxBytes + route.MaxJSON }

type libraryChoice struct {
	ID route.ID `path:"id"`
}

type libraryPictureQuery struct {
	ID route.ID `path:"id"`
	Framing
}

// library is the plans that accounts have saved. Not even an operator sees another's.
type library struct {
	store  *db.Store
	houses *gallery
	saving *fairTurns
}

func (l library) routes() []route.Route {
	return []route.Route{
		route.JSON("GET /api/plans/library", route.Player, "The plans that the account has saved.", l.list),
		route.JSON("POST /api/plans/library", route.Player, "Saves a plan, or a part of one, trimmed to what is drawn.", l.save),
		route.JSON("GET /api/plans/library/{id}", route.Player, "A saved plan.", l.get),
		route.JSON("GET /api/plans/library/{id}/picture", route.Player, "A PNG of a saved plan, seen from the street.", l.picture),
		route.JSON("DELETE /api/plans/library/{id}", route.Player, "Deletes a saved plan.", l.remove),
	}
}

func (e libraryEntry) identity() any { return e.ID }

func (libraryEntry) viewpoint() viewpoint { return fromTheStreet }

func (e libraryEntry) compose(*plan.Catalog) (*plan.Plan, error) { return plan.Read(e.Plan) }

func entryOf(p db.LibraryPlan) libraryEntry {
	return libraryEntry{ID: route.ID(p.ID), Name: p.Name, W: p.W, H: p.H, Saved: p.Saved, Plan: json.RawMessage(p.JSON)}
}

func (l library) list(ctx context.Context, caller route.Caller, _ route.None) (libraryListing, error) {
	listing := libraryListing{Plans: []libraryEntry{}, Limit: db.MaxLibraryPlans}
	saved, err := l.store.Library(ctx, caller.Account.ID)
	for _, p := range saved {
		listing.Plans = append(listing.Plans, entryOf(p))
	}
	return listing, err
}

func (l library) get(ctx context.Context, caller route.Caller, in libraryChoice) (libraryEntry, error) {
	saved, err := l.store.LibraryPlan(ctx, caller.Account.ID, in.ID.Object())
	return entryOf(saved), explainLibrary(err, "")
}

func (l library) picture(ctx context.Context, caller route.Caller, in libraryPictureQuery) (route.File, error) {
	saved, err := l.get(ctx, caller, libraryChoice{in.ID})
	if err != nil {
		return route.File{}, err
	}
	return l.houses.show(ctx, caller, in.Framing, saved)
}

func (l library) remove(ctx context.Context, caller route.Caller, in libraryChoice) (route.None, error) {
	return route.None{}, explainLibrary(l.store.DeleteLibraryPlan(ctx, caller.Account.ID, in.ID.Object()), "")
}

func (l library) save(ctx context.Context, caller route.Caller, in librarySave) (none libraryEntry, _ error) {
	name, err := planName(in.Name)
	if err != nil {
		return none, err
	}
	live, err := l.houses.catalogs.live()
	if err != nil {
		return none, err
	}
	done, err := l.saving.take(ctx, caller.Account.ID)
	if err != nil {
		return none, err
	}
	defer done()
	p, err := in.kept(live.Plan())
	if err != nil {
		return none, err
	}
	saved := db.LibraryPlan{Name: name, W: p.W, H: p.H, Saved: time.Now(), JSON: string(bytes.TrimSpace(p.JSON()))}
	saved, err = l.store.SaveLibraryPlan(ctx, caller.Account.ID, saved, in.Replace)
	return entryOf(saved), explainLibrary(err, name)
}

// planName has one form for names that look alike.
func planName(given string) (string, error) {
	name := norm.NFC.String(strings.Join(strings.Fields(given), " "))
	switch {
	case !strings.ContainsFunc(name, unicode.IsGraphic):
		return "", route.Errorf(route.BadRequest, "Give the plan a name.")
	case utf8.RuneCountInString(name) > longestPlanName:
		return "", route.Errorf(route.BadRequest, "A plan's name has at most %d characters.", longestPlanName)
	case strings.ContainsFunc(name, unicode.IsControl):
		return "", route.Errorf(route.BadRequest, "A plan's name cannot have control characters.")
	}
	return name, nil
}

// kept is the part of the plan that is saved.
func (in librarySave) kept(names *plan.Catalog) (*plan.Plan, error) {
	p, err := plan.Read(in.Plan)
	if err != nil {
		return nil, route.Errorf(route.BadRequest, "That plan cannot be read: %v", err)
	}
	if in.From != nil || in.To != nil {
		p = p.Excerpt(*cmp.Or(in.From, in.To), *cmp.Or(in.To, in.From), names)
	}
	if p.IsEmpty() {
		return nil, route.Errorf(route.BadRequest, "Nothing is drawn there, so there is nothing to save.")
	}
	p = p.Trimmed(names)
	if err := p.Admit(plan.Rules{Catalog: names}); err != nil {
		return nil, route.Errorf(route.BadRequest, "That plan cannot be saved: %v", err)
	}
	return p, nil
}

func explainLibrary(err error, name string) error {
	switch {
	case errors.Is(err, core.ErrNotFound):
		return route.Errorf(route.NotFound, "Your library has no such plan.")
	case errors.Is(err, db.ErrPlanNameTaken):
		return route.Errorf(route.Refused, "Your library already has a plan named “%s”. Choose another name.", name)
	case errors.Is(err, db.ErrTooManyPlans):
		return route.Errorf(route.Refused, "Your library is full: it holds %d plans. Delete one first.", db.MaxLibraryPlans)
	case errors.Is(err, db.ErrLibraryTooLarge):
		return route.Errorf(route.Refused, "Your library is full: it holds %d MiB. Delete a large plan first.", db.MaxLibraryBytes>>20)
	}
	return err
}
