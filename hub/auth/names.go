package auth

import (
	"strings"

	"errand/internal/failure"
)

// The names of a browser that nobody has named. They are stored in English, so a change needs a migration.
var (
	// OwnBrowser is the one that the hub opens.
	OwnBrowser      = failure.Define("", "name_own_browser", "Errand's browser")
	someBrowser     = failure.Define("", "name_browser", "Browser")
	browserOnSystem = failure.Define("", "name_browser_on", "Browser on {system}")
)

var platformNames = map[string]string{"mac": "Mac", "win": "Windows", "linux": "Linux", "cros": "ChromeOS"}

func defaultName(platform string) *failure.Failure {
	if system, known := platformNames[platform]; known {
		return browserOnSystem.New("system", system)
	}
	return someBrowser.New()
}

// NameWording words a browser's name that the hub has given, with any number after it. It is nil for any other.
func NameWording(name string) *failure.Failure {
	given := failure.Phrases{OwnBrowser.New(), someBrowser.New()}
	for platform := range platformNames {
		given = append(given, defaultName(platform))
	}
	for _, phrase := range given {
		if phrase.Message == strings.TrimRight(name, " 0123456789") {
			return failure.Text(name, failure.Phrases{phrase})
		}
	}
	return nil
}
