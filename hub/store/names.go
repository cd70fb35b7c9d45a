package store

import (
	"context"
	"slices"

	"errand/internal/words"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
	"gorm.io/gorm"
)

// NameKey is the same for names that differ only in case, in spacing, or in how a keyboard composes an accent.
func NameKey(name string) string {
	return norm.NFC.String(cases.Fold().String(norm.NFD.String(words.Line(name))))
}

// UserNamed returns a user by name, as NameKey compares them.
func (s *Store) UserNamed(ctx context.Context, name string) (User, error) {
	return userNamed(s.read(ctx), name)
}

// userNamed compares in Go, since SQLite knows the case of ASCII alone. The exact name comes first: release 0.1.0 let
// two people have names that are now the same.
func userNamed(db *gorm.DB, name string) (User, error) {
	users, err := all[User](db.Select("id", "name").Order("id"))
	if err != nil {
		return User{}, err
	}
	found := slices.IndexFunc(users, func(user User) bool { return user.Name == name })
	if key := NameKey(name); found < 0 {
		found = slices.IndexFunc(users, func(user User) bool { return NameKey(user.Name) == key })
	}
	if found < 0 {
		return User{}, notFound("person", name)
	}
	return findUser(db, users[found].ID)
}
