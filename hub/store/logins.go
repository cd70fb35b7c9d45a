package store

import (
	"context"

	"gorm.io/gorm"
)

type login struct{ Account string }

// Account returns who a replay last logged in as, in a browser and at an origin, or "".
func (s *Store) Account(ctx context.Context, ownerID, browserID, origin string) (string, error) {
	found, err := all[login](owned(s.read(ctx), ownerID).Where("browser_id = ? AND origin = ?", browserID, origin))
	if len(found) == 0 {
		return "", err
	}
	return found[0].Account, err
}

// SetAccount notes a login.
func (s *Store) SetAccount(ctx context.Context, ownerID, browserID, origin, account string) error {
	return s.write(ctx, ownerID, func(tx *gorm.DB) error {
		return tx.Exec(`INSERT INTO logins (owner_id, browser_id, origin, account) VALUES (?, ?, ?, ?)
			ON CONFLICT (owner_id, browser_id, origin) DO UPDATE SET account = excluded.account`,
			ownerID, browserID, origin, account).Error
	})
}
