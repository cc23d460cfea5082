package core

import (
	"encoding/json"
	"fmt"
	"maps"
	"strconv"

	"brickyard/plan"
	"brickyard/plan/masonry"
)

// Plan is a house plan, which is never changed, with its bricks once they have been worked out.
// Only one zone uses it.
type Plan struct {
	*plan.Plan
	catalog *masonry.Catalog
	bricks  *masonry.House
}

// Bricks is the plan as that catalog builds it.
func (p *Plan) Bricks(catalog *masonry.Catalog) *masonry.House {
	if p.catalog != catalog {
		p.catalog, p.bricks = catalog, catalog.Build(p.Plan)
	}
	return p.bricks
}

// house is a property's parts by name. Both maps are replaced, not changed, for the undo.
type house struct {
	parts map[string]string
	// plans are read when they are first asked for, so that one which is damaged keeps nobody off the property.
	plans map[string]*Plan
}

func houseOf(stored []HousePart) (h house) {
	for _, part := range stored {
		h.parts = with(h.parts, part.Name, part.Data)
	}
	return h
}

func with[V any](old map[string]V, key string, value V) map[string]V {
	changed := make(map[string]V, len(old)+1)
	maps.Copy(changed, old)
	changed[key] = value
	return changed
}

// Plan is the property's draft, project or built plan, or nil if it has none.
func (z *Zone) Plan(part string) (*Plan, error) {
	if text := z.house.parts[part]; text != "" && z.house.plans[part] == nil {
		read, err := plan.Read([]byte(text))
		if err != nil {
			return nil, fmt.Errorf("the property's stored %s plan cannot be read: %s", part, err.Error()) // as text: it is no player's mistake
		}
		z.house.plans = with(z.house.plans, part, &Plan{Plan: read})
	}
	return z.house.plans[part], nil
}

// Revision counts the drafts that have been saved.
func (z *Zone) Revision() int {
	revision, _ := strconv.Atoi(z.house.parts[RevisionPart]) // none is 0
	return revision
}

// SaveDraft replaces the draft, which must still be at the revision that the new one was made from.
func (tx *Tx) SaveDraft(draft *Plan, revision int) error {
	if now := tx.zone.Revision(); revision != now {
		return &Refusal{
			Field: "revision",
			Text:  fmt.Sprintf("The draft has been saved meanwhile: it is at revision %d, and this was made from %d. Nothing was overwritten.", now, revision),
		}
	}
	tx.setPart(RevisionPart, strconv.Itoa(revision+1), nil)
	tx.setPlan(DraftPart, draft)
	return nil
}

// SetProject replaces the plan that materials are being delivered for. With nil there is none.
func (tx *Tx) SetProject(project *Plan) { tx.setPlan(ProjectPart, project) }

func (tx *Tx) setPlan(part string, p *Plan) {
	if p == nil {
		tx.setPart(part, "", nil)
	} else {
		tx.setPart(part, string(p.JSON()), p)
	}
}

func (tx *Tx) setPart(name, data string, read *Plan) {
	h := &tx.zone.house
	if h.parts[name] != data {
		set(tx, h, house{with(h.parts, name, data), with(h.plans, name, read)})
		tx.write(HousePart{Property: tx.zone.property.ID, Name: name, Data: data})
		tx.NoteHouseChange()
	}
}

func (tx *Tx) setStanding(s standingHouse) error {
	if len(s.Models) == 0 {
		tx.setPart(StandingPart, "", nil)
		return nil
	}
	data, err := json.Marshal(s)
	tx.setPart(StandingPart, string(data), nil)
	return err
}

func (z *Zone) standingHouse() (s standingHouse, err error) {
	if text := z.house.parts[StandingPart]; text != "" {
		err = json.Unmarshal([]byte(text), &s)
	}
	if s.Models == nil {
		s.Models = map[string]houseModel{}
	}
	return s, err
}

// NoteHouseChange tells the house's watchers, once this transaction is stored.
func (tx *Tx) NoteHouseChange() {
	if !tx.houseChanged {
		set(tx, &tx.houseChanged, true)
		z := tx.zone
		tx.atRelease(func() {
			z.world.watchers.nudge(z.key)
			z.world.tell(0, subjectHouseChanged, houseChange{z.key})
		})
	}
}
