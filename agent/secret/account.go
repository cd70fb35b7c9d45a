package secret

import (
	"regexp"

	"errand/internal/words"
)

var accountWords = regexp.MustCompile(
	`user|log.?in|mail|account|\bid\b|usuari|\bconta\b|cuenta|correo|utilisat|identifi|courriel|compte|benutzer|konto|utente|gebruiker`)

// AsksForAccount reports whether a field's label and attributes say that it takes a user's name.
func AsksForAccount(description string) bool {
	return accountWords.MatchString(words.Fold(description))
}
