package core

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"brickyard/formats/lxfml"
	"brickyard/net/wire"
)

const (
	// UploadPost names the post that holds a model file for a character. No script's post has a space in its name.
	UploadPost = "uploaded build"
	// MaxUploadsWaiting is how many may wait for one character, since an arrival reads them all.
	MaxUploadsWaiting = 100
)

// upload is the data of an UploadPost.
type upload struct {
	Name  string `json:"name"`
	Model []byte `json:"model"` // sd0
}

// ReadUpload reads an .lxf, .lxfml or sd0 file as one model, since people expect one item of one file.
func ReadUpload(file []byte) (*Build, error) {
	xml, _, err := lxfml.Open(file)
	if err != nil {
		return nil, err
	}
	whole, err := lxfml.Whole(xml)
	if err != nil {
		return nil, err
	}
	build, err := pack(whole, Uploaded)
	if err == nil {
		build.Data = build.Models[0].Data
	}
	return build, err
}

// NewUploadPost is a post that gives a character a build from ReadUpload, from outside any zone.
func NewUploadPost(ctx context.Context, store Store, to wire.ObjectID, build *Build, name string, now time.Time) (Post, error) {
	if err := checkLabels(name); err != nil {
		return Post{}, err
	}
	data, err := json.Marshal(upload{Name: name, Model: build.Data})
	if err != nil {
		return Post{}, err
	}
	id, err := store.ReserveIDs(ctx, IDFloor(now), 1)
	return Post{
		ID: StoredID(id), Target: to, Name: UploadPost, Data: string(data), Sent: now, Allowance: fullAllowance.pack(),
	}, err
}

// PostsArrived says that another process has stored posts for these targets.
func (w *World) PostsArrived(targets ...wire.ObjectID) {
	w.mail.post(func() {
		for _, target := range targets {
			w.wake(target)
		}
	})
}

func (tx *Tx) receiveUpload(p *Player, post Post) error {
	var sent upload
	if err := json.Unmarshal([]byte(post.Data), &sent); err != nil {
		return err
	}
	build, err := ReadUpload(sent.Model)
	if err != nil {
		return fmt.Errorf("the build %q: %w", sent.Name, err)
	}
	return tx.Upload(p, build, sent.Name)
}

// Upload offers the rules a build from ReadUpload.
func (tx *Tx) Upload(p *Player, build *Build, name string) error {
	if len(tx.zone.world.rules.Listeners(BuildUploaded)) == 0 {
		return errors.New("no script listens to BuildUploaded")
	}
	set(tx, &tx.upload, build)
	return tx.raise(Event{Name: BuildUploaded, Player: p, Build: build, Label: name})
}
