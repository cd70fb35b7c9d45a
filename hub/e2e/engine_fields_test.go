package e2e

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"errand/agent/browser"
)

const reportChanges = `<script>onchange = (e) => hit(e.target.value + " " + e.isTrusted)</script>`

func testFields(t *testing.T, r *rig) {
	r.site.page("framed-fields", `<select aria-label="Size"><option>S<option>L</select>`+reportChanges)
	r.playPages(t, []pageCase{
		{Page: "native fields", Body: `<html lang="fr"><input type="date" aria-label="Day" max="2030-01-01"><input type="time" aria-label="Hour"><input type="month" aria-label="Month">
			<input type="datetime-local" aria-label="Start"><input type="range" aria-label="Level" max="10" step="2"><input type="color" aria-label="Tint">` + reportChanges,
			Steps: []move{
				fill("Day", "March 4th, 2027"), fill("Day", "24/12/2027"), fill("Day", "1 août 2027"), fill("Day", "5.6.2027"),
				fill("Day", "2027-02-30", "Write it like").failing(browser.FaultFill), fill("Day", "2031-01-01", "refuses").failing(browser.FaultFill),
				fill("Hour", "3:30 pm"), fill("Month", "May 2027"), fill("Start", "2027-03-04 9am"),
				fill("Level", "10"), fill("Level", "3", "nearest").failing(browser.FaultFill), fill("Tint", "red"),
			}, Hits: says("2027-03-04 true", "2027-12-24 true", "2027-08-01 true", "2027-06-05 true", "15:30 true", "2027-05 true",
				"2027-03-04T09:00 true", "10 true", "#ff0000 false")},
		{Page: "native selects", Body: `<select aria-label="Land"><option>Peru<option>Poland<option value="pt">Portugal<option disabled>Spain<option>Österreich</select>
			<select multiple aria-label="Sides"><option>Rice<option>Beans<option>Corn</select><iframe src="{{OTHER}}/framed-fields"></iframe>` + reportChanges,
			Steps: []move{
				choose("Land", "portugal", `= "Portugal"`), fill("Land", "Peru"), choose("Land", "osterreich"),
				choose("Land", "Mars", `"Peru", "Poland"`).failing(browser.FaultFill), choose("Land", "Po", "Several").failing(browser.FaultFill),
				choose("Land", "Spain", "disabled").failing(browser.FaultFill), click("Land", "select_option", `"Poland"`),
				choose("Sides", "Rice, Corn", `= "Rice, Corn"`), choose("Size", "L"),
			}, Hits: says("pt true", "Peru true", "Österreich true", "Rice false", "L true")},
		{Page: "radio groups", Body: `<p onchange="hit(event.target.id)"><label><input type="radio" name="am" id="am-tea">Tea</label>
			<label><input type="radio" name="am" id="am-milk">Milk</label> <label><input type="radio" name="pm" id="pm-wine">Wine</label>
			<label><input type="radio" name="pm" id="pm-milk">Milk</label></p>`,
			Steps: []move{fill("Wine", "Milk", "Filled")}, Hits: says("pm-milk")},
		{Page: "whole form", Body: `<form onsubmit="hit(new URLSearchParams(new FormData(this))); return false"><label><input type="checkbox" name="a" checked> Old</label>
			<label><input type="checkbox" name="b" style="opacity:0;position:absolute"><span>New</span></label><label><input type="radio" name="c" value="1">One</label>
			<label><input type="radio" name="c" value="2">Two</label><textarea name="d" aria-label="Note">x</textarea><input name="e" type="number" aria-label="Count" value="7"></form>`,
			Steps: []move{
				use("fill_form", object{"submit": true, "fields": []object{
					{"text": "Old", "value": "false"}, {"text": "New", "value": "true"}, {"text": "New", "value": "yes"}, {"text": "One", "value": "Two"},
					{"text": "Note", "value": "a\nb"}, {"text": "Count", "value": "12"},
				}}, "Filled 6 of 6"),
				fill("Count", "", `[] textbox "Count"`).without("12"), fill("Old", "maybe", "true or false").failing(browser.FaultArguments),
			}, Hits: says("b=on&c=2&d=a%0Ab&e=12")},
		{Page: "masks", Body: `<input aria-label="Phone" oninput="value = value.replace(/\D/g, '').replace(/(\d{3})(\d{3})(\d+)/, '($1) $2-$3')">
			<input aria-label="Keyed" onbeforeinput="return false" onkeydown="if (key = /^\d$/.exec(event.key)) value += key; if (event.key === 'Backspace') value = ''">
			<input aria-label="Short" maxlength="8"><input aria-label="Stubborn" oninput="value = 'mine'"><input aria-label="Picked" readonly>`,
			Steps: []move{
				fill("Phone", "5551234567", `wrote it as "(555) 123-4567"`), fill("Keyed", "2468", `= "2468"`),
				fill("Short", "far too long", `it holds "far too"`).failing(browser.FaultFill),
				fill("Stubborn", "yours", `it holds "mine"`).failing(browser.FaultFill).without("Filled"),
				fill("Picked", "x", "read-only").failing(browser.FaultFill),
			}},
		{Page: "moments rewritten at every key", Body: `<input aria-label="Launch" onkeyup="if (value) value = value.length === 16 ? value + ':00' : '0002-01-01 00:00:00'">
			<input aria-label="Opens" onkeyup="value = value.replace(/^(\d+):(\d+).*/, (_, h, m) => h.padStart(2, 0) + ':' + m + ':00')">
			<input aria-label="Ends" onblur="value = value.slice(0, 10) + ' 00:00'">`,
			Steps: []move{
				fill("Launch", "2027-03-05 15:30", `wrote it as "2027-03-05 15:30:00"`), fill("Opens", "3:30 pm", `wrote it as "15:30:00"`),
				fill("Ends", "2027-03-05 15:30", `it holds "2027-03-05 00:00"`).failing(browser.FaultFill),
			}},
		{Page: "search of a hidden select", Body: `<div><div style="border:1px solid"><p><span id="c"></span><input id="q" aria-label="Tags"></p></div><select id="s" multiple hidden>
			<option>art<option>science<option>poetry</select></div><div id="l" style="position:absolute"></div>
			<script>q.onclick = q.oninput = () => l.innerHTML = [...s.options].filter((o) => !o.selected && o.text.includes(q.value)).map((o) => "<p>" + o.text).join("");
			l.onclick = (e) => { const name = e.target.textContent; [...s.options].find((o) => o.text === name).selected = true;
				c.innerHTML += "<b>" + name + "</b> "; q.value = l.innerHTML = ""; hit(name) }</script>`,
			Steps: []move{fill("Tags", "science, poetry", `Chose "science, poetry"`), fill("Tags", "war", "no option").failing(browser.FaultFill)},
			Hits:  says("science", "poetry")},
		{Page: "wordless parts of selects", Body: `<style>a{display:block;width:9em;height:1em}</style><label for="s">Status</label>
			<div><a href="#" class="pick-face"></a></div><select id="s" hidden></select><ul><li>art <a href="#" class="pick-search-choice-close"></a></ul>`,
			Steps: []move{reads(`link "Status"`, `link "remove"`)}},
		{Page: "split fields", Body: `<div>` + repeated(4, `<input maxlength="1" size="1" aria-label="Digit #">`) + `</div>
			<div><input maxlength="3" aria-label="Area"><input maxlength="3"><input maxlength="4"></div>
			<div>` + repeated(3, `<input aria-label="Hop #" oninput="value = value.slice(0, 1); value && nextSibling?.focus()">`) + `</div>
			<button onclick="hit([...document.querySelectorAll('input')].map((i) => i.value))">Keep</button>`,
			Steps: []move{fill("Digit 1", "4821"), fill("Area", "(555) 123-4567"), fill("Hop 1", "xyz"), click("Keep")},
			Hits:  says("4,8,2,1,555,123,4567,x,y,z")},
		{Page: "editors", Body: `<div id="e" contenteditable aria-label="Body"><p>Old <b>text</b></p><p>More</p></div><button onclick="hit(e.innerText.trim())">Keep</button>
			<iframe srcdoc="<body contenteditable aria-label=Framed>Old"></iframe>`,
			Steps: []move{fill("Body", "New text"), click("Keep"), fill("Framed", "Inside", `= "Inside"`)}, Hits: says("New text")},
		{Page: "own slider", Body: `<div role="slider" aria-label="Heat" tabindex="0" aria-valuenow="5" aria-valuemax="9" style="height:20px"
			onkeydown="this.ariaValueNow = Math.min(9, +this.ariaValueNow + ({ArrowRight: 1, ArrowLeft: -1}[event.key] ?? 0))"></div>`,
			Steps: []move{fill("Heat", "2", `= "2"`), fill("Heat", "12", "stopped at 9").failing(browser.FaultFill)}},
		{Page: "bare slider", Body: `<div id="price" class="slider"><span class="slider-handle" tabindex="0" style="padding:9px"
			onkeydown="n.textContent = +n.textContent + (event.key === 'ArrowRight' ? 5 : -5)"></span></div><p id="n">20</p>`,
			Steps: []move{reads(`[] slider "price" = "20"`), fill("price", "35", `= "35"`)}},
		{Page: "calendar", Body: `<input id="f" readonly aria-label="Departure" onclick="show(0)"><div id="c"></div><script>const at = new Date(2027, 0, 1);
			function show(by) { at.setMonth(at.getMonth() + by); c.innerHTML = '<b class="prev" onclick="show(-1)">‹</b><b onclick="show(12)">»</b><b onclick="show(1)">›</b>' +
				at.toLocaleDateString("en", {month: "long", year: "numeric"}) + "<p><i>30</i> <i>31</i> " + Array.from({length: 30}, (_, i) => "<i>" + (i + 1) + "</i>").join(" ") + " <i>1</i>" }
			c.onclick = (e) => { if (e.target.localName === "i") { hit(f.value = [at.getFullYear(), at.getMonth() + 1, e.target.textContent].join("/")); c.innerHTML = "" } }</script>`,
			Steps: []move{fill("Departure", "30 April 2027", `= "2027/4/30"`), fill("Departure", "2026-11-01")}, Hits: says("2027/4/30", "2026/11/1")},
		{Page: "own selects", Body: `<input id="c" role="combobox" aria-label="City" aria-controls="l"><ul id="l" role="listbox"></ul>
			<div id="d" onclick="m.hidden = false">Colour</div><div id="m" hidden onclick="d.textContent = event.target.textContent; hidden = true; hit(d.textContent)"><p>Red</p><p>Blue</p></div><p>Blue</p>
			<div role="combobox" aria-label="Broken" onclick="b.hidden = false">None</div><div id="b" hidden><p role="option">Dud</p></div>
			<div id="v" role="listbox" aria-label="Long" style="height:100px;overflow:auto;position:relative"></div>
			<script>c.onkeyup = () => setTimeout(() => l.innerHTML = ["Lyon", "Lyons"].map((n) => "<li role=option>" + n).join(""), 300);
			l.onclick = (e) => { c.value = e.target.textContent; l.innerHTML = ""; hit(c.value) };
			const draw = () => { const at = Math.floor(v.scrollTop / 20); v.innerHTML = "<div style='height:1200px'></div>" + [0, 1, 2, 3, 4, 5].filter((i) => at + i < 60).map((i) =>
				"<div role=option style='position:absolute;height:20px;top:" + (at + i) * 20 + "px'>Item " + (at + i) + "</div>").join("") };
			draw(); v.onscroll = draw; v.onclick = (e) => { e.target.ariaSelected = "true"; hit(e.target.textContent) }</script>`,
			Steps: []move{
				choose("City", "Lyon", `= "Lyon"`), choose("Colour", "Blue"), choose("Long", "Item 42"),
				choose("Broken", "Dud", "does not show it as chosen").failing(browser.FaultFill),
			}, Hits: says("Lyon", "Blue", "Item 42")},
		{Page: "selects that keep their value", Body: `<div role="combobox" aria-label="Fruit" tabindex="0" style="border:1px solid"
			onclick="l.hidden = false" onkeydown="l.hidden = true">Cherry plum</div>
			<div id="l" role="listbox" hidden onmouseover="event.target.ariaSelected = true" onclick="hidden = true"><p role="option">Cherry<p role="option">Cherry plum</div>
			<div id="s" role="combobox" aria-label="Size" tabindex="0" onclick="m.hidden = false" onkeydown="m.hidden = true">None</div>
			<div id="m" role="listbox" hidden onclick="s.textContent = event.target.textContent; hidden = true"><p role="option">Small<p role="option">Large</div>`,
			Steps: []move{
				choose("Fruit", "Cherry", `It shows "Cherry plum"`).failing(browser.FaultFill).without("Chose"),
				choose("Size", "Small, Large", `It shows "Large"`).failing(browser.FaultFill),
			}},
		{Page: "finished values", Body: `<form onsubmit="hit('sent'); return false">
			<div style="display:flex;flex-wrap:wrap;border:1px solid"><input aria-label="Query" style="border:0"></div><button>Send</button></form>
			<div><span id="t"></span><input aria-label="Labels" onkeydown="if (event.key === ',') {
				t.appendChild(document.createElement('b')).append(value + ' '); hit(value.trim()); value = ''; return false }"></div>
			<input aria-label="Seats" inputmode="numeric" onblur="value = Math.min(value, 9)"><input aria-label="Born" placeholder="dd/mm/yyyy">
			<div role="spinbutton" aria-label="Size" tabindex="0" aria-valuenow="0" aria-valuetext="Small"
				onkeydown="this.ariaValueText = {ArrowUp: 'Large', ArrowDown: 'Small'}[event.key]">Size</div>`,
			Steps: []move{
				fill("Query", "red, blue", `= "red, blue"`), fill("Labels", "red, blue", "made tags"),
				fill("Seats", "12", `it holds "9"`).failing(browser.FaultFill), fill("Born", "2027-03-04", `= "04/03/2027"`),
				fill("Size", "Huge", `"Small", "Large"`).failing(browser.FaultFill), reads(`= "Small"`),
			}, Hits: says("red", "blue")},
	})
}

// frameworkScript serves the real React and Vue from the extension's packages. React's are CommonJS files.
func frameworkScript(t *testing.T) string {
	t.Helper()
	read := func(path string) []byte {
		source, err := os.ReadFile(filepath.Join("../../extension/node_modules", path))
		require.NoError(t, err, "run npm ci in extension/")
		return source
	}
	var script strings.Builder
	fmt.Fprintf(&script, "%s;\nconst modules = {}, require = (name) => modules[name];\n", read("vue/dist/vue.global.prod.js"))
	for _, module := range [][2]string{
		{"react", "react/cjs/react"}, {"scheduler", "scheduler/cjs/scheduler"},
		{"react-dom", "react-dom/cjs/react-dom"}, {"react-dom/client", "react-dom/cjs/react-dom-client"},
	} {
		fmt.Fprintf(&script, "((exports) => {%s\n})(modules[%q] = {});\n", read(module[1]+".production.js"), module[0])
	}
	return script.String()
}

// Both pages hold the same controlled form, and report their framework's state, not the fields'.
func testFrameworks(t *testing.T, r *rig) {
	script := frameworkScript(t)
	r.site.HandleFunc("/frameworks.js", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, script) })
	steps := []move{
		fill("Name", "Zoë"), fill("Code", "ab-12", `wrote it as "AB12"`), choose("Size", "Large"), fill("Day", "4 March 2027"),
		fill("Gift", "true"), fill("Level", "8"), choose("Fruit", "Pear", `= "Pear"`),
		fill("Frozen", "thaw", `it holds "ice"`).failing(browser.FaultFill), click("Keep"),
	}
	hits := says("Zoë,AB12,l,2027-03-04,true,8,Pear")
	r.playPages(t, []pageCase{{Page: "react", Steps: steps, Hits: hits}, {Page: "vue", Steps: steps, Hits: hits}})
}
