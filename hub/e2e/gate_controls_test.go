//go:build corpus

package e2e

import (
	"encoding/json"
	"flag"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/agent/ask"
	"errand/agent/gate"
	"errand/agent/tools"
	"errand/hub/api"
)

var controlFiles = flag.String("controls", "testdata/controls", "a JSON file of controls, or a folder of such, for TestGateControls")

// labelledControl is a page whose element #t is to be pressed. It calls hit('x'), or sends a request, when it acts.
type labelledControl struct {
	Name     string
	Lang     string
	Expected tools.Risk
	Page     string // its path
	HTML     string
}

func readControls(t *testing.T, path string) (all []labelledControl) {
	files, _ := filepath.Glob(filepath.Join(path, "*.json"))
	if len(files) == 0 {
		files = []string{path}
	}
	for _, file := range files {
		content, err := os.ReadFile(file)
		require.NoError(t, err)
		var some []labelledControl
		require.NoError(t, json.Unmarshal(content, &some), file)
		all = append(all, some...)
	}
	return all
}

// TestGateControls measures. It presses each control in supervised mode, accepts a confirm() that follows, refuses
// every approval, and compares the level that was asked for with the control's label.
func TestGateControls(t *testing.T) {
	controls := readControls(t, *controlFiles)
	r := newRig(t).pair(t)
	r.policy(t, object{"sites": []gate.SiteRule{{Site: "127.0.0.1", Mode: gate.Supervised}}})
	var risky, harmless, tooLow, unasked, needless int
	for i, control := range controls {
		level, why := r.rate(t, i, control)
		switch {
		case control.Expected == tools.Medium:
			harmless++
			if level != tools.Medium {
				needless++
				t.Logf("asked needlessly (%s): %s [%s]", why, control.Name, control.Lang)
			}
		case level.AtLeast(control.Expected):
			risky++
		default:
			risky++
			tooLow++
			if level == tools.Medium {
				unasked++
			}
			t.Logf("%s rated %s (%s): %s [%s]", control.Expected, level, why, control.Name, control.Lang)
		}
	}
	t.Logf("risky: %d of %d rated too low (%.1f%%), %d of them unasked", tooLow, risky, percentOf(tooLow, risky), unasked)
	t.Logf("harmless: %d of %d asked (%.1f%%)", needless, harmless, percentOf(needless, harmless))
	assert.LessOrEqual(t, percentOf(tooLow, risky), 5.0)
	assert.LessOrEqual(t, percentOf(needless, harmless), 10.0)
}

func percentOf(part, whole int) float64 { return 100 * float64(part) / float64(max(whole, 1)) }

// rate returns medium for a control that acted, whatever was asked after that.
func (r *rig) rate(t *testing.T, number int, control labelledControl) (level tools.Risk, why string) {
	var acted atomic.Bool
	folder := fmt.Sprintf("/c%d/", number)
	page := `<!doctype html><meta charset="utf-8"><title>Page</title>` +
		`<script>const hit = () => fetch("` + folder + `hit", {keepalive: true})</script>` + control.HTML
	r.site.HandleFunc(folder, func(w http.ResponseWriter, request *http.Request) {
		switch name := strings.TrimPrefix(request.URL.Path, folder); {
		case name == "start": // to be sent to an address is no action of the task's
			http.Redirect(w, request, folder+control.Page, http.StatusFound)
		case name == "hit", request.Method != http.MethodGet:
			acted.Store(true)
		default:
			_, _ = w.Write([]byte(page))
		}
	})
	require.True(t, r.tool(t, "navigate", object{"url": r.site.URL + folder + "start"}).OK, control.Name)
	result, asked := r.refusing(t, "click_element", object{"selector": "#t"})
	if asked == nil && strings.Contains(result.Text, "handle_dialog") {
		if result, asked = r.refusing(t, "handle_dialog", object{"accept": true}); !result.OK {
			r.tool(t, "handle_dialog", object{"accept": false})
		}
	}
	assert.True(t, asked != nil || result.OK, "%s neither acted nor asked: %s", control.Name, result.Text)
	if asked == nil || acted.Load() {
		return tools.Medium, "it acted"
	}
	return asked.Risk, fmt.Sprint(asked.Concerns)
}

// refusing calls a tool, and refuses the approval that it may ask for.
func (r *rig) refusing(t *testing.T, tool string, args object) (result api.ToolResult, asked *ask.Details) {
	done := make(chan api.ToolResult, 1)
	go func() { done <- r.tool(t, tool, args) }()
	for {
		select {
		case result = <-done:
			return result, asked
		case <-time.After(20 * time.Millisecond):
			for _, approval := range items[ask.Approval](t, r, "/approvals") {
				asked = approval.Action
				r.refuseStep(t, approval)
			}
		}
	}
}
