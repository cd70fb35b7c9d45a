package e2e

import (
	"net/http"
	"testing"

	"errand/agent/browser"
)

func press(key string, words ...string) move { return use("press_key", object{"key": key}, words...) }

func remember(name string) move { return move{Tool: "read_page", Remember: name} }

const escapes = `onkeydown="hints.hidden ||= event.key == 'Escape'"`

// suggesting is a form in which typing opens a list over the next control. The field's attributes say what closes it.
func suggesting(attributes string) string {
	return `<form onsubmit="hit('sent'); return false"><input id="tags" aria-label="Tags" oninput="hints.hidden = false" ` + attributes + `>
		<div id="hints" hidden style="position:absolute;width:200px;height:90px;background:#eee" onclick="hit('chosen')">homework</div>
		<p><input type="checkbox" aria-label="Private" onclick="hit(tags.value)"></p></form>`
}

func testPointing(t *testing.T, r *rig) {
	r.site.page("framed-button", `<p style="height:900px"></p><button onclick="hit('framed')">Framed</button>`)
	r.site.HandleFunc("/guarded", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("WWW-Authenticate", `Basic realm="Staff"`)
		http.Error(w, "Sign in", http.StatusUnauthorized)
	})
	r.playPages(t, []pageCase{
		{Page: "fixed bars", Body: `<div style="position:fixed;inset:0 0 35% 0;background:#ccc">Tall bar</div>
			<p style="height:3000px"></p><button onclick="hit(event.isTrusted)">Under</button><p style="height:3000px"></p>`,
			Steps: []move{click("Under")}, Hits: says("true")},
		{Page: "between bars", Body: `<div style="position:fixed;inset:0 0 40% 0">Head</div><div style="position:fixed;inset:90% 0 0">Foot</div>
			<p style="height:3000px"></p><button onclick="hit('between')">Between</button><p style="height:3000px"></p>`,
			Steps: []move{click("Between")}, Hits: says("between")},
		{Page: "gestures", Body: `<p ondblclick="hit('opened')">Folder</p><p oncontextmenu="hit('menu'); return false">Note</p>
			<p onauxclick="hit('button ' + event.button)">Tab</p><p>Prose</p>
			<button onclick="textContent == 'Arm' ? textContent = 'Fire' : hit('fired')">Arm</button><a href="/framed-button">Beside</a>`,
			Steps: []move{
				use("click_element", object{"text": "Folder", "count": 2}, "Double-clicked"),
				use("click_element", object{"text": "Note", "button": "right"}, "Right-clicked").without("browser"),
				use("click_element", object{"text": "Tab", "button": "middle", "force": true}, `no such argument: "force"`),
				use("click_element", object{"text": "Prose", "button": "right"}, "left it to the browser"),
				use("click_element", object{"text": "Arm", "count": 2}, "only once").failing(browser.FaultOther),
				use("click_element", object{"text": "Folder", "count": 3}, "must be 1").failing(browser.FaultArguments),
				use("click_element", object{"text": "Beside", "button": "middle"}, "A new tab opened", "Framed"), use("close_tab", nil),
			}, Hits: says("opened", "menu", "button 1")},
		{Page: "soon ready", Body: `<style>@keyframes slide{from{margin-left:600px}}</style>
			<button onclick="setTimeout(() => { b.disabled = false; b.style.animation = 'slide 1s linear' }, 700)">Arm</button>
			<button id="b" disabled onclick="hit(b.getAnimations().length)">Fire</button><button disabled>Never</button>`,
			Steps: []move{click("Arm"), click("Fire"), click("Never", "is disabled").failing(browser.FaultNotReady)}, Hits: says("0")},
		{Page: "cover on approach", Body: `<button onpointerover="c.hidden = false" onclick="hit('button')">Shy</button>
			<div id="c" hidden style="position:fixed;inset:0" onclick="hit('cover')">Subscribe now <button>Not now</button></div>`,
			Steps: []move{click("Shy", `covered by a layer "Subscribe now Not now"`, `[] button "Not now"`).failing(browser.FaultNotReady).without("Clicked")}},
		{Page: "covered frame", Body: `<p style="height:1500px"></p><iframe src="{{OTHER}}/framed-button"></iframe><button onclick="c.hidden = false">Cover</button>
			<div id="c" hidden role="dialog" aria-label="Offer" style="position:fixed;inset:0">Offer</div>`,
			Steps: []move{click("Framed"), click("Cover"), click("Framed", `dialog "Offer"`).failing(browser.FaultNotReady)}, Hits: says("framed")},
		{Page: "suggestions", Body: suggesting(`onblur="hints.hidden = true"`),
			Steps: []move{fill("Tags", "home", "homework"), fill("Private", "true")}, Hits: says("home")},
		{Page: "suggestions that wait for Escape", Body: suggesting(`type="search" ` + escapes),
			Steps: []move{fill("Tags", "home", "homework"), click("Private")}, Hits: says("home")},
		{Page: "suggestions in a dialog", Body: `<div role="dialog" onkeydown="event.key == 'Escape' && hit('closed')">` + suggesting(escapes) + `</div>`,
			Steps: []move{fill("Tags", "home", "homework"), click("Private", `covered by a layer "homework"`).failing(browser.FaultNotReady)}},
		{Page: "suggestions that choose", Body: suggesting(`onblur="hints.hidden = true; value = 'homework'"`),
			Steps: []move{fill("Tags", "home", "homework"), click("Private", `it now holds "homework"`).failing(browser.FaultFill)}},
		{Page: "redrawn", Body: `<div id="box"><button onclick="hit('save')">Save draft</button></div><button onclick="box.innerHTML += ''">Redraw</button>`,
			Steps: []move{remember("Save draft"), click("Redraw"), click("Save draft")}, Hits: says("save")},
		{Page: "rows move", Body: `<ul><li><span id="a">Bill 1</span> <button onclick="hit('first')">Delete</button>
			<li><span id="b">Bill 2</span> <button onclick="hit('second')">Delete</button></ul>
			<button onclick="a.textContent = 'Bill 2'; b.textContent = 'Bill 1'">Sort</button>
			<ul><li><span id="n">1</span> <button onclick="n.textContent++">More</button></ul>`,
			Steps: []move{
				remember("Delete"), remember("More"), click("More", "2 ["), click("More", "3 ["),
				click("Sort"), click("Delete", "stale").failing(browser.FaultNotFound),
			}},
		{Page: "accordion", Body: `<div id="h">Delivery</div><p id="p" hidden>Three days</p><button>Dead</button><script>h.onclick = () => p.hidden = !p.hidden</script>`,
			Steps: []move{click("Delivery", "Now shown:\nThree days"), click("Delivery", "Gone: Three days"), click("Dead", "Nothing changed")}},
		{Page: "fading in", Body: `<button onclick="p.style.opacity = 1">Show</button><p id="p" style="opacity:0;transition:opacity .2s .2s">Faded in</p>`,
			Steps: []move{click("Show", "Faded in")}},
		{Page: "requests", Body: `<button onclick="fetch('/slow?ms=400').then(() => fetch('/slow?ms=300')).then((r) => r.text()).then((t) => p.textContent = 'Came ' + t)">Load</button><p id="p"></p>`,
			Steps: []move{click("Load", "Came late")}},
		{Page: "never quiet", Body: `<button onclick="fetch('/slow?ms=300&own=1').then(() => p.textContent = 'Came')">Load</button><p id="p"></p>
			<script>setInterval(() => fetch("/slow?ms=600&t=" + Date.now()), 200)</script>`,
			Steps: []move{click("Load", "Came").without("still loading")}},
		{Page: "printing", Body: `<button onclick="print(); hit('after')">Print</button>`,
			Steps: []move{click("Print", "nothing was printed"), reads().without("printed")}, Hits: says("after")},
		{Page: "basic authentication", Body: `<button onclick="fetch('/guarded')">Load</button>`,
			Steps: []move{
				click("Load", "only the user can fill in").without("still loading"),
				click("Load", "Not done", "only the user").failing(browser.FaultNotReady),
				use("navigate", object{"url": r.site.URL + "/guarded"}, "only the user").failing(browser.FaultNavigation),
			}},
		{Page: "late change", Body: `<input aria-label="Query" oninput="clearTimeout(window.t); t = setTimeout(() => { p.textContent = 'Found ' + value }, 5000)"><p id="p"></p>`,
			Steps: []move{
				fill("Query", "tea").without("Found"),
				use("wait", object{"text": "found TEA"}, "Now shown:\nFound tea"),
				use("wait", object{"text": "coffee", "seconds": 0.2}, "did not appear").failing(browser.FaultNotFound),
			}},
		{Page: "targets", Body: `<button id="a" onclick="hit('a')">Édit</button><p>Edit</p><button>Same</button><button>Same</button>
			<div id="host"></div><script>host.attachShadow({mode: "closed"}).innerHTML = "<button class='in' onclick='hit(` + "`in`" + `)'>Inner</button>"</script>`,
			Steps: []move{
				use("click_element", object{"text": "edit"}), use("click_element", object{"selector": ".in"}),
				use("click_element", object{"text": "Same"}, "2 elements match", `[] button "Same"`).failing(browser.FaultNotFound),
				use("click_element", object{"selector": "a[["}, "not a valid CSS selector").failing(browser.FaultArguments),
				use("click_element", object{"ref": 99999}, "no ref 99999").failing(browser.FaultNotFound),
			}, Hits: says("a", "in")},
		{Page: "hover menu", Body: `<style>li ul{display:none} li:hover ul{display:block}</style><ul><li>Products<ul><li><a href="#" onclick="hit('tea')">Tea</a></ul></ul>`,
			Steps: []move{use("hover", object{"text": "Products"}, `[] link "Tea"`), click("Tea")}, Hits: says("tea")},
		{Page: "dragging", Body: `<div draggable="true" ondragstart="event.dataTransfer.setData('text', 'card')">Card</div>
			<div style="height:80px" ondragover="return false" ondrop="hit(event.dataTransfer.getData('text')); return false">Done</div>
			<div onmousedown="held = true">Knob</div><div style="height:80px" onmouseup="hit('held ' + held)">Slot</div>`,
			Steps: []move{use("drag", object{"text": "Card", "to_text": "Done"}), use("drag", object{"text": "Knob", "to_text": "Slot"})},
			Hits:  says("card", "held true")},
		{Page: "keys", Body: `<form onsubmit="hit(a.value); return false"><input id="a" aria-label="First" value="abc"><input aria-label="Second"><button>Go</button></form>
			<script>onkeydown = (e) => { if (e.key === "Escape") hit("escape " + e.isTrusted) }</script>`,
			Steps: []move{
				press("ctrl+A").on("First"), press("x", `= "x"`), press("Enter"), press("Tab", `The focus is on [] textbox "Second"`), press("esc"),
				press("Hello", "is not a key").failing(browser.FaultArguments),
			}, Hits: says("x", "escape true")},
		{Page: "panes", Body: `<div id="terms" style="height:100px;width:300px;overflow:auto" onscroll="ok.disabled = scrollTop + 101 < scrollHeight">` + repeated(40, "<p>Clause #.</p>") +
			`</div><button id="ok" disabled>Agree</button><div style="width:3000px">Wide</div>`,
			Steps: []move{
				reads(`[] pane "terms" scrollable`),
				use("scroll_page", object{"direction": "down"}, "Scrolled down").on("terms"),
				use("scroll_page", object{"direction": "bottom"}, "[] button \"Agree\"\n", "(Above the screen:)").on("terms"),
				use("scroll_page", object{"direction": "right"}, "Scrolled right"),
				use("scroll_page", object{"direction": "left"}, "Scrolled left, to 0%"),
			}},
		{Page: "endless list", Body: `<p style="height:2000px">Start</p><script>onscroll = () => { onscroll = null;
			fetch("/slow?ms=200").then(() => document.body.append("More items")) }</script>`,
			Steps: []move{use("scroll_page", nil, "More items")}},
		{Page: "drawn in frames", Body: `<body><script>requestAnimationFrame(() => document.body.innerHTML =
			'<button onclick="requestAnimationFrame(() => document.body.append(\'Drawn\'))">Draw</button>')</script>`,
			Steps: []move{click("Draw", "Drawn")}},
	})
}
