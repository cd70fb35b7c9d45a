package e2e

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"errand/agent/browser"
	"errand/agent/tasks"
	"errand/agent/workflow"
)

// renamedControls has those that Errand 0.1.0 named otherwise: "Projects", "notranslate editor content", "☆" and so on.
const renamedControls = `<style>.icons{font-family:"Material Icons"}</style>
	<div role="combobox" tabindex="0" onclick="hit('projects')"><strong>Projects</strong></div><div>Projects</div>
	<div role="combobox" tabindex="0" onclick="hit('assignees')"><strong>Assignees</strong></div>
	<section aria-labelledby="h"><h2 id="h">Body</h2><div><div><div><div><div class="notranslate editor-content" role="textbox"
		contenteditable style="min-height:30px" oninput="hit(this.textContent)"></div></div></div></div></div></section>
	<button onclick="hit('balance')"><i class="icons">account_balance_wallet</i> Balance</button>
	<button onclick="hit('star'); note.innerHTML = 'Kept for later <a href=#>×</a>'">☆</button><p id="note"></p>`

func testNames(t *testing.T, r *rig) {
	r.playPages(t, []pageCase{
		{Page: "better names", Body: renamedControls + `<label for="t">Tags</label><div><input id="t" hidden>
			<ul><li>pumps <a href="#">×</a></li><li><input></li></ul></div><input title="[F]" placeholder="Search [ctrl-option-f]">
			<div><select><option value="">-- Country --<option>Peru</select></div><style>.send::before{content:"Post it"}</style><button class="send"></button>
			<p><input type="checkbox"> Remember me <input class="wide plain"></p><p>State: <i class="icons">check_circle</i></p>`,
			Steps: []move{reads("[] combobox \"Projects\"\n", "[] combobox \"Assignees\"\n", `textbox "Body"`, `button "Balance"`, `button "star"`,
				`textbox "Tags"`, `link "remove"`, `textbox "Search"`, `select "Country"`, `button "Post it"`, `textbox ""`, "State: (check circle)")}},
		{Page: "no classes", Body: `<h2>Notes (3)</h2><div class="ScrollArea-viewport" style="height:40px;overflow:auto"><p style="height:200px">Long</p></div>
			<button class="Stepper-control pull-left" data-direction="up"></button><button class="picker-nav-action" data-action="prev"></button>
			<button class="search-box__clear"></button><button class="Kit-control fancy"><svg class="Kit-drawing"></svg></button>
			<textarea aria-label="Script, Cursor at row 1" oninput="this.ariaLabel = 'Script, Cursor at row 2'"></textarea>
			<p><select><option>2026<option>2027</select><select id="x1y"></select><select><option>9<option>10</select><select><option>00<option>30</select></p>
			<script>for (let month = 0; month < 12; month++) x1y.add(new Option(new Date(2027, month).toLocaleString("en", {month: "short"})))</script>`,
			Steps: []move{reads(`pane "Notes"`, `button "up"`, `button "previous"`, `button "clear"`, `button ""`,
				`select "Year"`, `select "Month"`, `select "Hour"`, `select "Minute"`), fill("Script", "x", `textbox "Script" = "x"`).without("Cursor")}},
		{Page: "switches", Body: `<style>.switch{width:30px;height:15px;cursor:pointer} label input{opacity:0}</style>
			<div><span>Allow copies</span><label class="switch"><input type="checkbox"></label></div>
			<div><span>Allow prints</span><label class="switch"><input type="checkbox"></label></div>
			<div><div><div>Show a badge on the icon of the app</div><div>It counts the messages that you have not read yet.</div></div>
				<div><div class="switch" id="pref-7"></div></div></div><button class="item-pin">▶</button>`,
			Steps: []move{reads(`checkbox "Allow copies"`, `checkbox "Allow prints"`, `clickable "Show a badge on the icon of the app"`, `button "▶ pin"`)}},
		{Page: "a row that leaves the work to its anchor", Body: `<input placeholder="Search orders" oninput="setTimeout(() => note.append('One found'), 150)">
			<table width="100%"><tr style="cursor:pointer"><td width="60"><a>A-17</a><td>Kettle</table><p id="note"></p>
			<script>document.onclick = ({target}) => target.matches("a") && hit("opened")</script>`,
			Steps: []move{fill("Search orders", "Kettle", "One found"), click("A-17")}, Hits: says("opened")},
		{Page: "a field that is drawn anew at each input", Body: `<div id="bar"></div><script>
			const draw = (title) => bar.innerHTML = "<input aria-label=Title value='" + title + "'>";
			bar.oninput = ({target}) => draw(target.value); draw("Old")</script>`,
			Steps: []move{fill("Title", "New plan", `textbox "Title" = "New plan"`)}},
		{Page: "names in use", Body: `<input placeholder="Add a guest" oninput="this.placeholder = ''; this.before('Ada')">
			<label>Word <input type="password"><button onclick="this.textContent = 'Conceal'">Reveal</button></label>`,
			Steps: []move{fill("Add a guest", "Bo", `textbox "Add a guest" = "Bo"`), click("Reveal").without("textbox")}},
		{Page: "on hover", Body: `<style>li .a{display:none} li:hover .a{display:inline} li .b{visibility:hidden} li:hover > .b{visibility:visible}
			li .c{opacity:0;pointer-events:none} li:hover .c{opacity:1;pointer-events:auto} .d{display:none} p:focus-within .d{display:inline}</style>
			<ul><li>Ada <span class="a">canary <button onclick="hit('edit')">Edit</button></span></li>
			<li>Bo <button class="b" onclick="hit('pin')"><b>Pin</b></button> <button hidden>canary</button></li>
			<li>Cy <a href="#" class="c" onclick="hit('copy')">Copy</a> <button style="visibility:hidden">canary</button></li></ul>
			<p><input aria-label="Reply"><button class="d" onclick="hit('send')">Send</button></p>`,
			Steps: []move{reads(`button "Edit"`, `button "Pin"`, `link "Copy"`, `button "Send"`).without("canary"),
				click("Edit"), click("Pin"), click("Copy"), click("Send")},
			Hits: says("edit", "pin", "copy", "send")},
		{Page: "slotted", Body: `<size-group><size-choice role="radio" tabindex="0">Small</size-choice> <size-choice role="radio">Large</size-choice></size-group>
			<script>const root = document.querySelector("size-group").attachShadow({mode: "open"});
			root.innerHTML = "<fieldset><legend>Size</legend><slot></slot></fieldset>";
			root.querySelector("slot").addEventListener("click", ({target}) => hit(target.textContent))</script>`,
			Steps: []move{reads(`radio "Small"`, `radio "Large"`).without("clickable"), click("Large")}, Hits: says("Large")},
		{Page: "revealed", Body: `<p><input id="a" aria-label="First" type="password"><button onclick="a.value = 'canary-1'; a.type = 'text'">Generate</button></p>
			<p><input id="b" aria-label="Second" type="password" value="canary-2"><button onclick="b.outerHTML = '<input value=' + b.value + '>'">Swap</button></p>
			<p><input id="c" aria-label="Third" type="password" value="canary-3"><button onclick="this.after(c.value)">Write</button></p>`,
			Steps: []move{click("Generate", "(hidden)").without("canary"), click("Swap").without("canary"), click("Write").without("canary"),
				reads().without("canary")}},
	})
}

// mailList draws all its rows anew at every click.
const mailList = `<h1>Inbox</h1><table id="list"></table><button onclick="mails.reverse(); draw()">Sort</button>
	<button onclick="mails = [['Ada', 'Dinner'], ['Bo', 'Bill']]; draw()">Older</button><button onclick="draw()">Fetch</button>
	<script>let mails = [["Ada", "Lunch"], ["Bo", "Tax"], ["Cy", "Same"], ["Cy", "Same"]]; const ticked = {};
	const draw = () => list.innerHTML = mails.map(([from, about]) => "<tr><td><input type=checkbox aria-label='Tick " + about + "'" +
		(ticked[about] ? " checked>" : ">") + "<td>" + from + "<td>" + about + "<td><button>Open</button>").join("");
	list.addEventListener("change", ({target}) => { ticked[target.ariaLabel.slice(5)] = target.checked; draw() });
	document.addEventListener("click", ({target}) => target.textContent == "Open" && hit(target.closest("tr").cells[2].textContent));
	draw()</script>`

func testRedrawing(t *testing.T, r *rig) {
	const detail = `<div id="pane"></div><button onclick="show('Bo')">Next one</button><button onclick="show('Ada')">Again</button>
		<script>const show = (who) => pane.innerHTML = "<p>" + who + "</p><ul><li><a href=#>Archive</a><li><a href=#>Print</a></ul>";
		show("Ada")</script>`
	r.playPages(t, []pageCase{
		{Page: "redrawn list", Body: mailList, Steps: []move{
			{Tool: "find_in_page", Args: object{"query": "Lunch"}, Remember: "Open"},
			click("Tick Tax", `checkbox "Tick Tax" checked`).without("Lunch"),
			click("Sort", "Tax", "Lunch"), click("Open"), click("Older"), click("Open").failing(browser.FaultNotFound),
		}, Hits: says("Lunch")},
		{Page: "rows that are alike", Body: mailList,
			Steps: []move{remember("Tick Same"), click("Fetch").without("Tax"), click("Tick Same").failing(browser.FaultNotFound)}},
		{Page: "rows that name their buttons", Body: `<table id="rows"></table><button onclick="draw('Cellar', 'Attic')">Turn</button>
			<button onclick="draw('Cellar')">Fewer</button><script>let state = "idle";
			const draw = (...rooms) => rows.innerHTML = rooms.map((room) => "<tr><td>" + room + "<td>" + state + "<td><button>Wake " + room + "</button>").join("");
			rows.addEventListener("click", ({target}) => hit(target.textContent)); draw("Attic", "Cellar"); state = "busy"</script>`,
			Steps: []move{remember("Wake Cellar"), click("Turn", "busy"), click("Wake Cellar"), click("Fewer"), click("Wake Cellar")},
			Hits:  says("Wake Cellar", "Wake Cellar")},
		{Page: "another record", Body: detail, Steps: []move{
			remember("Archive"), click("Again", "Nothing changed"), click("Archive"), click("Next one"), click("Archive").failing(browser.FaultNotFound),
		}},
	})
}

func testTogglingIsStuck(t *testing.T, r *rig) {
	r.backend(t, func(prompt) any { return clicks("Tick Tax") })
	task := r.await(t, r.task(t, "Tidy the inbox", r.site.page("toggled", mailList)), tasks.Failed)
	assert.Equal(t, tasks.CodeStuck, task.Error.Code)
	assert.LessOrEqual(t, task.Usage.ModelCalls, 10)
}

func testPassingMessages(t *testing.T, r *rig) {
	r.site.HandleFunc("/a-while", func(http.ResponseWriter, *http.Request) { time.Sleep(500 * time.Millisecond) })
	const toasts = `<script>async function toast(text, more) {
			const box = document.body.appendChild(Object.assign(document.createElement("div"), {textContent: text}, more));
			await fetch("/a-while");
			box.remove();
			if (!more.role) hit("gone");
		}</script>
		<button onclick="toast('Not saved', {role: 'alert'}); toast('Saving…', {role: 'status'})">Save</button>`
	r.playPages(t, []pageCase{{Page: "during an action", Body: toasts, Steps: []move{
		click("Save", `Shown for a moment: "Not saved"`).without("Nothing changed", "Saving"),
		reads().without("Not saved"),
		click("Save", `Shown for a moment: "Not saved"`),
	}}})

	t.Run("between two readings", func(t *testing.T) {
		r.must(t, "open_tab", object{"url": r.site.page("left-alone", toasts)})
		defer r.tool(t, "close_tab", nil)
		r.play(t, reads("Save"))
		r.inspect(t, "/left-alone").eval(t, `void toast("Your seat was given away", {style: "position:fixed;bottom:0"})`)
		r.site.expectHits(t, "gone")
		r.play(t, reads(`Shown for a moment: "Your seat was given away"`), reads().without("Your seat"))
	})
}

// What a watch compares is what it was before controls got better names.
func testWatchedNames(t *testing.T, r *rig) {
	session := r.takeOver(t).session("watched")
	session.open(t, r.site.page("watched", renamedControls+`<input title="[F]" placeholder="Search">`))
	content := session.must(t, browser.Op{Whole: &browser.Whole{}}).Content
	assert.Subset(t, content.Lines, says(`combobox "Projects" = "Assignees"`, `textbox "notranslate editor content"`,
		`button "account_balance_wallet Balance"`, `button "☆"`, `textbox "[F]"`))
	assert.Equal(t, "[F]: –", content.Blocks[len(content.Blocks)-1].Text)
	session.must(t, browser.Op{End: &browser.End{Tabs: "close"}})
}

func testStoredNames(t *testing.T, r *rig) {
	page := r.site.page("renamed", renamedControls)
	on := func(do, role, name string) object {
		return object{"do": do, "site": "127.0.0.1", "target": object{"role": role, "name": name}}
	}
	typing := on("fill", "textbox", "notranslate editor content")
	typing["value"] = "Hi"
	typing["target"].(object)["section"] = "Body"
	starring := on("click", "button", "☆")
	starring["effect"] = object{"shows": says("Kept for later ×")}
	steps := []object{on("click", "combobox", "Projects"), typing, on("click", "button", "account_balance_wallet Balance"), starring}
	stored := object{"kind": "errand-workflow", "format": 1, "name": "Old names", "start_url": page, "params": []object{}, "steps": steps}
	old := call[workflow.Workflow](t, r, http.MethodPost, "/workflows/import", stored)
	assert.Zero(t, r.finishApproving(t, r.startReplay(t, old.ID, nil)).Usage.ModelCalls)
	r.site.expectHits(t, "assignees", "Hi", "balance", "star")

	taught, _ := r.teach(t, "Open the projects", page, clicks("Projects"))
	r.replayFree(t, taught.ID, nil)
	r.site.expectHits(t, "projects", "projects")
}
