package e2e

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/agent/workflow"
)

// hand works a page as a person does while it is being recorded.
type hand struct {
	*inspector
	rig *rig
}

func (r *rig) recordByHand(t *testing.T, name, body string) hand {
	t.Helper()
	id := r.inWorker(t, fmt.Sprintf(`chrome.tabs.create({url: %q}).then((tab) => tab.id)`, r.site.page(name, body)))
	t.Cleanup(func() {
		r.inWorker(t, fmt.Sprintf(`chrome.storage.session.remove("recording").then(() => chrome.tabs.remove(%.0f))`, id))
	})
	h := hand{r.inspect(t, "/"+name), r}
	until(t, "the page", func() bool { return h.eval(t, `document.readyState + document.title`) == "complete"+name })
	r.inWorker(t, fmt.Sprintf(`(async (tabId) => {
		await chrome.storage.session.set({recording: {startUrl: "", tabId, used: [tabId], marked: [tabId], steps: []}});
		await chrome.scripting.executeScript({target: {tabId}, files: ["page.js"]});
		await chrome.tabs.sendMessage(tabId, {method: "startRecording", args: []});
	})(%.0f)`, id))
	return h
}

func (h hand) click(t *testing.T, selector string) {
	t.Helper()
	h.press(t, selector, "left", 1)
}

// press is one click of a button. clickCount says which it is of a double click's.
func (h hand) press(t *testing.T, selector, button string, clickCount int) {
	t.Helper()
	at, _ := h.eval(t, fmt.Sprintf(`((box) => ({x: box.x + box.width / 2, y: box.y + box.height / 2}))(document.querySelector(%q).getBoundingClientRect())`, selector)).(object)
	for _, kind := range []string{"mousePressed", "mouseReleased"} {
		h.send(t, "Input.dispatchMouseEvent", object{"type": kind, "x": at["x"], "y": at["y"], "button": button, "clickCount": clickCount}, nil)
	}
}

func (h hand) write(t *testing.T, text string) {
	t.Helper()
	for key := range strings.SplitSeq(text, "") {
		h.send(t, "Input.dispatchKeyEvent", object{"type": "keyDown", "key": key, "text": key}, nil)
		h.send(t, "Input.dispatchKeyEvent", object{"type": "keyUp", "key": key}, nil)
	}
}

// expect waits for the recording to be these actions.
func (h hand) expect(t *testing.T, wanted ...string) {
	t.Helper()
	var latest []string
	defer func() { assert.Equal(t, wanted, latest) }()
	until(t, "the recording", func() bool {
		stored := h.rig.inWorker(t, `chrome.storage.session.get("recording").then(({recording}) => recording.steps.map(({step}) => step))`)
		var actions []workflow.RecordedAction
		require.NoError(t, json.Unmarshal([]byte(encode(stored)), &actions))
		latest = nil
		for _, action := range actions {
			words := append([]string{string(action.Do), action.Elements[0].Name, action.Value}, action.Shows...)
			words = append(words, receiptWords(action.Receipt)...)
			latest = append(latest, strings.Join(strings.Fields(strings.Join(words, " ")), " "))
		}
		return assert.ObjectsAreEqual(wanted, latest)
	})
}

func testRecording(t *testing.T, r *rig, server *counter) {
	t.Run("only the query changes", func(t *testing.T) {
		h := r.recordByHand(t, "by-query", `<h1>Wiki</h1><div id="m"></div><form><input type="hidden" name="t" value="1"><button>Save</button></form>
			<script>if (location.search) m.innerHTML = "<p>Page saved.</p>"</script>`)
		h.click(t, "button")
		h.expect(t, "click Save Page saved.")
	})

	t.Run("a form is sent to its own address", func(t *testing.T) {
		h := r.recordByHand(t, "by-post", `<form method="post" onsubmit="sessionStorage.sent = 1"><button>Save</button></form>
			<script>if (sessionStorage.sent) document.write("<p role=status>Stored</p>")</script>`)
		h.click(t, "button")
		h.expect(t, "click Save Stored POST by-post answered 200 note() Stored")
	})

	t.Run("the answer comes late", func(t *testing.T) {
		h := r.recordByHand(t, "by-fetch", posting+`<button onclick="said.textContent = 'Saving'; post('save?hold').then(() => said.textContent = 'Saved')">Save</button>`)
		h.click(t, "button")
		<-server.arrived
		h.expect(t, "click Save Saving POST save pending 0")
		server.release <- struct{}{}
		h.expect(t, "click Save Saved POST save answered 200")
	})

	t.Run("editors, tags and pickers", func(t *testing.T) {
		h := r.recordByHand(t, "widgets", `<div id="editor" contenteditable aria-label="Body" onbeforeinput="event.preventDefault(); textContent += event.data">-</div>
			<input id="tags" aria-label="Tags" onkeydown="if (event.key == ',') { event.preventDefault(); value = '' }">
			<input id="day" aria-label="Day" onfocus="days.hidden = false"><div id="days" hidden><button onclick="day.value = 14">14</button></div>`)
		h.click(t, "#editor")
		h.write(t, "hi")
		h.expect(t, "fill Body -hi")
		h.click(t, "#tags")
		h.write(t, "red,blue,")
		h.click(t, "#day")
		h.click(t, "#days button")
		h.expect(t, "fill Body -hi", "fill Tags red", "press Tags ,", "fill Tags blue", "press Tags ,", "click Day", "click 14")
	})

	t.Run("double, right and middle clicks", func(t *testing.T) {
		h := r.recordByHand(t, "by-gesture", `<div role="row" id="row" oncontextmenu="return false">Invoices</div>
			<button onclick="n.textContent++">More</button><p id="n">0</p>`)
		h.click(t, "#row")
		h.press(t, "#row", "left", 2)
		h.press(t, "#row", "right", 1)
		h.expect(t, "double_click Invoices", "right_click Invoices")
		h.press(t, "button", "middle", 1)
		h.click(t, "button")
		h.press(t, "button", "left", 2)
		h.expect(t, "double_click Invoices", "right_click Invoices", "middle_click More", "click More 1", "click More 2")
	})

	t.Run("an editor in a frame that is written later", func(t *testing.T) {
		h := r.recordByHand(t, "framed-editor", `<iframe id="box"></iframe>`)
		h.eval(t, `((inner) => { inner.open(); inner.write('<body contenteditable aria-label="Mail" style="height: 140px">'); inner.close() })(box.contentDocument)`)
		h.click(t, "#box")
		until(t, "a key to be recorded", func() bool {
			h.eval(t, `box.contentDocument.body.textContent = ""`)
			h.write(t, "a")
			return r.inWorker(t, `chrome.storage.session.get("recording").then(({recording}) => recording.steps.length > 0)`) == true
		})
		h.expect(t, "fill Mail a")
	})
}
