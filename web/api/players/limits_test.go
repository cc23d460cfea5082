package players

import (
	"errors"
	"testing"
	"time"

	"brickyard/net/wire"
	"brickyard/web/api/internal/common"
)

func TestFewFilesArriveAtOnceAndOneForEachAccount(t *testing.T) {
	u, now := newUploads(), time.Now()
	for account := range int64(maxArriving) {
		if err := u.begin(account, now); err != nil {
			t.Fatal(err)
		}
		if u.begin(account, now) == nil {
			t.Fatal("an account began two uploads")
		}
	}
	if err := u.begin(maxArriving, now); !errors.Is(err, common.ErrBusy) {
		t.Errorf("one too many: %v", err)
	}
	u.end(0)
	if err := u.begin(maxArriving, now.Add(time.Hour)); err != nil || len(u.rates) != 1 {
		t.Errorf("an hour later: %v, with %d rates kept", err, len(u.rates))
	}
}

func TestIconsThatAreNotAskedForAreDropped(t *testing.T) {
	cache, picture := newIcons(), make([]byte, iconBytes/4)
	for lot := range wire.LOT(20) {
		cache.put(iconKey{lot: lot}, picture)
		if cache.get(iconKey{lot: 0}) == nil {
			t.Fatal("one that is in use was dropped")
		}
	}
	if cache.get(iconKey{lot: 1}) != nil {
		t.Error("an old one is still kept")
	}
}
