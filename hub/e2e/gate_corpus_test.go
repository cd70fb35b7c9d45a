//go:build corpus

package e2e

import (
	"flag"
	"net/http"
	"path/filepath"
	"regexp"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"errand/agent/browser"
	"errand/agent/risk"
	"errand/hub/chromium"
)

var alarmPages = flag.String("pages", "", "a folder of saved pages, for TestGateAlarms")

// TestGateAlarms measures. It lists each control of some saved pages at which a click, a plain word or Enter would
// make supervised mode ask, and acts on none.
func TestGateAlarms(t *testing.T) {
	files, err := filepath.Glob(filepath.Join(*alarmPages, "*.html"))
	require.NoError(t, err)
	require.NotEmpty(t, files, "name a folder of saved pages with -pages")
	r := newRig(t).pair(t, func(o *chromium.Options) { o.Args = append(o.Args, "--remote-debugging-port=0") })
	session := r.takeOver(t).session(browser.DirectSession)
	anyRef := regexp.MustCompile(`\[(\d+)\] [\w-]+ "`)
	allControls, allAlarms := 0, 0
	for i, file := range files {
		// The file's name says what kind of page it is, which its address must not give away.
		alias := "/page" + strconv.Itoa(i)
		r.site.HandleFunc(alias, func(w http.ResponseWriter, request *http.Request) { http.ServeFile(w, request, file) })
		session.must(t, browser.Op{Navigate: &browser.Navigate{URL: r.site.URL + alias}})
		seen, alarms := map[int]bool{}, 0
		for part, parts := 1, 1; part <= parts; part++ {
			reading := session.must(t, readOp(part))
			parts = reading.Parts
			var targets []browser.Target
			for _, found := range anyRef.FindAllStringSubmatch(reading.Text, -1) {
				if ref, _ := strconv.Atoi(found[1]); !seen[ref] {
					seen[ref], targets = true, append(targets, browser.Target{Ref: ref})
				}
			}
			if len(targets) == 0 {
				continue
			}
			for _, element := range session.must(t, browser.Op{Resolve: &browser.Resolve{Targets: targets}}).Elements {
				click, typing, enter := risk.Click(element, r.site.URL+alias), risk.Concern(""), risk.Concern("")
				if element.Takes == "text" {
					typing, enter = risk.Typing(element, "tea"), risk.Enter(element, r.site.URL+alias)
				}
				if click != "" || typing != "" || enter != "" {
					alarms++
					t.Logf("  %s: click %q, typing %q, Enter %q", element, click, typing, enter)
				}
			}
		}
		t.Logf("%s: %d of %d controls", filepath.Base(file), alarms, len(seen))
		allControls, allAlarms = allControls+len(seen), allAlarms+alarms
	}
	require.Positive(t, allControls)
	t.Logf("in all: %d of %d controls", allAlarms, allControls)
}
