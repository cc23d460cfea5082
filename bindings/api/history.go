package api

import (
	"fmt"
	"time"

	lua "github.com/yuin/gopher-lua"

	"brickyard/core"
	"brickyard/net/wire"
)

var (
	versionClass    = newClass[*core.Version]("Version", "One action that changed what stands on a property.").isTimeless()
	differenceClass = newClass[*core.Difference]("Difference", "How a property differs from an earlier version. A model that has moved is in both lists.")
	pastModelClass  = newClass[*core.Model]("PastModel", "A model as it once stood.")
	workClass       = newClass[*core.Work]("Work", "Something that a character built and no longer has.").isTimeless()
)

const defaultListed = 10

func declareHistory(k class[*core.Zone]) {
	k.field("version", "integer", "How many actions have changed what stands on it, before this one.", func(_ *Call, z *core.Zone) lua.LValue { return number(z.Version()) })
	k.method("versions", "limit?: integer; by?: number", "Version[]",
		fmt.Sprintf("Its stored versions, newest first: %d of them, or up to %d. With `by`, in Unix seconds, those made by then.", defaultListed, core.MaxVersionsListed),
		func(c *Call, _ *core.Zone) lua.LValue {
			var by time.Time
			if c.has(2) {
				const latest = 1e12
				by = time.UnixMilli(int64(1000 * min(max(read[float64](c, 2), 0), latest)))
			}
			limit := int(readOr[uint32](c, 1, defaultListed))
			return versionClass.list(c, pointers(query(c, func() ([]core.Version, error) { return c.Tx.Versions(by, limit) })))
		})
	k.method("difference_from", "version: integer", "Difference?", "Compares it with a version; 0 is before the first change. Gives nil for one that is not kept.",
		func(c *Call, _ *core.Zone) lua.LValue {
			version := read[int64](c, 1)
			return differenceClass.wrap(c, query(c, func() (*core.Difference, error) { return c.Tx.DifferenceFrom(version) }))
		})
}

func declareLostWork(k class[*theWorld]) {
	k.method("lost_work", "character: Id; limit?: integer", "Work[]",
		fmt.Sprintf("What a character can have back, the latest built first: %d of them, or up to %d.", defaultListed, core.MaxWorkListed),
		func(c *Call, _ *theWorld) lua.LValue {
			who, limit := read[wire.ObjectID](c, 1), int(readOr[uint32](c, 2, defaultListed))
			return workClass.list(c, pointers(query(c, func() ([]core.Work, error) { return c.Tx.LostWork(who, limit) })))
		})
}

func init() {
	v := versionClass
	v.describedAs(func(v *core.Version) string { return fmt.Sprint(v.Number) })
	v.field("number", "integer", "From 1.", func(_ *Call, v *core.Version) lua.LValue { return number(v.Number) })
	v.field("at", "integer", "When, in Unix seconds.", func(_ *Call, v *core.Version) lua.LValue { return unixTime(v.At) })
	v.field("actor", "Id?", "Whose action it was; nil for a timer.", func(_ *Call, v *core.Version) lua.LValue { return idOrNil(v.Actor) })
	v.field("actor_name", "string?", "Their name.", func(_ *Call, v *core.Version) lua.LValue { return stringOrNil(v.ActorName) })
	v.field("action", "string", "The message, event, post or timer.", func(_ *Call, v *core.Version) lua.LValue { return lua.LString(v.Action) })
	v.field("placed", "integer", "How many models it placed.", func(_ *Call, v *core.Version) lua.LValue { return number(v.Placed) })
	v.field("removed", "integer", "How many it took off.", func(_ *Call, v *core.Version) lua.LValue { return number(v.Removed) })
	v.field("model_count", "integer", "How many stood afterwards.", func(_ *Call, v *core.Version) lua.LValue { return number(v.Models) })

	differenceClass.field("extra", "Model[]", "What stands now and did not stand so then.", func(c *Call, d *core.Difference) lua.LValue { return modelClass.list(c, d.Extra) })
	differenceClass.field("missing", "PastModel[]", "What stood then and does not stand so now.", func(c *Call, d *core.Difference) lua.LValue {
		return pastModelClass.list(c, pointers(d.Missing))
	})

	m := pastModelClass
	m.describedAs(func(m *core.Model) string { return fmt.Sprintf("%d (LOT %d)", m.ID, m.LOT) })
	m.field("id", "Id", "Its UGID, which for a brick-built model is the `subkey` of its item.", func(_ *Call, m *core.Model) lua.LValue { return IDValue(m.ID) })
	m.field("position", "Vec3", "Where it stood.", func(c *Call, m *core.Model) lua.LValue { return c.value(m.Position) })
	m.field("rotation", "Quat", "How it was turned.", func(c *Call, m *core.Model) lua.LValue { return c.value(m.Rotation) })
	m.field("placed_by", "Id", "The character who placed it.", func(_ *Call, m *core.Model) lua.LValue { return IDValue(m.PlacedBy) })
	declareThing(m, func(m *core.Model) (wire.LOT, *core.Creation) { return m.LOT, m.Creation })

	w := workClass
	w.describedAs(func(w *core.Work) string { return fmt.Sprint(w.ID) })
	w.field("id", "Id", "What `player:restore` takes.", func(_ *Call, w *core.Work) lua.LValue { return IDValue(w.ID) })
	w.field("kind", `"model"|"unfinished"|"rescue"`, "A model that was used up, an autosave that was shelved, or a rescue copy.",
		func(_ *Call, w *core.Work) lua.LValue { return lua.LString(w.Kind) })
	w.field("built", "integer", "When, in Unix seconds.", func(_ *Call, w *core.Work) lua.LValue { return unixTime(w.At) })
	w.field("bricks", "integer", "How many bricks it has.", func(_ *Call, w *core.Work) lua.LValue { return number(w.Bricks) })
	w.field("name", "string", "What its builder called it; often empty.", func(_ *Call, w *core.Work) lua.LValue { return lua.LString(orPlain(w.Creation).Name) })
}

func pointers[T any](values []T) []*T {
	list := make([]*T, len(values))
	for i := range values {
		list[i] = &values[i]
	}
	return list
}
