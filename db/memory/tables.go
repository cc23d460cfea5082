package memory

import (
	"cmp"
	"maps"
	"slices"

	"brickyard/net/wire"
)

// journal is how to take back the changes of the write that is under way.
type journal []func()

func (j journal) undo() {
	for _, step := range slices.Backward(j) {
		step()
	}
}

func set[T any](j *journal, variable *T, value T) {
	old := *variable
	*j = append(*j, func() { *variable = old })
	*variable = value
}

// put makes the map if need be, so that an unused table costs nothing.
func put[K comparable, V any](j *journal, table *map[K]V, key K, value V) {
	if *table == nil {
		*table = map[K]V{}
	}
	remember(j, *table, key)
	(*table)[key] = value
}

func remove[K comparable, V any](j *journal, table map[K]V, key K) {
	remember(j, table, key)
	delete(table, key)
}

func remember[K comparable, V any](j *journal, table map[K]V, key K) {
	old, existed := table[key]
	*j = append(*j, func() {
		if existed {
			table[key] = old
		} else {
			delete(table, key)
		}
	})
}

func putUnder[K comparable, V any](j *journal, table *map[wire.ObjectID]map[K]V, owner wire.ObjectID, key K, value V) {
	rows := (*table)[owner]
	if rows == nil {
		rows = map[K]V{}
		put(j, table, owner, rows)
	}
	put(j, &rows, key, value)
}

func has[K comparable, V any](table map[K]V, key K) bool {
	_, ok := table[key]
	return ok
}

// owned is a table whose rows are found by their id, and listed by their owner.
type owned[V any] struct {
	ownerOf map[wire.ObjectID]wire.ObjectID
	byOwner map[wire.ObjectID]map[wire.ObjectID]V
}

func (t *owned[V]) get(id wire.ObjectID) (V, bool) {
	row, ok := t.byOwner[t.ownerOf[id]][id]
	return row, ok
}

func (t *owned[V]) put(j *journal, owner, id wire.ObjectID, row V) {
	t.remove(j, id)
	put(j, &t.ownerOf, id, owner)
	putUnder(j, &t.byOwner, owner, id, row)
}

func (t *owned[V]) remove(j *journal, id wire.ObjectID) (V, bool) {
	row, ok := t.get(id)
	if ok {
		remove(j, t.byOwner[t.ownerOf[id]], id)
		remove(j, t.ownerOf, id)
	}
	return row, ok
}

// arrival is a row with its place in the order of storing.
type arrival[V any] struct {
	number int64
	row    V
}

// arrive stores a row at the end of the order, or in the place of the one that it replaces.
func arrive[V any](s *Store, table *owned[arrival[V]], owner, id wire.ObjectID, row V) {
	old, replaces := table.get(id)
	if !replaces {
		s.arrivals++
		old.number = s.arrivals
	}
	table.put(&s.journal, owner, id, arrival[V]{old.number, row})
}

func inOrder[V any](table map[wire.ObjectID]arrival[V]) []V {
	var rows []V
	for _, a := range slices.SortedFunc(maps.Values(table), func(a, b arrival[V]) int { return cmp.Compare(a.number, b.number) }) {
		rows = append(rows, a.row)
	}
	return rows
}

func sortedIDs[V any](table map[wire.ObjectID]V) []wire.ObjectID {
	return slices.Sorted(maps.Keys(table))
}

// clone copies a list. An empty one is nil, as it is from the SQL store.
func clone[S ~[]E, E any](list S) S { return append(S(nil), list...) }
