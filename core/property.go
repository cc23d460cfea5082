package core

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"brickyard/net/wire"
)

const (
	// MaxFriends is the most that one property can name.
	MaxFriends = 500
	// MaxListing is the most properties that one query gives.
	MaxListing = 200
	// directoryTimeout bounds a look-up, during which the zone waits.
	directoryTimeout = time.Second
)

// Property is the zone's own row as it stands. It must only be changed through a [Tx].
func (z *Zone) Property() *Property { return &z.property }

// Friends lists whom the owner has named.
func (z *Zone) Friends() []Friend { return z.friends }

// IsFriend says whether the owner has named a character.
func (z *Zone) IsFriend(id wire.ObjectID) bool {
	return slices.ContainsFunc(z.friends, func(f Friend) bool { return f.Character == id })
}

// Editing says whether the property is closed for building.
func (z *Zone) Editing() bool { return z.editing }

func (tx *Tx) updateProperty(update func(*Property)) {
	property := tx.zone.property
	update(&property)
	set(tx, &tx.zone.property, property)
	tx.write(property)
}

// Claim gives an unclaimed property to the character whose clone it is.
func (tx *Tx) Claim(p *Player) error {
	if tx.zone.property.Owner != 0 {
		return refusef("This property has an owner.")
	}
	if tx.zone.key.Clone != p.Clone {
		return refusef("This property is kept for somebody else.")
	}
	tx.updateProperty(func(property *Property) {
		property.Owner, property.OwnerName = p.ID, p.Name
		property.Claimed, property.Changed = tx.now, tx.now
	})
	return tx.raise(Event{Name: PropertyClaimed, Player: p})
}

// DescribeProperty sets the property's name and description.
func (tx *Tx) DescribeProperty(name, description string) error {
	if err := checkLabels(name, description); err != nil {
		return err
	}
	tx.updateProperty(func(p *Property) { p.Name, p.Description, p.Changed = name, description, tx.now })
	return nil
}

// SetPrivacy says who may visit.
func (tx *Tx) SetPrivacy(privacy Privacy) error {
	if privacy > Public {
		return fmt.Errorf("privacy is 0 (private), 1 (friends) or 2 (public), not %d", privacy)
	}
	if privacy != tx.zone.property.Privacy {
		tx.updateProperty(func(p *Property) { p.Privacy, p.Changed = privacy, tx.now })
	}
	return nil
}

// SetEditing closes the property for building, or opens it again. While it is closed, lists leave it out.
// The owner's choice of privacy is not touched and this is not stored, so no crash can leave it closed.
func (tx *Tx) SetEditing(editing bool) {
	z := tx.zone
	if z.editing == editing {
		return
	}
	tx.onUndo(func() { z.noteEditing(!editing) })
	z.noteEditing(editing)
	if !editing {
		tx.updateProperty(func(p *Property) { p.Changed = tx.now })
	}
}

func (z *Zone) noteEditing(editing bool) {
	if z.editing != editing {
		z.editing = editing
		z.publishEditing(editing)
	}
}

func (z *Zone) publishEditing(editing bool) {
	if cluster := z.world.cluster; cluster != nil {
		cluster.NoteEditing(z.key, editing)
	}
	if editing {
		z.world.editing.Store(z.property.ID, true)
	} else {
		z.world.editing.Delete(z.property.ID)
	}
}

// SetZoneState replaces the scripts' stored data about the property, or in the world's own zone about the world.
func (tx *Tx) SetZoneState(state string) error {
	if state != tx.zone.property.State {
		tx.updateProperty(func(p *Property) { p.State = state })
	}
	return checkStateSize("zone.state", state)
}

// WorldState is the scripts' data about the world, as JSON. Outside the world's own zone it is as last stored.
func (tx *Tx) WorldState() string {
	if tx.zone.IsWorld() {
		return tx.zone.property.State
	}
	return tx.zone.world.State()
}

// AddFriend names a character as a friend of the property.
func (tx *Tx) AddFriend(id wire.ObjectID, name string) error {
	z := tx.zone
	if z.IsFriend(id) {
		return nil
	}
	if len(z.friends) >= MaxFriends {
		return refusef("A property can have %d friends at most.", MaxFriends)
	}
	friend := Friend{Property: z.property.ID, Character: id, Name: name}
	set(tx, &z.friends, append(slices.Clip(z.friends), friend))
	tx.write(friend)
	return nil
}

// RemoveFriend takes that back.
func (tx *Tx) RemoveFriend(id wire.ObjectID) {
	z := tx.zone
	if z.IsFriend(id) {
		set(tx, &z.friends, slices.DeleteFunc(slices.Clone(z.friends), func(f Friend) bool { return f.Character == id }))
		tx.write(RemovedFriend{Property: z.property.ID, Character: id})
	}
}

// FindCharacter looks up any character by name, here or not.
func (tx *Tx) FindCharacter(name string) (who Identity, found bool, err error) {
	if checkLabels(name) != nil {
		return Identity{}, false, nil //nolint:nilerr // nobody has such a name
	}
	ctx, cancel := context.WithTimeout(context.Background(), directoryTimeout)
	defer cancel()
	who, err = tx.zone.world.store.FindCharacter(ctx, name)
	if errors.Is(err, ErrNotFound) {
		return Identity{}, false, nil
	}
	return who, err == nil, err
}

// IsBeingEdited says whether any property, here or not, is closed for building.
func (tx *Tx) IsBeingEdited(property wire.ObjectID) bool {
	_, editing := tx.zone.world.editing.Load(property)
	return editing || (property != tx.zone.property.ID && tx.zone.world.elsewhere().Editing[property])
}

// Properties lists claimed properties as they were last stored. With OpenOnly, those being edited are left out.
func (tx *Tx) Properties(query PropertyQuery) ([]Listing, error) {
	world := tx.zone.world
	if query.Limit <= 0 || query.Limit > MaxListing {
		query.Limit = MaxListing
	}
	query.Text = printable(query.Text)
	if query.OpenOnly {
		for id := range world.editing.Range {
			query.Except = append(query.Except, id.(wire.ObjectID))
		}
		for id, editing := range world.elsewhere().Editing {
			if editing {
				query.Except = append(query.Except, id)
			}
		}
	}
	ctx, cancel := context.WithTimeout(context.Background(), directoryTimeout)
	defer cancel()
	return world.store.Properties(ctx, query)
}
