package store

import (
	"cmp"
	"context"
	"fmt"
	"sort"
	"time"

	"gorm.io/gorm"
)

// Browser is a paired browser.
type Browser struct {
	ID         string     `json:"id"`
	OwnerID    string     `json:"-"`
	Name       string     `json:"name"`
	Version    string     `json:"version" doc:"Of its extension, when it last connected."`
	CreatedAt  time.Time  `json:"created_at"`
	LastSeenAt *time.Time `json:"last_seen_at,omitempty" doc:"When it last connected or went away."`
}

// PairBrowser spends a pairing code on a browser and its token. A name that is taken gets a number.
func (s *Store) PairBrowser(ctx context.Context, code Credential, browser *Browser, token Credential) error {
	return s.write(ctx, browser.OwnerID, func(tx *gorm.DB) error {
		if err := spend(tx, code); err != nil {
			return err
		}
		var err error
		if browser.Name, err = freeName(tx, browser.OwnerID, browser.Name); err != nil {
			return err
		}
		if err := tx.Create(browser).Error; err != nil {
			return err
		}
		if err := tx.Create(&token).Error; err != nil {
			return err
		}
		return listChanged(tx, browser.OwnerID, BrowserList)
	})
}

// freeName doubles and halves the number, so that the ten-thousandth browser of one name takes few queries.
func freeName(tx *gorm.DB, ownerID, wanted string) (_ string, err error) {
	numbered := func(number int) string {
		if number == 1 {
			return wanted
		}
		return fmt.Sprintf("%s %d", wanted, number)
	}
	free := func(number int) bool {
		var holders int64
		err = cmp.Or(err, owned(tx.Model(&Browser{}), ownerID).Where("name = ?", numbered(number)).Count(&holders).Error)
		return holders == 0
	}
	taken, high := 0, 1
	for !free(high) {
		taken, high = high, high*2
	}
	number := taken + 1 + sort.Search(high-taken-1, func(i int) bool { return free(taken + 1 + i) })
	return numbered(number), err
}

// RenewBrowser spends a pairing code on a new token for a browser that is already paired.
func (s *Store) RenewBrowser(ctx context.Context, code, old, token Credential) error {
	return s.write(ctx, code.OwnerID, func(tx *gorm.DB) error {
		if err := cmp.Or(spend(tx, code), spend(tx, old)); err != nil {
			return err
		}
		return tx.Create(&token).Error
	})
}

// Browser returns a browser.
func (s *Store) Browser(ctx context.Context, ownerID, id string) (Browser, error) {
	return one[Browser](s.read(ctx), "browser", ownerID, id)
}

// Browsers lists a person's browsers, oldest first.
func (s *Store) Browsers(ctx context.Context, ownerID string) ([]Browser, error) {
	return all[Browser](owned(s.read(ctx), ownerID).Order("id"))
}

// RenameBrowser renames a browser.
func (s *Store) RenameBrowser(ctx context.Context, ownerID, id, name string) error {
	return s.changeBrowser(ctx, ownerID, id, func(row *gorm.DB) *gorm.DB { return row.Update("name", name) })
}

// SawBrowser notes that a browser has connected or gone away.
func (s *Store) SawBrowser(ctx context.Context, ownerID, id, version string) error {
	return s.changeBrowser(ctx, ownerID, id, func(row *gorm.DB) *gorm.DB {
		return row.Updates(map[string]any{"version": version, "last_seen_at": time.Now()})
	})
}

// RevokeBrowser removes a browser and its token. Its tasks stay in the history.
func (s *Store) RevokeBrowser(ctx context.Context, ownerID, id string) error {
	return s.changeBrowser(ctx, ownerID, id, func(row *gorm.DB) *gorm.DB { return row.Delete(&Browser{}) })
}

func (s *Store) changeBrowser(ctx context.Context, ownerID, id string, change func(row *gorm.DB) *gorm.DB) error {
	return s.writeList(ctx, ownerID, BrowserList, func(tx *gorm.DB) error {
		return touched(change(owned(tx.Model(&Browser{}), ownerID).Where("id = ?", id)), "browser", id)
	})
}
