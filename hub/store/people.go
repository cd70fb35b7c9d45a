package store

import (
	"context"
	"errors"
	"fmt"
	"time"

	"gorm.io/gorm"

	"errand/agent/act"
	"errand/agent/tasks"
	"errand/internal/failure"
)

// User is a person. Every other row belongs to one.
type User struct {
	ID           string         `json:"id"`
	Name         string         `json:"name"`
	PasswordHash string         `json:"-"` // empty until their link has been used
	Admin        bool           `json:"admin"`
	Settings     tasks.Settings `json:"-" gorm:"serializer:json"` // without roles; read Store.Settings
	OwnRoles     *Roles         `json:"-" gorm:"serializer:json"`
	CreatedAt    time.Time      `json:"created_at"`
}

// AnyoneCanLogIn reports whether any user has a password.
func (s *Store) AnyoneCanLogIn(ctx context.Context) (bool, error) {
	var count int64
	err := s.read(ctx).Model(&User{}).Where("password_hash <> ''").Count(&count).Error
	return count > 0, err
}

// User returns a user by id.
func (s *Store) User(ctx context.Context, id string) (User, error) {
	return findUser(s.read(ctx), id)
}

func findUser(db *gorm.DB, id string) (User, error) {
	return withID[User](db, "person", id)
}

// Users lists everybody, oldest first.
func (s *Store) Users(ctx context.Context) ([]User, error) {
	return all[User](s.read(ctx).Order("id"))
}

// AddUser stores a person who has no password yet.
func (s *Store) AddUser(ctx context.Context, name string, admin bool) (User, error) {
	user := User{ID: act.NewID(), Name: name, Admin: admin, Settings: tasks.DefaultSettings()}
	err := s.writeForAll(ctx, func(tx *gorm.DB) error {
		if err := nameIsFree(tx, user.ID, name); err != nil {
			return err
		}
		return tx.Create(&user).Error
	}, PeopleList)
	return user, err
}

func nameIsFree(tx *gorm.DB, userID, name string) error {
	holder, err := userNamed(tx, name)
	switch {
	case errors.Is(err, tasks.ErrNotFound):
		return nil
	case err == nil && holder.ID != userID:
		return conflict(nameTaken, "name", failure.Quoted(name))
	}
	return err
}

// SetUp spends a link to give its owner a password, and a name unless that is empty. It ends their logins.
func (s *Store) SetUp(ctx context.Context, link Credential, name, passwordHash string) error {
	return s.writeForAll(ctx, func(tx *gorm.DB) error {
		if err := spend(tx, link); err != nil {
			return err
		}
		if err := nameIsFree(tx, link.OwnerID, name); err != nil {
			return err
		}
		return setPassword(tx, User{ID: link.OwnerID, Name: name, PasswordHash: passwordHash}, "")
	}, PeopleList)
}

// ChangePassword ends a person's links, and their logins but one.
func (s *Store) ChangePassword(ctx context.Context, userID, passwordHash, keptLoginID string) error {
	return s.write(ctx, userID, func(tx *gorm.DB) error {
		return setPassword(tx, User{ID: userID, PasswordHash: passwordHash}, keptLoginID)
	})
}

func setPassword(tx *gorm.DB, change User, keptLoginID string) error {
	ended := owned(tx, change.ID).Where("kind IN ? AND id <> ?", []CredentialKind{Login, LoginLink, SetupLink}, keptLoginID)
	if err := ended.Delete(&Credential{}).Error; err != nil {
		return err
	}
	return tx.Updates(&change).Error
}

// maxTasksUnderWay keeps one person's runaway script from using up the hub.
const maxTasksUnderWay = 1000

func roomForTask(tx *gorm.DB, ownerID string) error {
	var underWay int64
	err := owned(tx.Model(&tasks.Task{}), ownerID).Where("ended_at IS NULL").Count(&underWay).Error
	if underWay >= maxTasksUnderWay {
		return fmt.Errorf("%w: %w", ErrConflict, tasks.ErrTooMany)
	}
	return err
}

// SetAdmin gives or takes a person's admin rights. The last admin keeps them.
func (s *Store) SetAdmin(ctx context.Context, id string, admin bool) error {
	return s.writeForAll(ctx, func(tx *gorm.DB) error { return setAdmin(tx, id, admin) }, PeopleList, BackendList, SettingsList)
}

func setAdmin(tx *gorm.DB, id string, admin bool) error {
	user, err := findUser(tx, id)
	if err != nil {
		return err
	}
	if user.Admin && !admin {
		if err := handOver(tx, id); err != nil {
			return err
		}
	}
	return tx.Model(&user).Update("admin", admin).Error
}

// handOver passes what the first admin holds for the hub to the longest-standing other admin who can log in.
func handOver(tx *gorm.DB, leaverID string) error {
	hub, err := theHub(tx)
	if err != nil || hub.OwnerID != leaverID {
		return err
	}
	heirs, err := all[User](tx.Where("admin = ? AND id <> ? AND password_hash <> ''", true, leaverID).Order("id").Limit(1))
	if err != nil {
		return err
	}
	if len(heirs) == 0 {
		return conflict(lastAdmin)
	}
	for _, held := range []*gorm.DB{
		tx.Model(&Hub{}), tx.Model(&backendRow{}), tx.Model(&Credential{}).Where("kind IN ?", []CredentialKind{AdminToken, LocalToken}),
	} {
		if err := owned(held, leaverID).Update("owner_id", heirs[0].ID).Error; err != nil {
			return err
		}
	}
	return nil
}

// LockOut takes away every way in that a person has, so that nothing new starts while their tasks are ended.
func (s *Store) LockOut(ctx context.Context, id string) error {
	return s.writeForAll(ctx, func(tx *gorm.DB) error {
		if err := setAdmin(tx, id, false); err != nil {
			return err
		}
		if err := owned(tx, id).Delete(&Credential{}).Error; err != nil {
			return err
		}
		return tx.Model(&User{ID: id}).Update("password_hash", "").Error
	})
}

// RemoveUser removes a person who has been locked out, with all their rows.
func (s *Store) RemoveUser(ctx context.Context, id string) error {
	return s.writeForAll(ctx, func(tx *gorm.DB) error {
		if err := s.changed.addFrom(owned(tx.Table("conversations"), id), "id"); err != nil {
			return err
		}
		return tx.Delete(&User{ID: id}).Error
	}, PeopleList)
}
