package wire

import (
	"slices"
	"strconv"
)

// Bag is one of a character's inventories.
type Bag int32

// The bags.
const (
	BagItems          Bag = 0
	BagVaultItems     Bag = 1
	BagBricks         Bag = 2
	BagModelsInBBB    Bag = 3
	BagTempItems      Bag = 4
	BagModels         Bag = 5
	BagTempModels     Bag = 6
	BagBehaviors      Bag = 7
	BagPropertyDeeds  Bag = 8
	BagBricksInBBB    Bag = 9
	BagVendor         Bag = 10
	BagVendorBuyback  Bag = 11
	BagQuest          Bag = 12
	BagDonation       Bag = 13
	BagVaultModels    Bag = 14
	BagVaultBehaviors Bag = 15
	BagAll            Bag = 16 // not a bag: stands for any of them
)

var bagNames = []string{
	"ITEMS", "VAULT_ITEMS", "BRICKS", "MODELS_IN_BBB", "TEMP_ITEMS", "MODELS", "TEMP_MODELS", "BEHAVIORS",
	"PROPERTY_DEEDS", "BRICKS_IN_BBB", "VENDOR", "VENDOR_BUYBACK", "QUEST", "DONATION", "VAULT_MODELS",
	"VAULT_BEHAVIORS", "ALL",
}

// String is the bag's name, such as "BRICKS_IN_BBB".
func (b Bag) String() string {
	if b < 0 || int(b) >= len(bagNames) {
		return "Bag(" + strconv.Itoa(int(b)) + ")"
	}
	return bagNames[b]
}

// BagNamed is the reverse of [Bag.String].
func BagNamed(name string) (Bag, bool) {
	index := slices.Index(bagNames, name)
	return Bag(index), index >= 0
}

// LootSource tells the client why items or coins came or went.
type LootSource int32

// The loot sources.
const (
	LootNone        LootSource = 0
	LootChest       LootSource = 1
	LootMission     LootSource = 2
	LootMail        LootSource = 3
	LootCurrency    LootSource = 4
	LootAchievement LootSource = 5
	LootTrade       LootSource = 6
	LootQuickbuild  LootSource = 7
	LootDeletion    LootSource = 8
	LootVendor      LootSource = 9
	LootActivity    LootSource = 10
	LootPickup      LootSource = 11
	LootBrick       LootSource = 12
	LootProperty    LootSource = 13
	LootModeration  LootSource = 14
	LootExhibit     LootSource = 15
	LootInventory   LootSource = 16
	LootClaimCode   LootSource = 17
	LootConsumption LootSource = 18
	LootCrafting    LootSource = 19
	LootLevelReward LootSource = 20
	LootRelocate    LootSource = 21
)

// SaveReason is the outcome of saving a build.
type SaveReason uint32

// The outcomes of a save.
const (
	SaveOK                     SaveReason = 0
	SaveCancelled              SaveReason = 1
	SaveCannotBeginTransaction SaveReason = 2
	SaveBlueprintFailed        SaveReason = 3
	SaveModelFailed            SaveReason = 4
	SaveCannotEndTransaction   SaveReason = 5
	SaveFileFailed             SaveReason = 6
	SaveBadInput               SaveReason = 7
	SaveNotEnoughBricks        SaveReason = 8
	SaveInventoryFull          SaveReason = 9
	SaveGenerationFailed       SaveReason = 10
	SavePlacementFailed        SaveReason = 11 // shows no message, and the build stays open
	SaveGMLevelTooLow          SaveReason = 12
	SaveWaitForPrevious        SaveReason = 13
	SaveNoMatch                SaveReason = 14
)

// DisconnectReason picks the text that a client shows when the server hangs up.
type DisconnectReason uint32

// The reasons for a disconnect.
const (
	DisconnectUnknown            DisconnectReason = 0
	DisconnectWrongGameVersion   DisconnectReason = 1
	DisconnectWrongServerVersion DisconnectReason = 2
	DisconnectWrongPort          DisconnectReason = 3
	DisconnectDuplicateLogin     DisconnectReason = 4
	DisconnectShutdown           DisconnectReason = 5
	DisconnectMapLoadFailed      DisconnectReason = 6
	DisconnectBadSessionKey      DisconnectReason = 7
	DisconnectNotExpected        DisconnectReason = 8
	DisconnectNoSuchCharacter    DisconnectReason = 9
	DisconnectCorruptCharacter   DisconnectReason = 10
	DisconnectKicked             DisconnectReason = 11
	DisconnectSaveFailed         DisconnectReason = 12
	DisconnectTrialOver          DisconnectReason = 13
	DisconnectPlayTimeOver       DisconnectReason = 14
)

// LoginResult is the outcome of a login.
type LoginResult uint8

// The outcomes of a login.
const (
	LoginFailed           LoginResult = 0
	LoginOK               LoginResult = 1
	LoginBanned           LoginResult = 2
	LoginShowMessage      LoginResult = 5 // refused with the response's own text
	LoginWrongCredentials LoginResult = 6 // does not reveal whether the account exists
	LoginLocked           LoginResult = 7
	LoginWrongPassword    LoginResult = 8
)

// CreateResult is the outcome of creating a character.
type CreateResult uint8

// The outcomes of creating a character.
const (
	CreateOK              CreateResult = 0
	CreateFailed          CreateResult = 1
	CreateNotAllowed      CreateResult = 2
	CreateNamePartsTaken  CreateResult = 3
	CreateCustomNameTaken CreateResult = 4
)

// RenameResult is the outcome of renaming a character.
type RenameResult uint8

// The outcomes of renaming a character.
const (
	RenameOK          RenameResult = 0
	RenameFailed      RenameResult = 1
	RenameUnavailable RenameResult = 2
	RenameTaken       RenameResult = 3
)

// ChatChannel says who hears a line.
type ChatChannel uint8

// The chat channels.
const (
	ChannelLocal     ChatChannel = 4
	ChannelPrivate   ChatChannel = 7
	ChannelTeam      ChatChannel = 8
	ChannelLocalTeam ChatChannel = 9
)

// WhisperResult says what became of a private line.
type WhisperResult uint8

// The outcomes of a private line.
const (
	WhisperSent     WhisperResult = 0 // the sender's own copy
	WhisperOffline  WhisperResult = 1
	WhisperFailed   WhisperResult = 2
	WhisperReceived WhisperResult = 3
)

// UgcKind is one of the files that belong to a blueprint.
type UgcKind uint8

// A blueprint's files.
const (
	UgcLXFML UgcKind = 0
	UgcNIF   UgcKind = 1 // the mesh
	UgcHKX   UgcKind = 2 // the collision shape
	UgcDDS   UgcKind = 3 // the icon
)

// Service is the part of a packet's header that says whom it is for.
type Service uint16

// The services.
const (
	ServiceCommon Service = 0
	ServiceAuth   Service = 1
	ServiceChat   Service = 2
	ServiceWorld  Service = 4
	ServiceClient Service = 5
)
