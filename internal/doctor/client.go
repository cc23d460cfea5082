package doctor

import (
	"errors"
	"fmt"

	"brickyard/core/catalog"
	"brickyard/internal/gamefiles"
)

// missingShown keeps a client that lacks a whole folder from burying the other findings.
const missingShown = 10

// checkClient gives the catalogue that scripts would see: the built-in one, if there is no other.
func (in Installation) checkClient(found topic) *catalog.Catalog {
	const giveClient = "give --client the folder of your copy of the game"
	if in.Client == "" {
		found.warn("the built-in catalogue stands in for the game's files, which is enough for bots but perhaps not for the game client", giveClient)
		return catalog.BuiltIn()
	}
	client, err := gamefiles.Open(in.Client, nil)
	if err != nil {
		found.failWith(err, giveClient)
		return catalog.BuiltIn()
	}
	defer client.Close()
	if client.Layout() == gamefiles.DatabaseOnly {
		found.warn(in.Client+" gives the items, but none of the zones, names or bricks", giveClient)
	} else {
		found.ok(fmt.Sprintf("%s is read (%v)", in.Client, client.Layout()))
	}

	const replace = "put it back from a whole copy of the game; the server does without it meanwhile"
	missing := client.Missing()
	for _, file := range missing[:min(len(missing), missingShown)] {
		if errors.As(file.Err, new(gamefiles.UnsendableError)) {
			found.warn(file.String(), "your files are sound; report this line to Brickyard's maintainers")
		} else {
			found.warn(file.String(), replace)
		}
	}
	if len(missing) > missingShown {
		found.warn(fmt.Sprintf("%d more files are missing or damaged; the server's log names each", len(missing)-missingShown), "use a whole copy of the game")
	}
	return client.Catalog()
}
