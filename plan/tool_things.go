package plan

import (
	"cmp"
	"errors"
)

func (e *edit) stair() Stair {
	return Stair{e.Storey, e.From, cmp.Or(e.Facing, North).Turn(e.Turns), e.Set}
}

func (e *edit) furniture() Furniture {
	return Furniture{e.Storey, e.From, e.Item, cmp.Or(e.Facing, South).Turn(e.Turns)}
}

// moved is a piece of furniture where the stroke takes it.
func (e *edit) moved(found entry) Furniture {
	f := e.was.plan.Furniture[found.index]
	f.Tile, f.Facing = Tile{f.X + e.To.X - e.From.X, f.Y + e.To.Y - e.From.Y}, cmp.Or(e.Facing, f.Facing).Turn(e.Turns)
	return f
}

// placeStair leaves a blocked approach to Check: it is often drawn before the walls around it are settled.
func (e *edit) placeStair() error {
	stair := e.stair()
	if err := firstError(e.onLot(e.Storey+1, between(stair.Approach(), stair.Landing())), e.inCatalog("set", e.Set, StairLayer, "")); err != nil {
		return err
	}
	e.erase(e.Storey, func(en entry) bool { return en.layer == StairLayer && en.area == stair.area() })
	e.plan.Stairs = append(e.plan.Stairs, stair)
	if code, at, why := e.plan.Layout(nil).stairFault(stair); code == StairBlocked || code == StairLanding {
		return refuse("from", "the stair %s, at %s", why, at.text())
	}
	return nil
}

// fits refuses a thing that cannot be added to a layout.
func (e *edit) fits(l *Layout, th thing) error {
	if err := e.onLot(th.storey, th.area); err != nil {
		return err
	}
	if code, at, why := l.thingFault(th, 0); code != "" {
		return refuse("from", "the %s %s, at %s", l.title(th.name), why, at.text())
	}
	return nil
}

func (e *edit) placeFurniture() error {
	f := e.furniture()
	e.plan.Furniture = append(e.plan.Furniture, f)
	return firstError(e.inCatalog("item", e.Item, FurnitureLayer, ""), e.fits(e.was, f.thing(e.rules.Catalog)))
}

func (e *edit) placeChest() error {
	return e.putChest(Chest{e.Storey, e.From, cmp.Or(e.Facing, South).Turn(e.Turns)})
}

func (e *edit) putChest(chest Chest) error {
	e.plan.Chest = nil
	without := e.plan.Layout(e.rules.Catalog)
	e.plan.Chest = &chest
	return e.fits(without, chest.thing())
}

func (e *edit) removeChest() error {
	e.plan.Chest = nil
	return nil
}

func (e *edit) moveThing() error {
	e.Side, e.Layer = "", ""
	found, err := e.under([]Layer{FurnitureLayer, ChestLayer})
	if err != nil {
		return err
	}
	if found.layer == ChestLayer {
		return e.putChest(Chest{e.Storey, *e.To, cmp.Or(e.Facing, e.plan.Chest.Facing).Turn(e.Turns)})
	}
	f := e.moved(found)
	e.erase(e.Storey, func(en entry) bool { return en == found })
	without := e.plan.Layout(e.rules.Catalog)
	e.plan.Furniture = append(e.plan.Furniture, f)
	return e.fits(without, f.thing(e.rules.Catalog))
}

func (e *edit) furnishRoom() error {
	if _, err := e.room(); err != nil {
		return err
	}
	if e.rules.Catalog == nil {
		return refuse("room", "there is no catalog to furnish from")
	}
	if field, reason := unknown(e.rules.Catalog.Rooms, e.Room, "room", "kind of room"); field != "" {
		return refuse(field, "%s", reason())
	}
	furnished, err := e.plan.Furnish(e.Storey, e.From, e.Room, e.rules.Catalog, e.Seed)
	if err != nil && !errors.As(err, new(*FieldError)) {
		return refuse("room", "%v", err)
	}
	e.plan = furnished
	return err
}

func (e *edit) unfurnishRoom() error {
	e.Whole = true
	return removing(FurnitureLayer)(e)
}
