// Package recent is a cache that forgets what was used longest ago.
//
// This package is not offered to other programs.
package recent

import (
	"container/list"
	"sync"
)

// Cache is safe for concurrent use.
type Cache[K comparable, V any] struct {
	mu          sync.Mutex
	limit, used int
	order       list.List // of entry, the latest first
	byKey       map[K]*list.Element
}

type entry[K, V any] struct {
	key   K
	value V
	size  int
}

// New keeps values whose sizes add up to no more than the limit.
func New[K comparable, V any](limit int) *Cache[K, V] {
	return &Cache[K, V]{limit: limit, byKey: map[K]*list.Element{}}
}

// Get gives a value, if it is still kept.
func (c *Cache[K, V]) Get(key K) (value V, kept bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	element, kept := c.byKey[key]
	if !kept {
		return value, false
	}
	c.order.MoveToFront(element)
	return element.Value.(entry[K, V]).value, true
}

// Put does nothing if the key has a value already, or if this one alone is over the limit.
func (c *Cache[K, V]) Put(key K, value V, size int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.byKey[key] != nil || size > c.limit {
		return
	}
	c.byKey[key] = c.order.PushFront(entry[K, V]{key, value, size})
	for c.used += size; c.used > c.limit; {
		oldest := c.order.Remove(c.order.Back()).(entry[K, V])
		delete(c.byKey, oldest.key)
		c.used -= oldest.size
	}
}
