package store

import (
	"context"
	"slices"
	"sync"
	"time"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"errand/agent/gate"
	"errand/agent/secret"
)

// MaxSecrets bounds a person's secrets, since every result is searched for each.
const MaxSecrets = 200

type policyRow struct {
	OwnerID string      `gorm:"primaryKey"`
	Policy  gate.Policy `gorm:"serializer:json"`
}

func (policyRow) TableName() string { return "policies" }

type secretRow struct {
	secret.Secret
	OwnerID string
	Sealed  []byte
}

func (secretRow) TableName() string { return "secrets" }

// binding ties a sealed value to its place and its account too, so that editing the database cannot send it to another.
func (r secretRow) binding() string {
	binding := r.ID + " " + r.OwnerID + " " + r.Site
	if r.Application != "" || r.Account != "" {
		binding += " " + string(r.Application) + " " + r.Account
	}
	if r.TOTP {
		binding += " totp"
	}
	return binding
}

// rulesCache spares every action two queries. Its lock is held across a load, so none stores what a write has outdated.
type rulesCache struct {
	sync.Mutex
	byOwner map[string]gate.Rules
}

// Rules returns a person's policy and secrets.
func (s *Store) Rules(ctx context.Context, ownerID string) (gate.Rules, error) {
	s.rules.Lock()
	defer s.rules.Unlock()
	if rules, cached := s.rules.byOwner[ownerID]; cached {
		return rules, nil
	}
	policy, err := policyOf(s.read(ctx), ownerID)
	if err != nil {
		return gate.Rules{}, err
	}
	rows, err := all[secretRow](owned(s.read(ctx), ownerID).Order("name, site, application, account"))
	if err != nil {
		return gate.Rules{}, err
	}
	secrets := make([]secret.Secret, len(rows))
	for i, row := range rows {
		secrets[i] = row.Secret
		secrets[i].Value = s.key.open(row.binding(), row.Sealed)
	}
	if s.rules.byOwner == nil {
		s.rules.byOwner = map[string]gate.Rules{}
	}
	s.rules.byOwner[ownerID] = gate.Rules{Policy: policy, Vault: secret.NewVault(secrets)}
	return s.rules.byOwner[ownerID], nil
}

func policyOf(db *gorm.DB, ownerID string) (gate.Policy, error) {
	rows, err := all[policyRow](owned(db, ownerID))
	if len(rows) == 0 {
		return gate.DefaultPolicy(), err
	}
	return rows[0].Policy, err
}

func (s *Store) changeRules(ctx context.Context, ownerID string, change func(tx *gorm.DB) error) error {
	s.rules.Lock()
	defer s.rules.Unlock()
	delete(s.rules.byOwner, ownerID)
	return s.writeList(ctx, ownerID, SettingsList, change)
}

// ChangePolicy applies a change to a person's policy, unless the change returns an error.
func (s *Store) ChangePolicy(ctx context.Context, ownerID string, change func(*gate.Policy) error) error {
	return s.changeRules(ctx, ownerID, func(tx *gorm.DB) error {
		policy, err := policyOf(tx, ownerID)
		if err != nil {
			return err
		}
		if err := change(&policy); err != nil {
			return err
		}
		return tx.Clauses(clause.OnConflict{UpdateAll: true}).Create(&policyRow{ownerID, policy}).Error
	})
}

// SaveSecret stores a secret, encrypted, in the place of the one with its name, its place and its account.
func (s *Store) SaveSecret(ctx context.Context, ownerID string, saved secret.Secret) error {
	row := secretRow{Secret: saved, OwnerID: ownerID}
	row.Sealed = s.key.seal(row.binding(), saved.Value)
	return s.changeRules(ctx, ownerID, func(tx *gorm.DB) error {
		stored, err := all[secretRow](owned(tx, ownerID))
		if err != nil {
			return err
		}
		if at := slices.IndexFunc(stored, func(old secretRow) bool { return saved.Replaces(old.Secret) }); at >= 0 {
			err = owned(tx, ownerID).Where("id = ?", stored[at].ID).Delete(&secretRow{}).Error
		} else if len(stored) >= MaxSecrets {
			err = conflict(listFull, "limit", MaxSecrets)
		}
		if err != nil {
			return err
		}
		return tx.Create(&row).Error
	})
}

// ClaimCode implements gate.Store.
func (s *Store) ClaimCode(ctx context.Context, ownerID, secretID string, expiry time.Time) (claimed bool, err error) {
	err = s.write(ctx, ownerID, func(tx *gorm.DB) error {
		unused := owned(tx.Model(&secretRow{}), ownerID).Where("id = ? AND (code_expires_at IS NULL OR code_expires_at < ?)", secretID, expiry)
		result := unused.Update("code_expires_at", expiry)
		claimed = result.RowsAffected > 0
		return result.Error
	})
	return claimed, err
}

// RemoveSecret removes a secret.
func (s *Store) RemoveSecret(ctx context.Context, ownerID, id string) error {
	return s.changeRules(ctx, ownerID, func(tx *gorm.DB) error {
		return removeOne[secretRow](tx, "secret", ownerID, id)
	})
}
