package lxfml

// none is an index that points to nothing.
const none = -1

// sets is a union-find forest in which the root of a set is its lowest member.
type sets []int32

func newSets(size int) sets { return upTo(size) }

func upTo(size int) []int32 {
	indexes := make([]int32, size)
	for i := range indexes {
		indexes[i] = int32(i)
	}
	return indexes
}

func (s sets) root(member int32) int32 {
	for s[member] != member {
		s[member] = s[s[member]]
		member = s[member]
	}
	return member
}

// join returns a member of the joined set. One may be none, so a set can be built up from nothing.
func (s sets) join(one, other int32) int32 {
	if one == none {
		return other
	}
	one, other = s.root(one), s.root(other)
	s[max(one, other)] = min(one, other)
	return min(one, other)
}

// number gives each member the number of its set, counting sets in order of their lowest members.
func (s sets) number() (setOf []int32, count int) {
	setOf = make([]int32, len(s))
	for member, parent := range s {
		if int(parent) == member {
			setOf[member] = int32(count)
			count++
		} else {
			setOf[member] = setOf[parent] // a parent is always lower
		}
	}
	return setOf, count
}

// buckets holds indexes, in rising order within each bucket.
type buckets struct{ indexes, starts []int32 }

// sortInto is a counting sort of the indexes below size. Those whose bucket is none are left out.
func sortInto(count, size int, bucketOf func(index int) int32) buckets {
	starts := make([]int32, count+2)
	for index := range size {
		if bucket := bucketOf(index); bucket != none {
			starts[bucket+2]++
		}
	}
	for i := 1; i < len(starts); i++ {
		starts[i] += starts[i-1]
	}
	indexes := make([]int32, *last(starts))
	for index := range size {
		if bucket := bucketOf(index); bucket != none {
			indexes[starts[bucket+1]] = int32(index)
			starts[bucket+1]++
		}
	}
	return buckets{indexes, starts}
}

func (b buckets) bucket(number int) []int32 { return b.indexes[b.starts[number]:b.starts[number+1]] }
