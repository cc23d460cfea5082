package wire

import (
	"bytes"
	"encoding/hex"
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func unhex(text string) []byte {
	return must(hex.DecodeString(strings.Join(strings.Fields(text), "")))
}

func zeros(bytes int) string { return strings.Repeat("00", bytes) }

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got the error %v, want %q", err, want)
	}
}

// Headers of game messages whose subject is 1.
const (
	toServer = "53 0400 05000000 00 0100000000000000 "
	toClient = "53 0500 0c000000 00 0100000000000000 "
)

var one = GameMessage{Subject: 1}

// These bytes were worked out from the layouts, not taken from the encoder.
var golden = []struct {
	from    Sender
	message Message
	bytes   string
}{
	{FromServer, &ServerHandshake{Version: NetworkVersion, Service: ServiceAuth}, "53 0000 00000000 00 0e9c0200 00000000 0100" + zeros(41)},
	{FromServer, &DisconnectNotify{Reason: DisconnectKicked}, "53 0000 01000000 00 0b000000"},
	{FromClient, &CharacterRenameRequest{CharacterID: 2, Name: "é🧱"}, "53 0400 07000000 00 0200000000000000 e900 3ed8 f1dd" + zeros(60)},
	{FromClient, &UgcManifestRequest{BlueprintID: IDBitStored | 3, Kind: UgcHKX}, "53 0400 1b000000 00 0300000000000010 02"},
	{FromServer, &UgcManifestResponse{BlueprintID: 3, Kind: UgcDDS, Valid: true, Size: 258, MD5: [16]byte{15: 9}},
		"53 0500 3c000000 00 0300000000000000 03 01 02010000" + zeros(15) + "09"},
	{FromServer, NoUnreadMail(), "53 0500 31000000 00 02000000" + zeros(44)},
	{FromClient, &GeneralChat{Channel: ChannelLocal, Text: "a"}, "53 0400 0e000000 00 04 0000 02000000 6100 0000"},
	{FromServer, &ChatMessage{Channel: ChannelLocal, Text: "a"}, "53 0200 01000000 00" + zeros(8) + "04 01000000" + zeros(66+8+2+1) + "6100 0000"},
	{FromClient, &MinimumChatModeRequest{Channel: ChannelLocal}, "53 0400 15000000 00 00000000 0200 32000000 00" + zeros(8) + "04"},
	{FromServer, &CreateCharacter{Data: LDF{Entry("a", int32(-2)), Entry("b", "c")}},
		"53 0500 04000000 00 17000000 00 02000000 02 6100 01 feffffff 02 6200 00 01000000 6300"},

	// 1, then 0x0102 in eight bytes; 0.
	{FromClient, &DeleteModelFromClient{GameMessage: one, ModelID: 0x0102}, toServer + "1a03 81 00 80 0000000000 00"},
	// 1, then the byte 2; 0.
	{FromClient, &SetPropertyAccess{GameMessage: one, AccessType: 2}, toServer + "5605 81 00"},
	// 0 1, then 4 in eight bytes: the same fields under either header.
	{FromClient, &EquipInventory{GameMessage: one, Success: true, ItemID: 4}, toServer + "e700 41" + zeros(8)},
	{FromServer, &EquipInventory{GameMessage: one, Success: true, ItemID: 4}, toClient + "e700 41" + zeros(8)},
	// 1, then 2 in eight bytes; 0 0.
	{FromClient, &UnUseBBBModel{GameMessage: one, HasWorldTransform: true, ModelID: 2, WorldRotation: Identity}, toServer + "e703 81" + zeros(8)},
	{FromClient, &ModularBuildFinish{GameMessage: one, Parts: []LOT{4713, NoLOT}}, toServer + "4904 02 69120000 ffffffff"},
	{FromServer, &GetModelsOnProperty{GameMessage: one, Models: []ModelOnProperty{{2, 3}}}, toClient + "1a05 01000000 0200000000000000 0300000000000000"},
	{FromServer, &BroadcastTextToChatbox{GameMessage: one, Text: "a"}, toClient + "5a03 00000000 01000000 6100"},
	{FromServer, &ScriptNetworkVarUpdate{GameMessage: one, Variables: "a=7:1"}, toClient + "0d03 05000000 6100 3d00 3700 3a00 3100 0000"},
	// Both bits, 1 0, come before the record, whose first id is 4.
	{FromServer, &FetchModelMetadataResponse{GameMessage: one, HasUGData: true, UGData: &ModelMetadata{ModelID: 4}},
		toClient + "7f02" + zeros(28) + "81" + zeros(45)},
	{FromServer, &DownloadPropertyData{GameMessage: one, OwnerID: 7, AccessType: 2, PathPositions: []Vec3{{X: 1}}},
		toClient + "cc02" + zeros(32) + "0700000000000000" + zeros(117) + "02 01000000 0000803f" + zeros(8)},
	{FromClient, &ControlBehaviors{GameMessage: one, Args: AMF3{
		Kind:  AMF3Array,
		Pairs: []AMF3Pair{{"k", AMF3{Kind: AMF3Text, Text: "k"}}},
		Items: []AMF3{{Kind: AMF3Integer, Integer: 300}, {Kind: AMF3Integer, Integer: -1}, {Kind: AMF3Double, Double: 2}},
	}}, toServer + "3000 09 07 036b 0600 01 04822c 04ffffffff 050000000000000040 00000000"},

	{FromServer, &Destruction{NetworkID: 0x0102}, "25 0201"},
	// No family, then the bits 1 0 1 and padding.
	{FromServer, &Serialization{NetworkID: 1, Raw: Bits{Data: []byte{0xa0}, Length: 7}}, "27 0100 50"},
}

func TestGoldenBytes(t *testing.T) {
	for _, g := range golden {
		t.Run(TypeOf(g.message).Name, func(t *testing.T) {
			want := unhex(g.bytes)
			if got := encodeFrom(t, g.from, g.message); !bytes.Equal(got, want) {
				t.Fatalf("got  %x\nwant %x", got, want)
			}
			if diff := cmp.Diff(g.message, decode(t, g.from, want)); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestEncodeNamesTheField(t *testing.T) {
	deep := AMF3{}
	for range maxAMF3Depth + 1 {
		deep = AMF3{Kind: AMF3Array, Items: []AMF3{deep}}
	}
	for want, m := range map[string]Message{
		"CharacterListResponse.characters[1].name: the text is 33 long, and at most 32 fits": &CharacterListResponse{
			Characters: []ListedCharacter{{}, {Name: strings.Repeat("a", 33)}},
		},
		"ModularBuildFinish.moduleTemplateIDs: the length is 256, and at most 255 fits": &ModularBuildFinish{Parts: make([]LOT, 256)},
		"CharacterListResponse.characters: the length is 256":                           &CharacterListResponse{Characters: make([]ListedCharacter, 256)},
		"TransferToWorld.host: the text holds a NUL":                                    &TransferToWorld{Host: "a\x00b"},
		"FetchModelMetadataResponse.ugData: must be given exactly when bHasUGData":      &FetchModelMetadataResponse{HasUGData: true},
		"FetchModelMetadataResponse.bpData: must be given exactly when bHasBPData":      &FetchModelMetadataResponse{BlueprintData: &BlueprintMetadata{}},
		`CreateCharacter.data: "a" is a int`:                                            &CreateCharacter{Data: LDF{{"a", 1}}},
		"Serialization.raw: 9 bits do not make 0 bytes":                                 &Serialization{Raw: Bits{Length: 9}},
		"Construction.components.character.profile.transition: 4 does not fit": &Construction{
			Components: Components{Character: &Character{Profile: Profile{Transition: 4}}},
		},
		"ControlBehaviors.args: AMF3 is nested":         &ControlBehaviors{Args: deep},
		"ControlBehaviors.args: 268435456 does not fit": &ControlBehaviors{Args: AMF3{Kind: AMF3Integer, Integer: 1 << 28}},
		"the Teleport is nil":                           (*Teleport)(nil),
		"<nil> is not a declared message":               nil,
	} {
		_, err := Encode(m)
		wantError(t, err, want)
	}
	_, err := EncodeFrom(FromClient, &Teleport{})
	wantError(t, err, "Teleport is not sent by the client")
}

func TestDecodeNamesTheCause(t *testing.T) {
	const behaviors = toServer + "3000"
	for want, packet := range map[string]string{
		"header: the packet ends too soon":                             "53 04",
		"BBBSaveRequest.lxfmlDataCompressed: the packet ends too soon": toServer + "e903" + zeros(8) + "ffffff7f",
		"ControlBehaviors.args: unknown AMF3 marker 10":                behaviors + "0a",
		"AMF3 refers to text 1 of 0":                                   behaviors + "06 02",
		"AMF3 is nested more than 64 deep":                             behaviors + strings.Repeat("09 03 01", 100),
		"AMF3 holds more than 65536 values":                            behaviors + "09 ffffffff 01" + zeros(70000),
		"bytes of text":                                                behaviors + "09 ffffffff 01 06 818001" + zeros(8192) + strings.Repeat("0600", 1100),
	} {
		_, err := Decode(FromClient, unhex(packet))
		wantError(t, err, want)
	}
	const create = "53 0500 04000000 00"
	for want, packet := range map[string]string{
		"CreateCharacter.data: the block claims":        create + "09000000 01 ffffff7f 00000000",
		"the block does not inflate:":                   create + "0b000000 01 04000000 02000000 0102",
		"does not inflate to the 4 bytes":               create + "11000000 01 04000000 08000000 789c030000000001",
		`"a" has the unknown type 2`:                    create + "09000000 00 01000000 02 6100 02",
		"LoginResponse.stamps: 5 bytes are not a whole": "53 0500 00000000 00" + zeros(496) + "05000000",
	} {
		_, err := Decode(FromServer, unhex(packet))
		wantError(t, err, want)
	}
}

func TestUnknownIDs(t *testing.T) {
	for packet, want := range map[string]UnknownError{
		toServer + "ffff 01":     {From: FromClient, Kind: KindGameMessage, ID: 0xffff, Subject: 1},
		toServer + "1300":        {From: FromClient, Kind: KindGameMessage, ID: 19, Subject: 1}, // only servers teleport
		"53 0400 e7030000 00 01": {From: FromClient, Service: ServiceWorld, ID: 999},
		"53 0400 15000000 00 00000000 0200 07000000 00" + zeros(9): {From: FromClient, Service: ServiceChat, Routed: true, ID: 7},
		"25 0100": {From: FromClient, Kind: KindReplica, ID: 0x25},
		"29":      {From: FromServer, Kind: KindReplica, ID: 0x29},
	} {
		_, err := Decode(want.From, unhex(packet))
		if got := (*UnknownError)(nil); !errors.As(err, &got) || *got != want {
			t.Errorf("%s: got %#v", packet, err)
		}
		if again := throughJSON(t, want.From, unhex(packet)); !bytes.Equal(again, unhex(packet)) {
			t.Errorf("%s became %x", packet, again)
		}
	}
}

func TestDefaultThatWasWrittenOut(t *testing.T) {
	packet := unhex(toServer + "cd05 80 00 40 1f 80") // 1, then 1.0
	if m := decode(t, FromClient, packet).(*ModifyGhostingDistance); m.DistanceScalar != 1 {
		t.Errorf("got %v", m.DistanceScalar)
	}
	if again := throughJSON(t, FromClient, packet); !bytes.Equal(again, packet) {
		t.Errorf("%x became %x", packet, again)
	}
}

func TestDamagedTextStaysUsable(t *testing.T) {
	const rename = "53 0400 07000000 00 0200000000000000"
	for want, name := range map[string]string{
		"a":                     "6100 0000" + strings.Repeat("7a00", 31),
		strings.Repeat("z", 32): strings.Repeat("7a00", 33),
		"\ufffda":               "3ed8 6100" + zeros(62),
	} {
		if got := decode(t, FromClient, unhex(rename+name)).(*CharacterRenameRequest).Name; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
