package darkflame

import (
	"bytes"
	"compress/zlib"
	"fmt"
	"math"
	"strings"
	"testing"

	"brickyard/core"
	"brickyard/formats/lxfml"
	"brickyard/formats/sd0"
	"brickyard/gateway/accounts"
	"brickyard/internal/darkflame/darkflametest"
)

// gate is a brick, a hinge of two parts and a hose of two bones. It is written with the first bone of each
// brick less one offset, the hinge's second part less another, and the hose's end in world coordinates.
func gate(first, second [3]float32) []byte {
	bone := func(i int, less [3]float32) lxfml.Transformation {
		return lxfml.At(gateBones[i][0]-less[0], gateBones[i][1]-less[1], gateBones[i][2]-less[2])
	}
	part := func(bones ...lxfml.Transformation) lxfml.Part {
		return lxfml.Part{Design: 3001, Materials: []int32{21}, Bones: bones}
	}
	return lxfml.Write([]lxfml.Brick{
		{Design: 3001, Parts: []lxfml.Part{part(bone(0, first))}},
		{Design: 73983, Parts: []lxfml.Part{part(bone(1, first)), part(bone(2, second))}},
		{Design: 73590, Parts: []lxfml.Part{part(bone(3, first), bone(4, [3]float32{}))}},
	}, lxfml.Ties{})
}

var gateBones = [][3]float32{{-20.4, 433.92, 8.4}, {-18.8, 434.88, 8.4}, {-18, 434.88, 9.2}, {-16.4, 433.92, 12.4}, {-12.4, 436, 12.4}}

func (to *target) bonesInTheWorld(m core.Model) (bones [][3]float32) {
	data, err := to.open().BlueprintData(to.t.Context(), m.Creation.Blueprint.ID)
	check(to.t, err)
	xml, err := sd0.Unpack(data, lxfml.MaxBytes)
	check(to.t, err)
	bricks, err := lxfml.Bricks(xml)
	check(to.t, err)
	pose := lxfml.Turned([3]float32{m.Position.X, m.Position.Y, m.Position.Z}, m.Rotation.W, m.Rotation.X, m.Rotation.Y, m.Rotation.Z)
	for _, brick := range bricks {
		for _, part := range brick.Parts {
			for _, bone := range part.Bones {
				bones = append(bones, pose.Apply(bone.Position()))
			}
		}
	}
	return bones
}

func TestEachBrickStandsWhereItStood(t *testing.T) {
	var bare bytes.Buffer
	packer, _ := zlib.NewWriterLevel(&bare, zlib.BestCompression)
	_, err := packer.Write(gate([3]float32{}, [3]float32{}))
	check(t, err)
	check(t, packer.Close())
	var none [3]float32
	offGrid, onGrid, aside := [3]float32{-18.4, 433.92, 10.37}, [3]float32{-18.4, 433.92, 10.4}, [3]float32{-10, 430, 0}

	for name, c := range map[string]struct {
		data     []byte
		position [3]float32
		turned   bool
	}{
		"bare zlib":              {data: bare.Bytes()},
		"world coordinates":      {data: sd0.Pack(gate(none, none))},
		"first parts moved":      {data: sd0.Pack(gate(offGrid, none)), position: offGrid},
		"all parts moved":        {data: sd0.Pack(gate(onGrid, onGrid)), position: onGrid},
		"turned, and off centre": {data: sd0.Pack(gate(aside, aside)), position: aside, turned: true},
	} {
		t.Run(name, func(t *testing.T) {
			s, to := darkflametest.SQLite(t), newTarget(t)
			s.Player(1, "Ann", "first", "")
			s.Add("ugc", values{"id": 99, "character_id": 1, "lxfml": c.data})
			pose := values{"ugc_id": 99, "x": c.position[0], "y": c.position[1], "z": c.position[2], "rw": 0}
			if c.turned {
				pose["ry"] = 1
			}
			s.Model(1<<32|8, 1, 14, pose)
			to.take(s)
			model := to.home("Ann").Models[0]
			same(t, "the model's height", math.Abs(float64(model.Position.Y)-433.92) < 1e-3, true)
			bones := to.bonesInTheWorld(model)
			same(t, "bones", len(bones), len(gateBones))
			for i, want := range gateBones {
				if c.turned {
					want[0], want[2] = 2*c.position[0]-want[0], 2*c.position[2]-want[2]
				}
				for axis := range want {
					if math.Abs(float64(bones[i][axis]-want[axis])) > 1e-3 {
						t.Errorf("bone %d is at %v, not %v", i, bones[i], want)
					}
				}
			}
		})
	}
}

func TestNearbyPartsMoveOnlyInTheVersionThatLeftThem(t *testing.T) {
	const xml = `<Brick ><Bone transformation="1,0,0,0,1,0,0,0,1,0,0,0"/><Bone transformation="1,0,0,0,1,0,0,0,1,9,0,0"/>`
	kept, _ := gatherBones([]byte(xml), []point{{8, 0, 0}}, false)
	same(t, "in another", string(kept), xml)
	moved, _ := gatherBones([]byte(xml), []point{{8, 0, 0}}, true)
	mentions(t, string(moved), `1,1.00000,0.00000,0.00000"`)
}

func TestDamagedPropertiesLoseNoModel(t *testing.T) {
	s, to := darkflametest.SQLite(t), newTarget(t)
	s.Player(1, "Ann", "first", bags(nil))
	s.Add("properties", values{"id": 7, "owner_id": 1, "clone_id": 55, "zone_id": 1150})
	s.Add("properties", values{"id": 8, "owner_id": 1<<60 | 1<<32 | 1, "clone_id": 56, "zone_id": 1250, "privacy_option": 2, "rejection_reason": "rude"})
	for id := range int64(3) {
		s.Build(40+id, 1, int(id)+2)
	}
	s.Model(20, 1, 12504, values{"y": 433})
	s.Model(21, 7, 14, values{"ugc_id": 40})
	s.Model(22, 7, 16248, nil)
	s.Model(23, 8, 12504, nil)
	s.Model(23, 8, 12504, nil)
	s.Model(24, 8, 100010, values{"x": "far"})
	s.Model(25, 404, 14, values{"ugc_id": 41})
	s.Model(26, 404, 12504, nil)

	mentions(t, to.take(s), "1 second properties", "1 properties whose clone id", "1 models with no usable position",
		"1 models from a property that is gone", "1 builds that no model used", "1 models with no property, owner or builder")
	same(t, "stacks", to.stacks("Ann"), []string{"5/0 6662x1 2 bricks", "5/1 16248x1", "5/2 100010x1", "5/3 6662x1 3 bricks"})
	home := to.home("Ann")
	same(t, "home", []any{home.Property.Key.Map, home.Property.Privacy, len(home.Models)}, []any{uint16(1250), core.Private, 2})
	same(t, "placed models", to.audit().Models, 3)
	lost, err := to.open().LostWork(t.Context(), home.Property.Owner, 10)
	check(t, err)
	same(t, "lost work", []int{len(lost), lost[0].Bricks}, []int{1, 4})
}

func TestASecondPropertysModelsStandWhenTheBagIsFull(t *testing.T) {
	s, to := darkflametest.SQLite(t), newTarget(t)
	s.Player(1, "Ann", "first", bags(map[int]string{5: strings.Repeat(`<i l="12504"/>`, core.MaxBagSize-1)}))
	s.Add("properties", values{"id": 7, "owner_id": 1, "clone_id": 55, "zone_id": 1150})
	s.Model(20, 7, 16248, nil)
	s.Model(21, 7, 100010, nil)
	mentions(t, to.take(s), "1 models of a second property that stand on the first")
	same(t, "the last stack", to.stacks("Ann")[core.MaxBagSize-1:], []string{"5/4095 16248x1"})
	same(t, "what stands", to.home("Ann").Models[0].LOT, 100010)
}

func TestDamagedBagsAndMail(t *testing.T) {
	onBothTargets(t, func(t *testing.T, to *target) {
		s := darkflametest.SQLite(t)
		s.Player(1, "Ann", "first", `<char cc="-5"/>`+bags(map[int]string{
			0: `<i l="x" s="0"/><i l="31" s="1" c="0"/><i l="500" s="2" parent="9"/>`,
			2: `<i l="31" s="0" c="1"/><i l="32" s="0" c="2"/><i l="33" s="1" c="3"/>`,
			3: `<i l="12504" s="0"/>`,
			5: `<i l="6662" s="0"/><i l="6416" s="1"/><i l="6662" s="2"><x b="9:40" un="0:a` + "\x00\xff" + `&#10;b"/></i>`,
			9: `<i l="34" s="0" c="4"/>`,
		}))
		s.Player(2, "Bob", "second", `<inv><items><in t="5"><i l="555555" s="0"/><i l="3`)
		s.Build(40, 1, 2)
		s.Add("ugc", values{"id": 41, "character_id": 1, "lxfml": []byte("sd0\x01\xff junk")})
		s.Model(20, 1, 14, values{"ugc_id": 41})
		s.Model(21, 1, 12504, nil)
		s.Add("mail", values{"receiver_id": 1, "attachment_lot": 555555, "attachment_count": 2})
		s.Add("mail", values{"receiver_id": 1, "attachment_lot": 12504, "attachment_count": 0})
		s.Add("mail", values{"receiver_id": 404, "attachment_lot": 12504, "attachment_count": 1})

		mentions(t, to.take(s), "no usable LOT", "no usable count", "pieces of another item", "1 stacks moved to a free slot", "had -5 and has 0",
			"2 brick-built models whose bricks are missing", "1 builds that cannot be read", "damage in its XML", "receiver is gone", "thinking hat")
		same(t, "Ann's", to.stacks("Ann"), []string{
			"2/0 31x1", "2/1 33x3", "2/2 32x2", "2/3 34x4", "5/0 12504x1", "5/1 6416x1", "5/2 6662x1 2 bricks", "5/3 555555x2",
		})
		same(t, "Bob's", to.stacks("Bob"), []string{"5/0 555555x1"})
		same(t, "Bob's hat", to.character("Bob").Items[0].LOT, 6086)
		same(t, "placed models", to.audit().Models, 1)
	})
}

func TestAccounts(t *testing.T) {
	s, to := darkflametest.SQLite(t), newTarget(t)
	hash := s.Hash("secret")
	for id, row := range []values{
		{"name": "banned", "banned": 1}, {"name": "locked", "locked": 1}, {"name": "operator", "gm_level": 9}, {"name": "odd", "gm_level": 200},
		{"name": "padded", "password": strings.Replace(hash, "$2a$", "$2b$", 1) + "\x00\xfe\x01\x00"}, {"name": "plain", "password": "secret"},
		{"name": "slow", "password": strings.Replace(hash, "$04$", "$31$", 1)},
	} {
		s.Add("accounts", values{"id": id + 1, "password": hash}, row)
	}
	for id := range 5 {
		s.Add("charinfo", values{"id": id + 1, "account_id": 3, "name": fmt.Sprint("C", id), "last_login": id + 1})
	}
	s.Add("charinfo", values{"id": 9, "account_id": 404, "name": "Orphan"})
	mentions(t, to.take(s), "1 locked accounts", "3 accounts with no usable password", `"C0" of "operator"`)

	list, err := to.open().ListAccounts(t.Context())
	check(t, err)
	var got []string
	for _, a := range list {
		got = append(got, fmt.Sprint(a.Name, " ", a.Banned, a.GMLevel, accounts.Matches(a.PasswordHash, "secret", accounts.MinCost)))
	}
	same(t, "name, ban, level, password", got, []string{
		"banned true 0 true", "locked true 0 true", "lost-account-404 false 0 false", "odd false 0 true", "operator false 9 true",
		"padded false 0 true", "plain false 0 false", "slow false 0 false",
	})
	characters, err := to.open().Characters(t.Context(), to.account("operator").ID)
	check(t, err)
	same(t, "the one played last comes first", characters[0].Name, "C4")
}
