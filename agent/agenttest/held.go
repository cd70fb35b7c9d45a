package agenttest

import (
	"net/http"
	"slices"
	"strconv"

	"errand/agent/browser"
)

// hold is a request that a guard keeps from leaving.
type hold struct {
	browser.Held
	tab  *Tab
	post Post
}

// Delete sends a DELETE request, unless the guard of the tab's latest action holds it back.
func (t *Tab) Delete(post Post) {
	if t.guard == nil || !t.guard.Deletes {
		t.Post(post)
		return
	}
	b := t.browser
	b.everHeld++
	held := browser.Held{ID: strconv.Itoa(b.everHeld), Action: t.guarded, Method: http.MethodDelete, URL: t.URL}
	b.holds = append(b.holds, hold{held, t, post})
}

// Held lists the requests that wait for a release.
func (b *Browser) Held() (held []browser.Held) {
	b.With(func() { held = b.held() })
	return held
}

func (b *Browser) held() (held []browser.Held) {
	for _, hold := range b.holds {
		held = append(held, hold.Held)
	}
	return held
}

func (b *Browser) release(release browser.Release) browser.Result {
	result := browser.Result{OK: true, Changed: release.Fate == browser.Send}
	if release.Fate == browser.Keep {
		return result
	}
	for _, id := range release.IDs {
		at := slices.IndexFunc(b.holds, func(hold hold) bool { return hold.ID == id })
		if at < 0 {
			continue
		}
		hold := b.holds[at]
		b.holds = slices.Delete(b.holds, at, at+1)
		if release.Fate == browser.Send {
			hold.tab.guard = release.Then
			hold.tab.Post(hold.post)
		}
		result.Receipt = b.receipts[hold.Action]
		result.Page = hold.tab.place(false)
	}
	return result
}
