package store

import (
	"context"
	"reflect"
	"slices"

	"errand/agent/tasks"

	"gorm.io/gorm"
)

// Roles says which backend does what. The admins share the hub's, and everybody else follows those until they choose
// their own.
type Roles struct {
	Acting     string   `json:"acting"`
	Planning   string   `json:"planning"`
	Vision     string   `json:"vision"`
	Embeddings string   `json:"embeddings"`
	Fallbacks  []string `json:"fallbacks"`
}

func rolesOf(s tasks.Settings) Roles {
	return Roles{s.ActingBackendID, s.PlanningBackendID, s.VisionBackendID, s.EmbeddingsBackendID, append([]string{}, s.FallbackBackendIDs...)}
}

func (r Roles) over(s tasks.Settings) tasks.Settings {
	s.ActingBackendID, s.PlanningBackendID, s.VisionBackendID, s.EmbeddingsBackendID = r.Acting, r.Planning, r.Vision, r.Embeddings
	s.FallbackBackendIDs = append([]string{}, r.Fallbacks...)
	return s
}

func (r Roles) without(backendID string) Roles {
	settings := r.over(tasks.Settings{})
	settings.Forget(backendID)
	return rolesOf(settings)
}

// Settings returns a person's settings, with the roles that hold for them.
func (s *Store) Settings(ctx context.Context, ownerID string) (tasks.Settings, error) {
	settings, err := s.settings.get(ownerID, func() (tasks.Settings, error) {
		user, err := s.User(ctx, ownerID)
		if err != nil {
			return tasks.Settings{}, err
		}
		return settingsOf(s.read(ctx), user)
	})
	settings.FallbackBackendIDs = slices.Clone(settings.FallbackBackendIDs)
	return settings, err
}

func settingsOf(db *gorm.DB, user User) (tasks.Settings, error) {
	user.Settings.Member = !user.Admin
	if user.OwnRoles != nil && !user.Admin {
		return user.OwnRoles.over(user.Settings), nil
	}
	hub, err := theHub(db)
	return hub.Roles.over(user.Settings), err
}

// ChangeSettings applies a change to a person's settings. Every backend that they then name must exist.
func (s *Store) ChangeSettings(ctx context.Context, ownerID string, change func(*tasks.Settings)) error {
	return s.writeForAll(ctx, func(tx *gorm.DB) error {
		user, err := findUser(tx, ownerID)
		if err != nil {
			return err
		}
		settings, err := settingsOf(tx, user)
		if err != nil {
			return err
		}
		before := rolesOf(settings)
		change(&settings)
		for _, id := range settings.BackendIDs() {
			if _, err := findBackend(tx, id); err != nil {
				return err
			}
		}
		switch roles := rolesOf(settings); {
		case reflect.DeepEqual(roles, before):
		case user.Admin:
			if err := changeHubRoles(tx, func(Roles) Roles { return roles }); err != nil {
				return err
			}
		default:
			user.OwnRoles = &roles
		}
		user.Settings = Roles{}.over(settings)
		return tx.Select("settings", "own_roles").Updates(&user).Error
	}, SettingsList)
}

// FollowHubRoles drops a person's own choice of backends.
func (s *Store) FollowHubRoles(ctx context.Context, ownerID string) error {
	return s.writeForAll(ctx, func(tx *gorm.DB) error { return tx.Model(&User{ID: ownerID}).Update("own_roles", nil).Error }, SettingsList)
}

func changeHubRoles(tx *gorm.DB, change func(Roles) Roles) error {
	hub, err := theHub(tx)
	if err != nil {
		return err
	}
	hub.Roles = change(hub.Roles)
	return tx.Save(&hub).Error
}
