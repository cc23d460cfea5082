package wire

// ModularBuildFinish assembles a rocket or a car from its parts.
type ModularBuildFinish struct {
	GameMessage
	Parts []LOT `wire:"moduleTemplateIDs,count=8"`
}

var _ = gameMessage[ModularBuildFinish](1097, FromClient)

// ModularBuildMoveAndEquip takes one part out of the modular build, for the player to carry.
type ModularBuildMoveAndEquip struct {
	GameMessage
	LOT LOT `wire:"templateID"`
}

var _ = gameMessage[ModularBuildMoveAndEquip](1096, FromClient)

// ModularBuildConvertModel takes a rocket or a car apart.
type ModularBuildConvertModel struct {
	GameMessage
	ModelID ObjectID `wire:"modelID"`
}

var _ = gameMessage[ModularBuildConvertModel](1155, FromClient)

// ModularBuildEnd closes a modular build.
type ModularBuildEnd struct {
	GameMessage
}

var _ = gameMessage[ModularBuildEnd](1095, FromServer)

// ModuleAssemblyQueryData asks for the parts of an assembled object. Answer ModuleAssemblyDBDataForClient.
type ModuleAssemblyQueryData struct {
	GameMessage
}

var _ = gameMessage[ModuleAssemblyQueryData](1132, FromClient)

// ModuleAssemblyDBDataForClient gives the parts of an assembled object.
type ModuleAssemblyDBDataForClient struct {
	GameMessage
	AssemblyID ObjectID `wire:"assemblyID"`
	Parts      string   `wire:"blob,wide"`
}

var _ = gameMessage[ModuleAssemblyDBDataForClient](1131, FromServer)

// ModularAssemblyNIFCompleted says that the client has made an assembled object's mesh.
type ModularAssemblyNIFCompleted struct {
	GameMessage
	ObjectID ObjectID `wire:"objectID"`
}

var _ = gameMessage[ModularAssemblyNIFCompleted](1498, FromClient)

// SetLastCustomBuild asks to remember the parts of the player's latest rocket.
type SetLastCustomBuild struct {
	GameMessage
	Parts string `wire:"tokenizedLOTList,wide"`
}

var _ = gameMessage[SetLastCustomBuild](890, FromClient)

// GetLastCustomBuild gives the client the parts that SetLastCustomBuild stored.
type GetLastCustomBuild struct {
	GameMessage
	Parts string `wire:"tokenizedLOTList,wide"`
}

var _ = gameMessage[GetLastCustomBuild](891, FromServer)
