package raknet

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
)

// bitString packs ones and zeros, ignoring spaces, and pads with zeros.
func bitString(text string) []byte {
	text = strings.ReplaceAll(text, " ", "")
	out := make([]byte, (len(text)+7)/8)
	for i, c := range text {
		out[i/8] |= byte(c-'0') << (7 - i%8)
	}
	return out
}

const zero24 = " 00000000 00000000 00000000 "

func encode(time uint32, acks []ackRange, echo uint32, messages ...message) []byte {
	w := beginDatagram(nil, time, acks, echo)
	for i := range messages {
		w.add(&messages[i])
	}
	return w.finish()
}

func decode(b []byte) *datagram {
	d := new(datagram)
	return must(d, d.parse(bytes.Clone(b)))
}

func TestCompressedNumbers(t *testing.T) {
	for _, c := range []struct {
		value uint32
		size  int
		bits  string
	}{
		{1, 2, "1 1 0001"},
		{16, 2, "1 0 00010000"},
		{0x1234, 2, "0 00110100 00010010"},
		{15, 4, "111 1 1111"},
		{256, 4, "11 0 00000000 00000001"},
		{1 << 24, 4, "0" + zero24 + "00000001"},
	} {
		var w bitWriter
		w.compressed(c.value, c.size)
		if got := w.finish(); !bytes.Equal(got, bitString(c.bits)) {
			t.Errorf("%d is written as %08b, want %s", c.value, got, c.bits)
		}
		r := bitReader{data: bitString(c.bits)}
		if got := r.compressed(c.size); got != c.value || r.short {
			t.Errorf("%s is read as %d, want %d", c.bits, got, c.value)
		}
	}
}

func TestDatagramLayout(t *testing.T) {
	want := append(bitString(
		"1 00000101"+zero24+"1 1 0010"+ // acks, echoing 5, two ranges
			"1 00000001"+zero24+"0 00000011"+zero24+"00000100"+zero24+ // 1, and 3 to 4
			"1 00001001"+zero24+ // sent at 9
			"00000110"+zero24+"011 00010 00000111"+zero24+ // number 6, ordered, channel 2, index 7
			"1 00000001 00000000 111 1 0001 111 1 0010"+ // split 1, part 1 of 2
			"1 0 00010000"), // 16 bits
		0xaa, 0xbb)
	d := &datagram{acks: []ackRange{{1, 1}, {3, 4}}, echo: 5, time: 9, messages: []message{{
		number: 6, reliability: ReliableOrdered, channel: 2, index: 7,
		split: true, splitID: 1, part: 1, parts: 2, payload: []byte{0xaa, 0xbb},
	}}}
	if got := encode(d.time, d.acks, d.echo, d.messages...); !bytes.Equal(got, want) {
		t.Errorf("wrote %x, want %x", got, want)
	}
	if got := decode(want); !reflect.DeepEqual(got, d) {
		t.Errorf("read %+v, want %+v", got, d)
	}
}

func TestAcksMayEndWithoutTheTimeBit(t *testing.T) {
	b := bitString("1 00000101" + zero24 + "1 1 0001 1 00000001" + zero24)
	if got := decode(b).acks; len(b) != 9 || !slices.Equal(got, []ackRange{{1, 1}}) {
		t.Errorf("%d bytes gave %v", len(b), got)
	}
}

func TestLengthNeedNotBeWholeBytes(t *testing.T) {
	b := append(bitString("0 1 00000000"+zero24+"00000000"+zero24+"010 0 1 1 1001"), 0x53, 0x80)
	if got := decode(b).messages[0].payload; !bytes.Equal(got, []byte{0x53, 0x80}) {
		t.Errorf("9 bits gave %x", got)
	}
}

func TestMalformedDatagrams(t *testing.T) {
	good := message{reliability: Reliable, payload: []byte("Shello")}
	whole := encode(0, nil, 0, good)
	for name, c := range map[string]struct {
		b    []byte
		want error
	}{
		"empty":               {nil, errTruncated},
		"length past the end": {whole[:len(whole)-1], errTruncated},
		"zero length":         {encode(0, nil, 0, good, message{}), errNoPayload},
		"reliability 5":       {encode(0, nil, 0, message{reliability: 5, payload: good.payload}), errReliability},
		"reliability 7":       {encode(0, nil, 0, message{reliability: 7, payload: good.payload}), errReliability},
		"backward range":      {encode(0, []ackRange{{2, 1}}, 0), errAckRange},
		"65,535 ranges":       {bitString("1 00000000" + zero24 + "0 11111111 11111111 1 00000000" + zero24), errTruncated},
		"no time":             {append(encode(0, []ackRange{{1, 2}}, 0), whole...), errNoTime},
		"oversized":           {encode(0, nil, 0, message{payload: make([]byte, 1490)}), errOversized},
	} {
		var d datagram
		if err := d.parse(c.b); err != c.want { //nolint:errorlint // parse does not wrap
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
		if cap(d.acks) > len(c.b) {
			t.Errorf("%s: room for %d ranges was made", name, cap(d.acks))
		}
	}
}

func TestLargestPartFitsUnderLargestHeader(t *testing.T) {
	parts := uint32(MaxSend/partSize + 1)
	b := encode(0, nil, 0, message{reliability: ReliableOrdered, split: true, part: parts - 1, parts: parts, payload: make([]byte, partSize)})
	if len(b) > partSize+maxHeader+5 || len(b) > maxDatagramOut {
		t.Errorf("the datagram has %d bytes", len(b))
	}
}

func TestAckRangesNeverCrossTheWrap(t *testing.T) {
	var a ackList
	for _, n := range []uint32{math.MaxUint32 - 1, math.MaxUint32, 0, 1} {
		a.add(0, n, 1)
	}
	if got, want := a.take(), []ackRange{{0, 1}, {math.MaxUint32 - 1, math.MaxUint32}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAckDatagramsStayUnderTheBanSize(t *testing.T) {
	var a ackList
	for n := range uint32(3 * maxPendingRanges) {
		a.add(0, n*3, 1)
		a.add(0, n*3+1, 1)
	}
	if len(a.pending) != maxPendingRanges {
		t.Fatalf("%d ranges are pending", len(a.pending))
	}
	for a.owed {
		if b := encode(0, a.take(), 0); len(b) > 512 {
			t.Fatalf("%d bytes of acks", len(b))
		}
	}
}

func TestNumberWindowAgreesWithASet(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	w := numberWindow{next: math.MaxUint32 - 100_000}
	seen := map[uint32]bool{}
	for range 50_000 {
		reach := []uint32{3, 100, numberWindowSize + 100}[r.IntN(1000)*r.IntN(1000)/450_000]
		n := w.next - reach + r.Uint32N(2*reach)
		if !w.forgotten(n) && w.has(n) != seen[n] {
			t.Fatalf("has(%d) = %v with next %d", n, w.has(n), w.next)
		}
		w.add(n)
		seen[n] = true
	}
}

// FuzzDatagrams feeds a run of datagrams, each after its 2-byte length, to a
// gate, a busy session and a dialling one.
func FuzzDatagrams(f *testing.F) {
	seed := func(datagrams ...[]byte) {
		var all []byte
		for _, b := range datagrams {
			all = append(binary.BigEndian.AppendUint16(all, uint16(len(b))), b...)
		}
		f.Add(all)
	}
	one := func(m message) []byte { return encode(1, []ackRange{{0, 3}}, 2, m) }
	seed([]byte{idOpen, 0}, []byte("\x01time"+offlineMarker), one(reliable(0, "\x04")), one(reliable(1, "\x00time")))
	seed([]byte{idOpenReply, 0}, one(reliable(0, "\x0e23456789012345")), one(ordered(1, "\x13")), one(ordered(0, "S")))
	seed(one(part(0, 1, 2, 5)), one(part(0, 0, 2, 5)), one(part(1, 0, 64, 9)), one(message{reliability: ReliableSequenced, payload: []byte("S")}))
	f.Fuzz(func(t *testing.T, input []byte) {
		cfg := settings(Config{MaxMessage: 4096})
		shared := &budget{limit: 1 << 20}
		g := newGate("", serverAddr)
		sessions := []*session{newSession(0, cfg, shared), newDialingSession(0, cfg, shared, clientAddr, serverAddr)}
		check(t, sessions[0].send(0, gamePayload(5000, 1), ReliableOrdered, 0))
		var d datagram
		for now := instant(0); len(input) >= 2; now += initialTimeout {
			size := min(int(binary.BigEndian.Uint16(input)), len(input)-2)
			b := input[2 : 2+size]
			input = input[2+size:]
			var reply []byte
			if isOffline(b) {
				reply, _ = g.answerOffline(b, false, false)
				sessions[1].dialer.receiveOffline(sessions[1], b)
			} else if d.parse(b) == nil {
				reply, _, _ = g.answer(now, clientAddr, &d, false)
				sessions[0].receive(now, &d)
				sessions[1].receive(now, &d)
			}
			if len(reply) > 4*len(b) {
				t.Fatalf("%d bytes drew %d", len(b), len(reply))
			}
			for _, s := range sessions {
				drain(t, s, now)
				for payload := s.read(); payload != nil; payload = s.read() {
					if len(payload) > cfg.MaxMessage || payload[0] < firstGameID {
						t.Fatalf("delivered %x", payload)
					}
				}
			}
		}
		for _, s := range sessions {
			s.end(ErrClosed)
		}
		if used := shared.used.Load(); used != 0 {
			t.Fatalf("%d bytes stay charged", used)
		}
	})
}
