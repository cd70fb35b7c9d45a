package e2e

import "testing"

// windowedRows draws the ten rows in view of 60, into the same ten elements. Rows 21 to 40 read the same.
const windowedRows = `<div id="pane" style="height:300px;overflow:auto"><div id="sheet" style="position:relative;height:1800px"></div></div>
	<script>for (let i = 0; i < 11; i++) sheet.innerHTML += '<div style="position:absolute;height:30px"><b></b> <button>Open</button></div>';
	(pane.onscroll = () => [...sheet.children].forEach((row, i) => {
		const n = Math.floor(pane.scrollTop / 30) + i + 1;
		row.hidden = n > 60;
		row.style.top = (n - 1) * 30 + "px";
		row.firstChild.textContent = n > 20 && n <= 40 ? "Same" : "Parcel " + n;
		row.lastChild.onclick = () => hit(n);
	}))()</script>`

const wheelRows = `<div id="pane" style="height:200px;width:200px;overflow:hidden"><div id="sheet" style="position:relative;height:800px"></div></div>
	<script>let at = 0;
	function draw() {
		sheet.style.transform = "translateY(" + -at + "px)";
		const shown = [1, 2, 3, 4, 5, 6].map((i) => Math.floor(at / 40) + i).filter((n) => n <= 20);
		sheet.innerHTML = shown.map((n) => '<div style="position:absolute;height:40px;top:' + (n - 1) * 40 + 'px">Stop ' + n + '</div>').join("");
	}
	pane.onwheel = (event) => { at = Math.max(0, Math.min(at + event.deltaY / 2, 600)); draw() }; draw()</script>`

func testTables(t *testing.T, r *rig) {
	r.playPages(t, []pageCase{
		{Page: "columns", Body: `<table><tr><th>Region<th>Shop<th>Price<th>Paid<th>Seen<th><i class="fa fa-sort">&#xF0DC;</i>
			<tr><td rowspan="2">North<td>Mill<td><s>9.99</s> 7.99<td><i class="fa fa-check">&#xF00C;</i><td><span title="2026-03-02 09:30">11 minutes ago</span>
			<tr><td colspan="2">closed<td><img alt="No" width="9" height="9"><td>never
			<tr onclick="hit('row')" style="cursor:pointer"><td>South<td><td>5</table>`,
			Steps: []move{reads("Paid | Seen\nNorth | Mill | 9.99 (struck out) 7.99 | check | 11 minutes ago (2026-03-02 09:30)\n",
				"North | closed | | No | never\n", `[] clickable "South" | | 5`).without("sort")}},
		{Page: "pinned apart", Body: `<div role="grid" style="display:flex">
			<div><div role="row" aria-rowindex="1"><span role="columnheader" aria-colindex="1">No</span></div>
			<div role="row" aria-rowindex="2"><span role="gridcell" aria-colindex="1">7</span></div></div>
			<div><div role="row" aria-rowindex="1"><div><span role="columnheader" aria-colindex="2">Firm</span><span role="columnheader" aria-colindex="3">Sum</span></div></div>
			<div role="row" aria-rowindex="2"><div><span role="gridcell" aria-colindex="3">12</span></div></div></div></div>`,
			Steps: []move{reads("No | Firm | Sum\n7 | | 12"), use("extract_data", nil, "1 row from", "No | Firm | Sum\n7 |  | 12")}},
		// The last button is drawn below the view, so that scrolling to it gives its element to another row.
		{Page: "windowed", Body: windowedRows,
			Steps: []move{
				{Tool: "read_page", Says: says("only a part of its rows"), Remember: "Open"},
				use("extract_data", nil, "Extracted 60 rows", "Parcel 60 | Open").without("may be more", "Since the last reply"),
				find("Same", "20 lines"),
				click("Open"),
			}, Hits: says("11")},
		{Page: "found out of view", Body: windowedRows,
			Steps: []move{
				use("scroll_page", object{"direction": "bottom"}, "Parcel 60"),
				{Tool: "find_in_page", Args: object{"query": "Parcel 7"}, Remember: "Open"},
				reads("Parcel 60").without("Parcel 7"),
				click("Open"),
			}, Hits: says("7")},
		{Page: "wheel", Body: wheelRows,
			Steps: []move{
				use("extract_data", nil, "Extracted 20 rows").without("may be more"),
				use("scroll_page", object{"direction": "down"}, "Scrolled down, to 28%", "Stop 9").without("Stop 2\n"),
				use("scroll_page", object{"direction": "bottom"}, "Stop 20"),
				use("scroll_page", object{"direction": "down"}, "Already at the bottom"),
			}},
		{Page: "rewritten on the wheel", Body: `<div id="pane" style="height:90px;overflow:hidden"><button>Stop 1</button></div>
			<script>pane.onwheel = (event) => { event.preventDefault(); pane.innerHTML = "<button>Stop 2</button>" }</script>`,
			Steps: []move{{Tool: "scroll_page", On: "Stop 1", Args: object{"direction": "down"}, Says: says("Scrolled down.", "Stop 2")}}},
		{Page: "stuck list", Body: windowedRows + `<script>pane.onscroll = null</script>`,
			Steps: []move{use("extract_data", nil, "Extracted 11 rows", "there may be more")}},
	})
}
