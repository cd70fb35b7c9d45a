package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/agent/browser"
	"errand/agent/tasks"
	"errand/agent/workflow"
)

func TestLists(t *testing.T) {
	t.Parallel()
	r := engineRig(t)
	t.Run("pulls", func(t *testing.T) { testPulls(t, r) })
	t.Run("each", func(t *testing.T) { testEach(t, r) })
	s := r.takeOver(t).session("tables")
	s.open(t, r.site.page("blank", ""))
	extract := func(t *testing.T, body string) browser.Result {
		s.must(t, browser.Op{Navigate: &browser.Navigate{URL: r.site.page("table", body)}})
		return s.must(t, browser.Op{Extract: &browser.Extract{}})
	}
	for name, c := range cellCases {
		t.Run(name, func(t *testing.T) {
			table := extract(t, c.page).Table
			var lines []string
			for _, row := range append([][]string{table.Columns}, table.Rows...) {
				lines = append(lines, strings.ReplaceAll(strings.Join(row, "|"), r.site.URL, ""))
			}
			assert.Equal(t, c.rows, lines)
		})
	}
	t.Run("an empty table tells of the request that failed", func(t *testing.T) {
		r.site.HandleFunc("/no-rows", func(w http.ResponseWriter, _ *http.Request) { http.Error(w, "Down", http.StatusBadGateway) })
		page := `<table><tr><th>No<th>Customer</table><script>const rows = new XMLHttpRequest(); rows.open("GET", "/no-rows", false); rows.send()</script>`
		assert.Equal(t, http.StatusBadGateway, extract(t, page).Table.FailedStatus)
	})
	for name, c := range pagerCases {
		t.Run(name, func(t *testing.T) {
			found := extract(t, threeInvoices+c.below)
			nameOf := func(control *browser.Control) string {
				if control == nil {
					return "-"
				}
				return control.Name
			}
			assert.Equal(t, c.found, fmt.Sprintf("%s|%s|%d", nameOf(found.Pager.Back), nameOf(found.Pager.Next), found.Table.Total))
		})
	}
}

var cellCases = map[string]struct {
	page string
	rows []string
}{
	"groups, powers and struck prices": {
		`<table><thead><tr><th>Name<th>Price<tbody><tr><th colspan="2">Fruit<tr><td>10<sup>3</sup> figs<td><s>9.99</s> 7.99
		<tr><th colspan="2">Nuts<tr><td><del>Pecans</del><td>2<tfoot><tr><td>Sum<td>9.99</table>`,
		[]string{"Name|Price|group", "10³ figs|7.99|Fruit", "Pecans|2|Nuts"},
	},
	"no rows": {
		`<ul><li><a href="/a">Accounts</a><li><a href="/b">Budgets</a><li><a href="/c">Cards</a></ul>
		<table><tr><th>No<th>Customer<tr><td colspan="2">Nothing found</table>`,
		[]string{"No|Customer"},
	},
	"one row, between a toolbar and columns of controls": {
		`<div>` + repeated(4, `<a href="/tool#">Use the tool #</a>`) + `</div>
		<table><thead><tr><th><input type="checkbox"><th>No<th><tbody><tr><td><input type="checkbox"><td>7<td></table>`,
		[]string{"No", "7"},
	},
	"exact times": {
		`<table><tr><th>State<th>When<tr><td title="2026-03-01 10:00">Paid<td><span title="2026-03-02 09:30">2 hours ago</span></table>`,
		[]string{"State|When", "Paid|2026-03-02 09:30"},
	},
	"cards": {
		`<main>` + repeated(2, `<div class="odd# item"><a class="no-underline" href="/i#">Jam #</a><img alt="ann#" width="9" height="9">
		<div class="meta">opened <time datetime="2026-03-0#T10:00">11 minutes ago</time></div><b>Owner:</b><i>Bo</i></div>`) + `</main>`,
		[]string{
			"title|picture|text|date|Owner|link",
			"Jam 1|ann1|opened 2026-03-01T10:00|2026-03-01T10:00|Bo|/i1", "Jam 2|ann2|opened 2026-03-02T10:00|2026-03-02T10:00|Bo|/i2",
		},
	},
}

var threeInvoices = `<h1>Invoices</h1><table><tr><th>No<th>Customer` + repeated(3, `<tr><td>INV-#<td>Firm #`) + `</table>`

// pagerCases give the controls that lead back and on, and the stated total.
var pagerCases = map[string]struct{ below, found string }{
	"a window of numbers":      {`<p><a href="?n=1">1</a> … <a href="?n=4">4</a> <b>5</b> <a href="?n=6">6</a> … <a href="?n=44">44</a> 130 invoices`, "1|6|130"},
	"numbers and sizes":        {`<p><button>10</button><button>25</button><p><button class="active">1</button><button>2</button>`, "-|2|0"},
	"the last number":          {`<p><a href="?n=1">1</a> 2`, "1|-|0"},
	"arrows":                   {`<button>«</button><button>‹</button><button>›</button><button>»</button>`, "«|next|0"},
	"icons beside a range":     {`<div><button title="a">◐</button> 4 bis 6 von 1.031 <button title="b">◑</button></div>`, "a|b|1031"},
	"rel":                      {`<a rel="next" href="?after=x">Tovább</a>`, "-|Tovább|0"},
	"an address":               {`<a href="?page=2">次へ</a>`, "-|次へ|0"},
	"load more":                {`<p>Showing 3 of 12</p><button>Load more</button>`, "-|Load more|12"},
	"other numbers and links":  {`<p>1,200 customers<p>3 of 5 stars<p>500 invoices were sent in 2024<p>Total: 1,250.00<p><a href="/help">Next day delivery</a> <a href="/story">Next</a>`, "-|-|0"},
	"years and a rating":       {`<p><a href="?y=2024">2024</a> 2025 <a href="?y=2026">2026</a><p><button>1</button><button>2</button><button>3</button>`, "-|-|0"},
	"the button of a form":     {`<form method="post"><button>Next</button></form>`, "-|-|0"},
	"the pager of other table": {`<h2>Notes</h2><table><tr><th>A<tr><td>b</table><p>1 <a href="?n=2">2</a> 40 results`, "-|-|0"},
}

// pulledPages show the entries 1 to 6, each with a script of its own.
var pulledPages = map[string]string{
	"numbers that remember": `const go = (to) => { draw(to * 2 - 1, to * 2); pager.innerHTML = [1, 2, 3].map((n) => '<button ' + (n == to ? 'disabled' : '') + ' onclick="go(' + n + ')">' + n + '</button>').join("") }; go(2)`,
	"late rows":             `let at = 2; draw(1, 2); pager.innerHTML = '<button id="on">Next</button>'; on.onclick = () => { on.disabled = at == 4; setTimeout(() => draw(at + 1, at += 2), 1200) }`,
	"load more":             `let at = 2; draw(1, 2); pager.innerHTML = '<button id="on">Load more</button>'; on.onclick = () => { draw(1, at += 2); on.hidden = at == 6 }`,
	"wrapping round":        `const at = +new URLSearchParams(location.search).get("at") || 1; draw(at, at + 1); pager.innerHTML = '<a href="?at=' + (at + 2) % 6 + '">Older</a>'`,
	"endless scrolling": `let at = 2; draw(1, 2); rows.style.lineHeight = "900px"; pager.textContent = "6 entries";
		new IntersectionObserver(([end]) => end.isIntersecting && at < 6 && draw(1, at += 2)).observe(pager)`,
	"only the rows in view": `const table = rows.parentNode; table.style.cssText = "display:block;height:200px;overflow:auto";
		const room = (count) => count ? '<tr style="height:' + count * 100 + 'px">' : "";
		(table.onscroll = () => { const above = Math.min(Math.floor(table.scrollTop / 100), 3); draw(above + 1, above + 3);
			for (const row of rows.rows) row.style.height = "100px"; rows.innerHTML = room(above) + rows.innerHTML + room(3 - above) })()`,
	"a failing page": `draw(1, 2); pager.innerHTML = '<button id="on">Next</button>'; on.onclick = () => fetch("/missing")`,
	"a failing page, asked for late": `draw(1, 2); pager.innerHTML = '<button id="on">Next</button>';
		on.onclick = () => setTimeout(() => fetch("/missing"), 1100)`,
}

func (r *rig) importSteps(t *testing.T, address string, steps ...workflow.Step) string {
	t.Helper()
	saved := workflow.Workflow{Name: "List", Definition: workflow.Definition{StartURL: address, Steps: steps}}
	return call[workflow.Workflow](t, r, http.MethodPost, "/workflows/import", saved.Export()).ID
}

func testPulls(t *testing.T, r *rig) {
	runs := map[string]string{}
	for name, script := range pulledPages { // side by side, since several wait for a page that never comes
		page := r.site.page(strings.ReplaceAll(name, " ", "-"), `<h1>Entries</h1><table><thead><tr><th>Entry<th>Note<tbody id="rows"></table><p id="pager"></p>
			<script>function draw(from, to) { rows.innerHTML = ""; for (let n = from; n <= to; n++) rows.innerHTML += "<tr><td>" + n + "<td>x" }; `+script+`</script>`)
		runs[name] = r.startReplay(t, r.importSteps(t, page, workflow.Step{Do: workflow.Extract}), nil)
	}
	for name, id := range runs {
		status, wanted := tasks.Done, "123456"
		if strings.HasPrefix(name, "a failing page") {
			status, wanted = tasks.Failed, "12"
		}
		task := r.await(t, id, status)
		require.Len(t, task.Replay.Tables, 1, name)
		pulled := ""
		for _, row := range call[[]map[string]string](t, r, http.MethodGet, "/files/"+task.Replay.Tables[0]+"?format=json", nil) {
			pulled += row["Entry"]
		}
		assert.Equal(t, wanted, pulled, name)
	}
}

func testEach(t *testing.T, r *rig) {
	const mail = `<tr><td>%s<td><a href="#" onclick="row = this.closest('tr'); return false">%s</a>`
	inbox := r.site.page("inbox", `<button onclick="hit(row.cells[1].textContent); row.remove()">Bin</button><table>`+
		fmt.Sprintf(strings.Repeat(mail, 4), "Billing", "Invoice", "Newsletter", "Digest A", "Ana", "Contract", "Newsletter", "Digest B"))
	taught, _ := r.teach(t, "Bin the digest", inbox, clicks("Digest A"), clicks("Bin"))
	r.site.expectHits(t, "Digest A")
	each := workflow.Step{Do: workflow.Each, Target: taught.Steps[0].Target, Steps: taught.Steps}

	counted := call[workflow.ItemCount](t, r, http.MethodPost, "/workflows/items", object{"browser_id": r.browserID, "url": inbox, "target": each.Target})
	assert.Equal(t, workflow.ItemCount{Count: 2, Like: 4, First: []string{"Digest A, Newsletter", "Digest B, Newsletter"}}, counted)

	r.finishApproving(t, r.startReplay(t, r.importSteps(t, inbox, each), nil))
	r.site.expectHits(t, "Digest A", "Digest B")
}
