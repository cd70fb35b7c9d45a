package e2e

import (
	"bytes"
	"fmt"
	"image"
	"image/jpeg"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/agent/browser"
)

func orangePixels(t *testing.T, data []byte) (count int) {
	t.Helper()
	picture, err := jpeg.Decode(bytes.NewReader(data))
	require.NoError(t, err)
	for bounds, at := picture.Bounds(), (image.Point{}); at.Y < bounds.Max.Y; at.Y += 2 {
		for at.X = 0; at.X < bounds.Max.X; at.X += 2 {
			if red, _, blue, _ := picture.At(at.X, at.Y).RGBA(); red > blue+0x4000 {
				count++
			}
		}
	}
	return count
}

func seenByUser(t *testing.T, page *inspector) int {
	t.Helper()
	var shot struct{ Data []byte }
	page.send(t, "Page.captureScreenshot", object{"format": "jpeg"}, &shot)
	return orangePixels(t, shot.Data)
}

// inOverlay evaluates a function of the overlay's closed shadow root.
func (r *rig) inOverlay(t *testing.T, function string) any {
	t.Helper()
	return r.inWorker(t, inTab("/watched", fmt.Sprintf(`chrome.scripting.executeScript({target: {tabId: tab.id}, func: () => {
		const host = document.querySelector("errand-overlay");
		return host && (%s)(chrome.dom.openOrClosedShadowRoot(host));
	}}).then(([{result}]) => result)`, function)))
}

const stopButtonCentre = `(root) => { const box = root.querySelector("button").getBoundingClientRect(); return [box.x + box.width / 2, box.y + box.height / 2] }`

func testOverlay(t *testing.T, r *rig) {
	const body = `<button style="position:fixed;bottom:10px;left:50%;width:120px;height:50px" onclick="hit('under the badge')">Low</button>
		<button onclick="d.showModal()">Modal</button><dialog id="d">Wait</dialog>`
	r.inWorker(t, fmt.Sprintf(`chrome.tabs.create({url: %q})`, r.site.page("watched", body)))
	user := r.inspect(t, "/watched")
	s := r.takeOver(t).session("watched")
	s.must(t, browser.Op{Begin: &browser.Begin{}})
	until(t, "the overlay", func() bool { return seenByUser(t, user) > 500 })
	assert.Equal(t, "AI in controlStop", r.inOverlay(t, `(root) => root.querySelector(".badge").textContent`))

	reading := s.must(t, browser.Op{Navigate: &browser.Navigate{History: "reload"}}).Text
	until(t, "the overlay after a navigation", func() bool { return seenByUser(t, user) > 500 })
	assert.NotContains(t, s.must(t, readOp(1)).Text, "control")
	assert.Zero(t, orangePixels(t, s.must(t, browser.Op{Screenshot: &browser.Empty{}}).Image.Data))

	assert.False(t, s.must(t, clickOp(reading, "Low")).Changed)
	r.site.expectHits(t, "under the badge")
	assert.Equal(t, true, r.inOverlay(t, `(root) => root.querySelector(".cursor") !== null`))

	// A highlight passes by itself, so an observer records it.
	const highlights = `(root) => globalThis.highlights.join()`
	r.inOverlay(t, `(root) => {
		globalThis.highlights = [];
		const has = (nodes) => [...nodes].some((node) => node.classList?.contains("highlight"));
		new MutationObserver((changes) => changes.forEach((change) => {
			if (has(change.addedNodes)) globalThis.highlights.push("shown");
			if (has(change.removedNodes)) globalThis.highlights.push("gone");
		})).observe(root, {childList: true, subtree: true});
		return true;
	}`)
	s.must(t, browser.Op{Highlight: &browser.On{Ref: refIn(reading, "Modal")}})
	until(t, "the highlight to come and go", func() bool { return r.inOverlay(t, highlights) == "shown,gone" })

	const animations = `(root) => root.getAnimations().length`
	assert.NotZero(t, r.inOverlay(t, animations))
	user.send(t, "Emulation.setEmulatedMedia", object{"features": []object{{"name": "prefers-reduced-motion", "value": "reduce"}}}, nil)
	s.must(t, clickOp(reading, "Modal"))
	assert.Zero(t, r.inOverlay(t, animations))

	r.inOverlay(t, `(root) => root.querySelector("button").click()`)
	s.must(t, readOp(1))
	assert.Empty(t, s.stops, "a script's click stops nothing")
	centre := r.inOverlay(t, stopButtonCentre).([]any)
	for _, kind := range []string{"mousePressed", "mouseReleased"} {
		user.send(t, "Input.dispatchMouseEvent", object{"type": kind, "x": centre[0], "y": centre[1], "button": "left", "clickCount": 1}, nil)
	}
	assert.Equal(t, "watched", s.awaitStop(t), "the user's click does, even over a modal dialog")

	s.must(t, endOp)
	until(t, "the overlay to go", func() bool { return user.eval(t, `document.querySelector("errand-overlay")`) == nil })
	r.inWorker(t, inTab("/watched", "chrome.tabs.remove(tab.id)"))
}
