package store

import (
	"context"
	"fmt"
	"slices"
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
		var taken []string
		if err := owned(tx.Model(&Browser{}), browser.OwnerID).Pluck("name", &taken).Error; err != nil {
			return err
		}
		for wanted, number := browser.Name, 2; slices.Contains(taken, browser.Name); number++ {
			browser.Name = fmt.Sprintf("%s %d", wanted, number)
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
	return s.write(ctx, ownerID, func(tx *gorm.DB) error {
		if err := touched(change(owned(tx.Model(&Browser{}), ownerID).Where("id = ?", id)), "browser", id); err != nil {
			return err
		}
		return listChanged(tx, ownerID, BrowserList)
	})
}
