package db

import (
	"database/sql"
	"encoding/json"
	"maps"
	"slices"

	"brickyard/core"
	"brickyard/net/wire"
	"brickyard/plan"
)

var (
	selectHouseSites = prepared(`
		SELECT property_id FROM house_parts UNION
		SELECT holder.property_id FROM placed_models holder ` + creationJoins + ` WHERE ` + isRaised + ` ORDER BY 1`)
	selectRaisedModels = prepared(`
		SELECT holder.id FROM placed_models holder ` + creationJoins + ` WHERE holder.property_id = ? AND ` + isRaised + ` ORDER BY holder.id`)
	selectRaisedItems = prepared(withHolder(`, found.bag, found.creation_id`, `
		SELECT holder.owner_id AS holder_id, holder.bag, holder.creation_id FROM items holder `+creationJoins+` WHERE `+isRaised))
)

func (a *auditor) houses() error {
	sites, err := all(a.txn, scanValue[wire.ObjectID], selectHouseSites)
	if err != nil {
		return err
	}
	for _, property := range sites {
		if err := a.house(property); err != nil {
			return about("the house on property", property, err)
		}
	}
	return a.stream(a.raisedItem, selectRaisedItems)
}

func (a *auditor) house(property wire.ObjectID) error {
	site, err := a.holder(property)
	if err != nil {
		return err
	}
	parts, err := all(a.txn, scanHousePart, selectHouseParts, property)
	if err != nil {
		return err
	}
	standing := "{}"
	for _, part := range parts {
		switch part.Name {
		case core.DraftPart, core.ProjectPart, core.BuiltPart:
			if _, fault := plan.Read([]byte(part.Data)); fault != nil {
				a.findf(Unreadable, property, "the %s plan of %v: %s", part.Name, site, printable(fault.Error()))
			}
		case core.StandingPart:
			standing = part.Data
		}
	}
	return a.houseModels(site, standing)
}

// houseModels compares the raised models on a property with those that its [core.StandingPart] names.
func (a *auditor) houseModels(site holder, standing string) error {
	var list struct {
		Models map[string]struct {
			ID int64 `json:"id,string"`
		}
	}
	if fault := json.Unmarshal([]byte(standing), &list); fault != nil {
		a.findf(Unreadable, site.id, "the list of the house's models on %v: %s", site, printable(fault.Error()))
		return nil
	}
	absent := map[int64]bool{}
	for _, model := range list.Models {
		absent[model.ID] = true
	}
	raised, err := all(a.txn, scanValue[int64], selectRaisedModels, site.id)
	if err != nil {
		return err
	}
	for _, id := range raised {
		if !absent[id] {
			a.findf(Detached, site.id, "raised model %d stands on %v, but is no part of its house", id, site)
		}
		delete(absent, id)
	}
	for _, id := range slices.Sorted(maps.Keys(absent)) {
		a.findf(Detached, site.id, "the house on %v lacks its raised model %d", site, id)
	}
	return nil
}

func (a *auditor) raisedItem(rows *sql.Rows) error {
	var (
		h             holder
		bag, creation int64
	)
	err := h.scan(rows, &bag, &creation)
	if err == nil {
		a.findf(Detached, h.id, "raised model %d is in bag %d of %v", creation, bag, h)
	}
	return err
}
