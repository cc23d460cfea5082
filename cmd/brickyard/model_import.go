package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"path/filepath"
	"strings"
	"time"

	"brickyard/core"
	"brickyard/db"
	"brickyard/net/wire"
)

type modelImport struct {
	File string `arg:"" help:"An .lxfml, .lxf or sd0 file; - is standard input."`
	To   string `required:"" placeholder:"CHARACTER" help:"Whose bag it goes into."`
	Name string `placeholder:"TEXT" help:"The model's name (default: that of the file)."`
	dataFlags
}

func (c *modelImport) Run(t *terminal) error {
	file, err := t.read(c.File, maxModelFile)
	if err != nil {
		return err
	}
	build, err := core.ReadUpload(file)
	if err != nil {
		return fmt.Errorf("%s: %w", c.File, err)
	}
	name := cmp.Or(c.Name, stemOf(c.File))
	return c.withStore(t, false, func(store *db.Store) error {
		character, err := findCharacter(t.ctx, store, c.To)
		if err != nil {
			return err
		}
		post, err := core.NewUploadPost(t.ctx, store, character.ID, build, name, time.Now())
		if refusal, refused := errors.AsType[*core.Refusal](err); refused {
			return usageError{fmt.Errorf("--name: %s", refusal.Text)}
		} else if err != nil {
			return err
		}
		if err := store.AddPost(t.ctx, post, core.MaxUploadsWaiting); err != nil {
			return err
		}
		_, err = fmt.Fprintf(t.out, "%s, of %s, is on its way to %s: at once if they are playing, or else at their next login\n",
			name, counted(build.Bricks, "brick"), character.Name)
		return err
	})
}

func stemOf(path string) string {
	if path == "-" {
		return "model"
	}
	return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
}

func findCharacter(ctx context.Context, store *db.Store, name string) (core.Identity, error) {
	character, err := store.FindCharacter(ctx, name)
	if errors.Is(err, core.ErrNotFound) {
		err = fmt.Errorf("no character is named %q; a character is made in the game, and need not have its account's name", name)
	}
	return character, err
}

// announceImports tells the game of the models that `model import` leaves in the store.
func announceImports(ctx context.Context, store *db.Store, game *core.World, log *slog.Logger) {
	ticker := time.NewTicker(time.Second)
	defer ticker.Stop()
	var announced map[wire.ObjectID]bool
	for failing := false; ; {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		if game.Stats().Players == 0 {
			continue
		}
		posts, err := store.PostsNamed(ctx, core.UploadPost)
		if err != nil && !failing && ctx.Err() == nil {
			log.Warn("imported models could not be looked for", "error", err)
		}
		if failing = err != nil; failing {
			continue
		}
		waiting := map[wire.ObjectID]bool{}
		for _, post := range posts {
			if waiting[post.ID] = true; !announced[post.ID] {
				game.PostsArrived(post.Target)
			}
		}
		announced = waiting
	}
}
