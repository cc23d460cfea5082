package ugc

import "container/list"

// entryCost is charged on top of each file, so that the limit on bytes also bounds their number.
const entryCost = 256

// cache drops what was used longest ago. It always keeps the newest file, so that one larger than
// the limit can still be fetched.
type cache struct {
	limit, used int
	order       list.List // of entry, the newest first
	byKey       map[key]*list.Element
}

type entry struct {
	key  key
	file *file // nil for a damaged blueprint
}

func (e entry) cost() int {
	if e.file == nil {
		return entryCost
	}
	return entryCost + cap(e.file.sd0) + cap(e.file.gzip)
}

func newCache(limit int) *cache { return &cache{limit: limit, byKey: map[key]*list.Element{}} }

func (c *cache) get(k key) (*file, bool) {
	element, ok := c.byKey[k]
	if !ok {
		return nil, false
	}
	c.order.MoveToFront(element)
	return element.Value.(entry).file, true
}

// put takes a key that is not there.
func (c *cache) put(k key, f *file) {
	added := entry{k, f}
	c.byKey[k] = c.order.PushFront(added)
	c.used += added.cost()
	for c.used > c.limit && c.order.Len() > 1 {
		oldest := c.order.Remove(c.order.Back()).(entry)
		delete(c.byKey, oldest.key)
		c.used -= oldest.cost()
	}
}
