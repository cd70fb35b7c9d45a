package e2e

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/agent/ask"
	"errand/agent/browser"
	"errand/hub/api"
	"errand/hub/chromium"
	"errand/hub/client"
)

// move is one tool call on a page, and what its reply must be like.
type move struct {
	Tool string
	// On names the control whose ref is passed. One that an earlier move remembered keeps the ref it had then.
	On       string
	Args     object
	Remember string
	Fails    bool
	Fault    browser.Fault
	// Says and Lacks are matched with the numbers taken out of refs: `[] button "Save"`.
	Says, Lacks []string
}

// pageCase is judged by the replies, and by what the page itself saw.
type pageCase struct {
	Page  string
	Body  string
	Steps []move
	Hits  []string
}

func says(words ...string) []string { return words }

func click(on string, words ...string) move { return move{Tool: "click_element", On: on, Says: words} }

func fill(on, value string, words ...string) move {
	return move{Tool: "fill_input", On: on, Args: object{"value": value}, Says: words}
}

func choose(on, option string, words ...string) move {
	return move{Tool: "select_option", On: on, Args: object{"option": option}, Says: words}
}

func use(tool string, args object, words ...string) move {
	return move{Tool: tool, Args: args, Says: words}
}

func reads(words ...string) move { return move{Tool: "read_page", Says: words} }

func (m move) failing(fault browser.Fault) move {
	m.Fails, m.Fault = true, fault
	return m
}

func (m move) without(words ...string) move {
	m.Lacks = words
	return m
}

func (m move) on(name string) move {
	m.On = name
	return m
}

var refNumbers = regexp.MustCompile(`\[\d+\] `)

func (r *rig) must(t *testing.T, tool string, args object) api.ToolResult {
	t.Helper()
	reply := r.tool(t, tool, args)
	require.True(t, reply.OK, "%s: %s", tool, reply.Text)
	return reply
}

func (r *rig) ref(t *testing.T, name string) int {
	t.Helper()
	text := r.must(t, "find_in_page", object{"query": name}).Text
	if refIn(text, name) == 0 {
		require.Fail(t, "no control "+strconv.Quote(name), r.must(t, "read_page", nil).Text)
	}
	return refIn(text, name)
}

func (r *rig) play(t *testing.T, moves ...move) {
	t.Helper()
	remembered := map[string]int{}
	for _, m := range moves {
		args := object{}
		for name, value := range m.Args {
			args[name] = value
		}
		if m.On != "" {
			if args["ref"] = remembered[m.On]; remembered[m.On] == 0 {
				args["ref"] = r.ref(t, m.On)
			}
		}
		reply := r.tool(t, m.Tool, args)
		t.Logf("%s %s %v\n%.1500s", m.Tool, m.On, m.Args, reply.Text)
		require.Equal(t, !m.Fails, reply.OK)
		assert.Equal(t, cmp.Or(m.Fault, reply.Fault), reply.Fault)
		text := refNumbers.ReplaceAllString(reply.Text, "[] ")
		for _, words := range m.Says {
			assert.Contains(t, text, words)
		}
		for _, words := range m.Lacks {
			assert.NotContains(t, text, words)
		}
		if m.Remember != "" {
			remembered[m.Remember] = refIn(reply.Text, m.Remember)
			require.NotZero(t, remembered[m.Remember])
		}
	}
}

// playPages opens each page in a tab of its own, which is in the background.
func (r *rig) playPages(t *testing.T, cases []pageCase) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.Page, func(t *testing.T) {
			address := r.site.URL + "/pages/" + c.Page + ".html"
			if c.Body != "" {
				address = r.site.page(strings.ReplaceAll(c.Page, " ", "-"), r.withSites(c.Body))
			}
			r.forgetHits()
			r.must(t, "open_tab", object{"url": address})
			defer r.tool(t, "close_tab", nil)
			r.play(t, c.Steps...)
			if !t.Failed() {
				r.site.expectHits(t, append([]string(nil), c.Hits...)...)
			}
		})
	}
}

func (r *rig) forgetHits() {
	r.site.mu.Lock()
	defer r.site.mu.Unlock()
	r.site.hits = nil
}

func (r *rig) withSites(html string) string {
	return strings.NewReplacer("{{OTHER}}", r.site.OtherURL, "{{HERE}}", r.site.URL).Replace(html)
}

// engineRig has a browser that the test can look into, and a site with the pages under testdata.
func engineRig(t *testing.T, changes ...func(*chromium.Options)) *rig {
	t.Helper()
	r, downloads := newRig(t), t.TempDir()
	r.site.HandleFunc("/pages/{name}", func(w http.ResponseWriter, req *http.Request) {
		page, err := os.ReadFile(filepath.Join("testdata/pages", req.PathValue("name")))
		if err != nil {
			http.NotFound(w, req)
			return
		}
		fmt.Fprint(w, strings.NewReplacer("{{OTHER}}", r.site.OtherURL+"/pages", "{{HERE}}", r.site.URL+"/pages").Replace(string(page)))
	})
	r.site.HandleFunc("/slow", func(w http.ResponseWriter, req *http.Request) {
		ms, _ := strconv.Atoi(req.FormValue("ms"))
		time.Sleep(time.Duration(ms) * time.Millisecond)
		fmt.Fprint(w, "late")
	})
	r.site.HandleFunc("/report", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Disposition", `attachment; filename="report.txt"`)
		fmt.Fprint(w, "all is well")
	})
	return r.pair(t, append(changes, func(o *chromium.Options) {
		o.Args = append(o.Args, "--remote-debugging-port=0", "--lang=en-US")
		preferences := encode(object{"download": object{"default_directory": downloads}})
		require.NoError(t, os.MkdirAll(filepath.Join(o.Profile, "Default"), 0o700))
		require.NoError(t, os.WriteFile(filepath.Join(o.Profile, "Default", "Preferences"), []byte(preferences), 0o600))
	})...)
}

// approveAll answers the gate, which is not on trial here, until the test ends.
func (r *rig) approveAll(t *testing.T) {
	var approving sync.WaitGroup
	t.Cleanup(approving.Wait)
	approving.Go(func() {
		for ctx := t.Context(); ctx.Err() == nil; time.Sleep(100 * time.Millisecond) {
			pending, _ := client.List[ask.Approval](ctx, r.client, "/approvals") // a failure shows as a call that hangs
			for _, approval := range pending {
				_ = r.client.Do(ctx, http.MethodPost, "/approvals/"+approval.ID, object{"approve": true}, nil)
			}
		}
	})
}

func reportedCases(t *testing.T) (cases []pageCase) {
	t.Helper()
	data, err := os.ReadFile("testdata/pages/cases.json")
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(data, &cases))
	return cases
}

type engineGroup struct {
	name string
	run  func(*testing.T, *rig)
}

func TestEngineReads(t *testing.T) {
	t.Parallel()
	sharedRig(t).runGroups(t, []engineGroup{
		{"reported", func(t *testing.T, r *rig) { r.playPages(t, reportedCases(t)) }},
		{"reading", testReading},
		{"names", testNames},
		{"redrawing", testRedrawing},
		{"passing", testPassingMessages},
		{"parts", testParts},
		{"extracting", testExtracting},
		{"tables", testTables},
		{"carried", testCarried},
		{"watched", testWatchedNames},
	})
}

func TestEngineActs(t *testing.T) {
	t.Parallel()
	sharedRig(t).runGroups(t, []engineGroup{
		{"pointing", testPointing},
		{"fields", testFields},
		{"frameworks", testFrameworks},
		{"files", testFiles},
		{"navigation", testNavigation},
		{"tabs", testTabs},
		{"stalled", testStalledTabs},
		{"fallback", testFallback},
	})
}

// TestEngineSessions has a browser of its own, since one test with all of the groups would end long after the others.
func TestEngineSessions(t *testing.T) {
	t.Parallel()
	r := sharedRig(t)
	counter := serveCounter(r)
	r.runGroups(t, []engineGroup{
		{"sessions", testSessions},
		{"typed", testTypedResults},
		{"receipts", func(t *testing.T, r *rig) { testReceipts(t, r, counter) }},
		{"recording", func(t *testing.T, r *rig) { testRecording(t, r, counter) }},
		{"overlay", testOverlay},
	})
}

// sharedRig is for cases that leave a browser as they found it.
func sharedRig(t *testing.T) *rig {
	t.Helper()
	r := engineRig(t, withIntruder(t), func(o *chromium.Options) {
		o.Args = slices.DeleteFunc(o.Args, func(arg string) bool { return arg == stillness })
	})
	r.approveAll(t)
	return r
}

func (r *rig) runGroups(t *testing.T, groups []engineGroup) {
	t.Helper()
	for _, group := range groups {
		t.Run(group.name, func(t *testing.T) {
			r.awaitOnline(t)
			group.run(t, r)
		})
	}
}
