package link

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"errand/agent/browser"
	"errand/internal/failure"
)

var keyOutdated = failure.Define("outdated", "extension_outdated",
	"The extension ({old}) is older than its hub ({new}). Update it under Browsers on the admin page; it stays paired.")

// Outdated reports whether an extension of this version is older than the hub. One that has not told its version is not.
func (l *Links) Outdated(version string) bool {
	return version != "" && slices.Compare(numbers(version), numbers(l.Version)) < 0
}

// versionOf sees through 0.1.0, which reads its version from the manifest. Once its folder has been updated, Chrome may
// go on with the old worker under the new manifest, which is this hub's, until the extension is reloaded.
func (l *Links) versionOf(hello browser.Hello) string {
	if !hello.Typed && hello.Version != "" && hello.Version == l.Version {
		return "0.1.0"
	}
	return fmt.Sprintf("%.40s", hello.Version)
}

func numbers(version string) (parts []int) {
	for part := range strings.SplitSeq(version, ".") {
		number, _ := strconv.Atoi(part)
		parts = append(parts, number)
	}
	return parts
}

// outdatedNotice has the form of a workflow's news, which every extension since 0.1.0 pops up once for each id.
func (l *Links) outdatedNotice(peer Peer) *browser.Notice {
	why := keyOutdated.New("old", peer.Version, "new", l.Version)
	return &browser.Notice{NewsID: "outdated-" + l.Version, Reason: why.Code, Title: "Errand", Text: why.Message, Failure: why}
}
