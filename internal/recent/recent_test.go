package recent

import "testing"

func TestWhatWasUsedLongestAgoGoesFirst(t *testing.T) {
	cache := New[rune, int](10)
	cache.Put('a', 1, 4)
	cache.Put('b', 2, 4)
	cache.Put('a', 9, 4)
	cache.Get('a')
	cache.Put('c', 3, 4)
	cache.Put('d', 4, 11)
	for key, want := range map[rune]int{'a': 1, 'b': 0, 'c': 3, 'd': 0} {
		if got, kept := cache.Get(key); got != want || kept != (want != 0) {
			t.Errorf("%c: got %d, %t; want %d", key, got, kept, want)
		}
	}
}
