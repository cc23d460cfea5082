package wire

import (
	"reflect"
	"unsafe"
)

// Construction creates an object in the client, or updates one whose object id it already has.
//
// Nothing on the wire says which components an object has: the client looks that up by LOT. [Decode] fills
// in Components for players and for models with the component whitelist. For other objects it leaves them
// in Raw; see [Construction.ReadComponents].
type Construction struct {
	Packet
	NetworkID   uint16     `wire:"networkID"` // the server's handle for the object on this connection
	ObjectID    ObjectID   `wire:"objectID"`
	LOT         LOT        `wire:"lot"`
	Name        string     `wire:"name,wide,count=8"`
	Age         uint32     `wire:"age"` // milliseconds
	Config      LDF        `wire:"config,optional"`
	Trigger     bool       `wire:"trigger"`
	SpawnerID   *ObjectID  `wire:"spawnerID"`
	SpawnerNode *int32     `wire:"spawnerNode"`
	Scale       *float32   `wire:"scale"`
	WorldState  *uint8     `wire:"worldState"`
	GMLevel     *uint8     `wire:"gmLevel"`
	Family      *Family    `wire:"family"`
	Components  Components `wire:"components"`
	Raw         Bits       `wire:"raw"` // whatever follows the components that are known
}

var _ = replicaPacket[Construction](0x24)

func (m *Construction) code(r record) {
	r.construction = true
	if !r.bit(true) {
		r.refuse("networkID", "is missing")
	}
	r.fields("networkID", "family")
	if !r.reading || r.err != nil {
		r.fields("components", "raw")
	} else if known := m.readKnownComponents(r); !known || !r.atEnd() {
		r.fields("raw", "raw")
	}
}

// readKnownComponents reads the components, if the object's base data gives away which they are.
func (m *Construction) readKnownComponents(r record) (known bool) {
	switch {
	case m.ObjectID == ZoneControlID:
		return true
	case m.LOT == PlayerLOT:
		m.Components = playerComponents
		r.fields("components", "components")
		return true
	case m.Config.Get("componentWhitelist") != int32(1):
		return false
	}
	start := *r.coder
	for _, m.Components = range modelComponents {
		// Some servers end every object with one more bit, which may spill into a byte of its own.
		if r.components(&m.Components); r.err == nil && r.remaining() <= 8 {
			return true
		}
		*r.coder = start
	}
	m.Components = Components{}
	return false
}

var playerComponents = Components{
	ControllablePhysics: &ControllablePhysics{}, Buff: &Buff{}, Destroyable: &Destroyable{}, Possessor: &Possessor{},
	Level: &Level{}, ForcedMovement: &ForcedMovement{}, Character: &Character{}, Inventory: &Inventory{},
	Script: &Script{}, Skill: &Skill{}, Render: &Render{}, BBB: &BBB{},
}

// modelComponents are the lists that the whitelist can leave a visible model with, the usual one first.
var modelComponents = func() (lists []Components) {
	simple, controllable := &SimplePhysics{}, &ControllablePhysics{}
	for _, list := range []Components{{SimplePhysics: simple}, {ControllablePhysics: controllable}, {ControllablePhysics: controllable, SimplePhysics: simple}} {
		list.Item, list.Model, list.Render = &Item{}, &Model{}, &Render{}
		late, own := list, list
		late.LateDestroyable = &Destroyable{}
		own.Buff, own.Destroyable = &Buff{}, &Destroyable{}
		lists = append(lists, late, own)
	}
	return lists
}()

// ReadComponents reads Raw as the components that are not nil in list. Surplus bits are ignored.
func (m *Construction) ReadComponents(list Components) (Components, error) {
	return readComponents("Construction", m.Raw, list, true)
}

// Serialization updates a constructed object. It must hold every component of the construction, even those
// with nothing to say; [Components.Unchanged] gives such a list.
//
// [Decode] cannot know the components, and leaves them in Raw; see [Serialization.ReadComponents].
type Serialization struct {
	Packet
	NetworkID  uint16     `wire:"networkID"`
	Family     *Family    `wire:"family"`
	Components Components `wire:"components"`
	Raw        Bits       `wire:"raw"` // whatever follows the components that are known
}

var _ = replicaPacket[Serialization](0x27)

// ReadComponents reads Raw as an update to the components of the object's construction.
func (m *Serialization) ReadComponents(object *Construction) (Components, error) {
	return readComponents("Serialization", m.Raw, object.Components, false)
}

// Destruction removes an object from the client, and frees its network id.
type Destruction struct {
	Packet
	NetworkID uint16 `wire:"networkID"`
}

var _ = replicaPacket[Destruction](0x25)

// Family ties an object to others.
type Family struct {
	Parent   *Parent    `wire:"parent"`
	Children []ObjectID `wire:"children,optional,count=16"`
}

// Parent is the object that another belongs to.
type Parent struct {
	ObjectID ObjectID `wire:"objectID"`
	Follows  bool     `wire:"follows"` // the child moves with it
}

// Components holds an object's components, in the order that the client reads them. Those that the object
// lacks are nil. Inside a component, a nil pointer or optional list means "nothing to say".
type Components struct {
	Possessable         *Possessable         `wire:"possessable,listed"`
	ModuleAssembly      *ModuleAssembly      `wire:"moduleAssembly,listed"`
	ControllablePhysics *ControllablePhysics `wire:"controllablePhysics,listed"`
	SimplePhysics       *SimplePhysics       `wire:"simplePhysics,listed"`
	PhantomPhysics      *PhantomPhysics      `wire:"phantomPhysics,listed"`
	Buff                *Buff                `wire:"buff,listed"`
	Destroyable         *Destroyable         `wire:"destroyable,listed"`
	Possessor           *Possessor           `wire:"possessor,listed"`
	Level               *Level               `wire:"level,listed"`
	ForcedMovement      *ForcedMovement      `wire:"forcedMovement,listed"`
	Character           *Character           `wire:"character,listed"`
	Inventory           *Inventory           `wire:"inventory,listed"`
	Script              *Script              `wire:"script,listed"`
	Skill               *Skill               `wire:"skill,listed"`
	Item                *Item                `wire:"item,listed"`
	Vendor              *Vendor              `wire:"vendor,listed"`
	Model               *Model               `wire:"model,listed"`
	Render              *Render              `wire:"render,listed"`
	LateDestroyable     *Destroyable         `wire:"lateDestroyable,listed"` // the client adds it to a model that has none
	BBB                 *BBB                 `wire:"bbb,listed"`
}

// Unchanged has the same components, each with nothing to say. It is the start of a [Serialization].
func (c *Components) Unchanged() Components {
	var blank Components
	from, to := reflect.ValueOf(c).Elem(), reflect.ValueOf(&blank).Elem()
	for i := range from.NumField() {
		if component := from.Field(i); !component.IsNil() {
			to.Field(i).Set(reflect.New(component.Type().Elem()))
		}
	}
	return blank
}

// components reads into new components, so that those the list pointed to stay as they are.
func (c *coder) components(list *Components) {
	planOf(reflect.TypeFor[Components]()).code(c, unsafe.Pointer(list))
}

func readComponents(name string, raw Bits, list Components, construction bool) (Components, error) {
	c := coder{buf: raw.Data, reading: true, construction: construction}
	if c.components(&list); c.err == nil && int64(c.pos) > int64(raw.Length) {
		c.err = ErrTruncated
	}
	if c.err != nil {
		return Components{}, c.failure(name + ".components")
	}
	return list, nil
}
