package lxfml

import "hash/fnv"

// key stands for a refID: the number itself, or with the top bit set the hash of any other text.
type key uint64

// noKey belongs to an element that nothing can name.
const noKey = ^key(0)

func parseKey(text []byte) key {
	if text = trimSpace(text); len(text) == 0 {
		return noKey
	}
	if number, digits := leadingDigits(text); digits == len(text) {
		return key(number)
	}
	hash := fnv.New64a()
	hash.Write(text)
	return key(hash.Sum64()|1<<63) &^ 1
}

// namespace joins the lists that name bones, or parts, to those elements. Lists may come before the
// elements, so they are resolved after the whole document is read.
type namespace struct {
	declared []key // by element
	named    []key // all lists, end to end
}

// addList reads keys set apart by commas or white space. It stops one past maxReferences.
func (n *namespace) addList(list []byte) run {
	first := len(n.named)
	for start := 0; start < len(list) && len(n.named) <= maxReferences; {
		end := start
		for end < len(list) && list[end] != ',' && !isSpace(list[end]) {
			end++
		}
		if end > start {
			n.named = append(n.named, parseKey(list[start:end]))
		}
		start = end + 1
	}
	return runOf(first, len(n.named))
}

// resolver turns lists of keys into lists of elements.
type resolver struct {
	named  []key
	dense  []int32       // by small key: the first element that has it, plus one
	sparse map[key]int32 // the same for other keys
	twin   []int32       // by element: the next with the same key, plus one
	listed []int32       // by element: the last list that held it
	lists  int32
}

func (n *namespace) resolver() *resolver {
	r := &resolver{
		named:  n.named,
		dense:  make([]int32, 2*len(n.declared)),
		sparse: map[key]int32{},
		twin:   make([]int32, len(n.declared)),
		listed: make([]int32, len(n.declared)),
	}
	for element := int32(len(n.declared)) - 1; element >= 0; element-- {
		switch k := n.declared[element]; {
		case k < key(len(r.dense)):
			r.twin[element], r.dense[k] = r.dense[k], element+1
		case k != noKey:
			r.twin[element], r.sparse[k] = r.sparse[k], element+1
		}
	}
	return r
}

func (r *resolver) first(k key) int32 {
	if k < key(len(r.dense)) {
		return r.dense[k] - 1
	}
	return r.sparse[k] - 1
}

// resolve appends the elements that a list names, each once. A key that several elements share names
// them all. Only its first use spells that out: they are tied from then on, and the work stays linear.
func (r *resolver) resolve(members []int32, list run) ([]int32, run) {
	r.lists++
	start := len(members)
	for _, k := range within(r.named, list) {
		for element := r.first(k); element >= 0 && r.listed[element] != r.lists; {
			r.listed[element] = r.lists
			members = append(members, element)
			next := r.twin[element] - 1
			r.twin[element] = 0
			element = next
		}
	}
	return members, runOf(start, len(members))
}
