package wire

// CharacterListRequest asks for the account's characters. From inside a world it means "switch character".
type CharacterListRequest struct {
	Packet
}

var _ = packet[CharacterListRequest](ServiceWorld, 2, FromClient)

// CharacterListResponse fills the character select screen.
type CharacterListResponse struct {
	Packet
	Selected   uint8             `wire:"selected"`   // index of the one shown first, from 0
	Characters []ListedCharacter `wire:"characters"` // the client has room for four
}

var _ = packet[CharacterListResponse](ServiceClient, 6, FromServer)

func (m *CharacterListResponse) code(r record) {
	count := r.count("characters", 8, len(m.Characters))
	r.fields("selected", "selected")
	r.items("characters", count)
}

// ListedCharacter is one character on the select screen.
type ListedCharacter struct {
	ID          ObjectID `wire:"id"`
	_           [4]byte
	Name        string `wire:"name,wide,size=33"`
	PendingName string `wire:"pendingName,wide,size=33"` // awaits approval
	MustRename  bool   `wire:"mustRename,byte"`
	FreeTrial   bool   `wire:"freeTrial,byte"`
	_           [10]byte
	Looks       Looks `wire:"looks"`
	_           [4]byte
	LastZone    ZoneID `wire:"lastZone"`
	LastLogin   uint64 `wire:"lastLogin"`
	Equipped    []LOT  `wire:"equipped,count=16"`
}

// CharacterCreateRequest asks for a new character.
type CharacterCreateRequest struct {
	Packet
	Name      string    `wire:"name,wide,size=33"` // the custom name; may be empty
	NameParts [3]uint32 `wire:"nameParts"`         // lines of the client's three name lists, from 0
	_         [9]byte
	Looks     Looks `wire:"looks"`
	_         [1]byte
}

var _ = packet[CharacterCreateRequest](ServiceWorld, 3, FromClient)

// CharacterCreateResponse answers CharacterCreateRequest. After a success the client waits for a new list.
type CharacterCreateResponse struct {
	Packet
	Result CreateResult `wire:"result"`
}

var _ = packet[CharacterCreateResponse](ServiceClient, 7, FromServer)

// CharacterDeleteRequest asks to delete a character.
type CharacterDeleteRequest struct {
	Packet
	CharacterID ObjectID `wire:"characterID"`
}

var _ = packet[CharacterDeleteRequest](ServiceWorld, 6, FromClient)

// CharacterDeleteResponse answers CharacterDeleteRequest.
type CharacterDeleteResponse struct {
	Packet
	Success bool `wire:"success,byte"`
}

var _ = packet[CharacterDeleteResponse](ServiceClient, 11, FromServer)

// CharacterRenameRequest asks to give a character another name.
type CharacterRenameRequest struct {
	Packet
	CharacterID ObjectID `wire:"characterID"`
	Name        string   `wire:"name,wide,size=33"`
}

var _ = packet[CharacterRenameRequest](ServiceWorld, 7, FromClient)

// CharacterRenameResponse answers CharacterRenameRequest. After a success the client waits for a new list.
type CharacterRenameResponse struct {
	Packet
	Result RenameResult `wire:"result"`
}

var _ = packet[CharacterRenameResponse](ServiceClient, 8, FromServer)

// CharacterSelect asks to play a character.
type CharacterSelect struct {
	Packet
	CharacterID ObjectID `wire:"characterID"`
}

var _ = packet[CharacterSelect](ServiceWorld, 4, FromClient)
