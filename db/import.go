package db

import (
	"context"
	"errors"
	"time"

	"brickyard/core"
	"brickyard/db/internal/canon"
	"brickyard/net/wire"
)

// ImportKind is what an import remembers having brought.
type ImportKind string

// The kinds of thing that come only once.
const (
	ImportedAccount   ImportKind = "account"
	ImportedCharacter ImportKind = "character"
	ImportedFriends   ImportKind = "friends"
	ImportedBehavior  ImportKind = "behavior"
)

const importIDBlock = 1 << 12

var (
	insertImported     = prepared(insertInto("imported", "kind", "fingerprint", "id", "source", "imported_at") + ` ON CONFLICT DO NOTHING`)
	selectImported     = prepared(`SELECT id FROM imported WHERE kind = ? AND fingerprint = ?`)
	selectAccountName  = prepared(`SELECT name FROM accounts WHERE id = ?`)
	insertBehavior     = prepared(insertInto("behaviors", "id", "creator_id", "data"))
	insertAttached     = prepared(insertInto("attached_behaviors", "object_id", "slot", "behavior_id"))
	insertOwnersFriend = prepared(`
		INSERT INTO property_friends (property_id, character_id)
		SELECT id, CAST(? AS BIGINT) FROM properties WHERE owner_id = ? ON CONFLICT DO NOTHING`)
)

// Importer writes what comes from another server. It is for one goroutine, and its methods are for use inside
// [Importer.Step]. After a failure they do nothing, and every step gives that failure.
type Importer struct {
	store  *Store // nil in a dry run on data that is not there yet
	source string
	now    time.Time

	step          *txn
	err           error
	nextID, endID int64
	pretended     map[pretence]int64 // what a dry run would have written; nil in a real one
}

type pretence struct{ kind, key string }

// OpenImporter claims the data against servers, so that neither runs beside the other.
// A dry run claims, makes and changes nothing. The source's name is stored with what comes.
func OpenImporter(ctx context.Context, dir, url, source string, dryRun bool) (*Importer, error) {
	im := &Importer{source: source, now: time.Now()}
	if dryRun {
		im.pretended = map[pretence]int64{}
		if url == "" && !IsURL(dir) && IsAbsent(dir) {
			return im, nil
		}
	}
	var err error
	im.store, err = Open(ctx, Config{Dir: dir, URL: url, Serve: !dryRun, alone: true, Existing: dryRun, KeepSchema: dryRun})
	if err != nil && (!dryRun || !errors.Is(err, ErrNoData)) {
		return nil, err
	}
	return im, nil
}

// Close gives up the claim on the data.
func (im *Importer) Close() error {
	if im.store == nil {
		return nil
	}
	return im.store.Close()
}

// Step stores all that body adds, or none of it.
func (im *Importer) Step(ctx context.Context, body func() error) error {
	run := func(t *txn) error {
		im.step = t
		err := body()
		if im.err != nil {
			return im.err
		}
		return err
	}
	switch {
	case im.err != nil:
	case im.store == nil:
		im.err = run(nil)
	case im.dry():
		im.err = im.store.readers.transact(ctx, run)
	default:
		im.err = im.store.write(ctx, run)
	}
	return im.err
}

// Err is the first failure, for a step that would rather end early.
func (im *Importer) Err() error { return im.err }

func (im *Importer) dry() bool { return im.pretended != nil }

func (im *Importer) change(write func(*txn) error) {
	if im.err == nil && !im.dry() {
		im.err = write(im.step)
	}
}

func (im *Importer) exec(s statement, args ...any) {
	im.change(func(t *txn) error { return t.exec(s, args...) })
}

func (im *Importer) pretend(kind, key string, id int64) {
	if im.dry() {
		im.pretended[pretence{kind, key}] = id
	}
}

// lookUp gives the zero value when there is no row.
func lookUp[T any](im *Importer, scan scanner[T], s statement, args ...any) (record T) {
	if im.err == nil && im.store != nil {
		var err error
		if record, err = one(im.step, scan, s, args...); !errors.Is(err, core.ErrNotFound) {
			im.err = err
		}
	}
	return record
}

// NewID is an id from the server's own counter.
func (im *Importer) NewID() wire.ObjectID {
	if im.nextID == im.endID {
		im.change(func(t *txn) (err error) {
			im.nextID, err = t.take(objectIDCounter, core.IDFloor(im.now), importIDBlock)
			return err
		})
		im.endID = im.nextID + importIDBlock
	}
	im.nextID++
	return core.StoredID(im.nextID - 1)
}

// Recall gives the id that was remembered under the first known fingerprint, or 0.
func (im *Importer) Recall(kind ImportKind, fingerprints ...string) int64 {
	for _, fingerprint := range fingerprints {
		if id := im.pretended[pretence{string(kind), fingerprint}]; id != 0 {
			return id
		}
		if id := lookUp(im, scanValue[int64], selectImported, string(kind), fingerprint); id != 0 {
			return id
		}
	}
	return 0
}

// Remember notes what something became, unless that fingerprint is known already.
func (im *Importer) Remember(kind ImportKind, fingerprint string, id int64) {
	im.pretend(string(kind), fingerprint, id)
	im.exec(insertImported, string(kind), fingerprint, id, im.source, millis(im.now))
}

// HasAccount says whether a name is taken, in any case.
func (im *Importer) HasAccount(name string) bool {
	key := canon.Key(name)
	return im.pretended[pretence{"account name", key}] != 0 || lookUp(im, scanAccount, selectAccount, key).ID != 0
}

// AccountName is the name of a stored account.
func (im *Importer) AccountName(id int64) string {
	return lookUp(im, scanValue[string], selectAccountName, id)
}

// AddAccount stores an account whose name is free, and gives its id.
func (im *Importer) AddAccount(a core.Account) (id int64) {
	if im.dry() {
		id = int64(im.NewID())
	}
	im.pretend("account name", canon.Key(a.Name), id)
	im.change(func(t *txn) (err error) {
		id, err = one(t, scanValue[int64], insertAccount, a.Name, canon.Key(a.Name), a.PasswordHash, a.GMLevel, a.Banned, millis(a.Created))
		return about("account", a.Name, err)
	})
	return id
}

// HasCharacter says whether a name is taken, in any case.
func (im *Importer) HasCharacter(name string) bool {
	key := canon.Key(name)
	return im.pretended[pretence{"character name", key}] != 0 || lookUp(im, scanIdentity, selectIdentityByName, key).ID != 0
}

// AddCharacter stores a character whose name is free, and gives its clone. Its [core.Progress] must follow.
func (im *Importer) AddCharacter(who core.Identity) uint32 {
	im.pretend("character name", canon.Key(who.Name), int64(who.ID))
	var clone int64
	im.change(func(t *txn) (err error) {
		if clone, err = t.take(cloneCounter, 1, 1); err != nil {
			return err
		}
		return t.exec(insertCharacter, who.ID, who.Account, who.Name, canon.Key(who.Name), jsonColumn{storedLooks(who.Looks)}, clone)
	})
	return uint32(clone)
}

// Add stores rows as a commit would.
func (im *Importer) Add(rows ...core.Row) {
	im.change(func(t *txn) error { return t.applyAll(rows) })
}

// AddFriend names a friend on each of a character's properties.
func (im *Importer) AddFriend(owner, friend wire.ObjectID) {
	im.exec(insertOwnersFriend, friend, owner)
}

// AddBehavior stores a behavior's XML.
func (im *Importer) AddBehavior(id, creator wire.ObjectID, xml []byte) {
	im.exec(insertBehavior, id, creator, blob(xml))
}

// AttachBehavior notes that a premade model or a plain item has a behavior.
func (im *Importer) AttachBehavior(object wire.ObjectID, slot int, behavior wire.ObjectID) {
	im.exec(insertAttached, object, slot, behavior)
}
