package raknet

const numberWindowSize = 1 << 15

// ahead is how far a is past b on a counter that wraps; negative if behind.
func ahead(a, b uint32) int32 { return int32(a - b) }

// numberWindow remembers which of the latest message numbers have arrived. It
// slides with the highest and never waits for a gap: a lost unreliable message
// leaves one for good.
type numberWindow struct {
	next uint32 // one past the highest
	seen [numberWindowSize / 64]uint64
}

// forgotten reports whether number is too old to tell if it has arrived.
func (w *numberWindow) forgotten(number uint32) bool {
	return ahead(number, w.next) < -numberWindowSize
}

func (w *numberWindow) has(number uint32) bool {
	word, bit := w.slot(number)
	return ahead(number, w.next) < 0 && *word&bit != 0
}

func (w *numberWindow) add(number uint32) {
	if w.forgotten(number) {
		return
	}
	if gap := ahead(number, w.next); gap >= 0 {
		w.clear(min(uint32(gap), numberWindowSize))
		w.next = number + 1
	}
	word, bit := w.slot(number)
	*word |= bit
}

// clear marks count numbers from next on as missing, a word at a time.
func (w *numberWindow) clear(count uint32) {
	for number := w.next; count > 0; {
		run := min(count, 64-number%64)
		word, _ := w.slot(number)
		*word &^= (uint64(1)<<run - 1) << (number % 64)
		number, count = number+run, count-run
	}
}

func (w *numberWindow) slot(number uint32) (word *uint64, bit uint64) {
	return &w.seen[number%numberWindowSize/64], 1 << (number % 64)
}
