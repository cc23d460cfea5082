package server

import (
	"context"
	"fmt"
	"strings"

	"brickyard/bindings"
	"brickyard/bindings/sim"
	scriptsapi "brickyard/web/api/scripts"
	"brickyard/web/route"
)

// ReloadMode says when changed scripts go live.
type ReloadMode string

const (
	ReloadAlways ReloadMode = "always"
	ReloadTested ReloadMode = "tested" // only if the folder's specs pass
	ReloadNever  ReloadMode = "never"
)

// Scripts is a scripts folder that has been found to load.
type Scripts struct {
	folder  bindings.Folder
	mode    ReloadMode
	options bindings.Options
	files   bindings.Files
	set     *bindings.Set
}

// LoadScripts loads a folder, before anything else is opened, so that a broken script touches nothing.
// The server plays the catalogue in the options.
func LoadScripts(ctx context.Context, folder bindings.Folder, mode ReloadMode, options bindings.Options) (*Scripts, error) {
	s := &Scripts{folder: folder, mode: mode, options: options}
	var err error
	if s.files, err = folder.Read(); err != nil {
		return nil, err
	}
	trial := "check"
	if s.set, err = bindings.Load(s.files, s.options); err == nil && mode == ReloadTested {
		trial, err = "test", sim.Verify(ctx, s.files, options.Catalog)
	}
	if err != nil {
		return nil, fmt.Errorf("%w (mend it in %s; `brickyard %s %[2]s` tries it without starting)", err, folder.Path, trial)
	}
	return s, nil
}

func (s *Server) watch(scripts *Scripts, engine *bindings.Engine) {
	changes := strings.Join(scripts.set.Changes(), "; ")
	if changes == "" {
		changes = "none"
	}
	s.log.Info("scripts loaded", "folder", scripts.folder.Path, "files", len(scripts.files), "version", scripts.set.Version, "changed_rules", changes)
	scripts.set.LogWarnings()
	if scripts.mode == ReloadNever {
		return
	}

	s.reloader = &bindings.Reloader{Engine: engine, Folder: scripts.folder, Options: scripts.options, Changed: s.world.RulesChanged}
	if scripts.mode == ReloadTested {
		s.reloader.Approve = func(files bindings.Files) error {
			s.log.Info("running the specs of the new scripts")
			return sim.Verify(s.serving, files, scripts.options.Catalog)
		}
	}
	s.reloader.Watch(s.serving, scripts.files)
}

func (s *Server) scriptRoutes(config Config, engine *bindings.Engine) []route.Route {
	return scriptsapi.Routes(scriptsapi.Options{
		Engine: engine, Reloader: s.reloader, Mode: string(config.Scripts.mode), Folder: config.Scripts.folder,
		Catalog: config.Scripts.options.Catalog, World: s.world, Store: config.Store, Serving: s.serving,
	})
}
