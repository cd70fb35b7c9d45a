package e2e

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/agent/browser"
)

const labelledValues = `<nav><a href="/a">Customer</a> <a href="/b">Help</a></nav><h1>Order 7</h1>
	<dl><dt>Customer<dd>Zoë ${1 + 1}<dt>Remark<dd><dt>Address:<dd>Mill Lane 3<br>Leeds<dt>Phones<dd>111<dd>222</dl>
	<table><tr><th>Item<th>Total<tr><td>Tea<td>4.00<tr><td>Jam<td>6.00
		<tfoot><tr><td>Subtotal<td>10.00<tr><td>Total due<td>0.00<tr><td><b>Total</b><td><s>15.00</s> 12,50 €</table>
	<table><tr><th>Carrier<th>Parcels<tr><td>Owl<td>2</table>
	<table><tr><td>Colour:<td>Red<td>Size:<td>Large<tr><td>Weight:<td>2 kg<td>Shape:<td>Round</table>
	<table><tr><td>North<td>Mill<td>South<td>Farm<tr><td>East<td>Dock<td>West<td>Moor</table>
	<table><tr><th>Payer<td>Ada<th>Payee<td>Bo<tr><th>Memo<td><th>Bank<td>Mill</table>
	<table><tr><td>Owner<td>:<td>Grace</table>
	<table><tr><td>Day<td>Room<td>Guests<tr><td>Monday<td>Attic<td>3</table>
	<table><tr><th>Guest<th>Bed<tr><td>Ada<td>1<tr><td>Bo<td>2</table>
	<p>Net tax: 1 · Tax: 2 · Tax rate: 20%</p><p><b>From:</b> Ada <b>To:</b> <a href="/bo">Bo</a><br><b>Time:</b> 10:15</p>
	<p>Grand <b>sum</b>: 99</p><p><b>Fee</b> waived: 3</p><p>Balance: <strong>$5</strong></p><p>Deposit $1,250.00</p>
	<p>Status: <span>Paid</span> <button>Change</button></p><p>Sent: <time datetime="2026-03-02T09:30">yesterday</time></p>
	<div style="display:flex"><div><div>Visits</div><div>120</div></div><div><div>Sales</div><div>8</div></div></div>
	<div style="display:flex"><div><h3>41</h3><small>Open tickets</small></div><div><h3>9</h3><small>Late tickets</small></div></div>
	<div><div style="display:flex;font-weight:bold"><div>Plan</div><div>Seats</div></div><div style="display:flex"><div>Gold</div><div>5</div></div></div>
	<div style="display:grid;grid-template-columns:1fr 1fr"><b>Nickname</b><span></span><b>Town</b><span>Rome</span></div>
	<label>Note <input value="Ring twice"></label><label for="land">Land</label><select id="land"><option>Peru<option selected>Chile</select>
	<label><input type="checkbox" checked> Gift</label><div><label>Limit:</label><div>300</div></div>
	<label>Code word <input type="password" value="plum"></label><p>Password: plum</p>
	<p>Price: 1</p><p>Price: 2</p><p>Due: May</p><p>Due: May</p><p hidden>Hidden: 1</p><dl><dt>Stock<dd>Loading…</dl>
	<div id="host"></div><iframe srcdoc="<dl><dt>Framed<dd>inside</dl>"></iframe>
	<script>host.attachShadow({mode: "closed"}).innerHTML = "<span>Shadowed</span> <b>within</b>"</script>
	<article class="post"><div class="body"><p>First <em>line</em></p><p>Second</p></div></article>`

const listedRows = `<table><tr><th><th>Subject<th>Seen
	<tr><td><input type="checkbox" aria-label="Choose"><td><a href="/mail/1?back=q%3Dtea">Tea <b>order</b></a><td><span title="2026-03-02 09:30">2 hours ago</span>
	<tr><td><input type="checkbox" aria-label="Choose"><td><a href="/mail/2">Jam</a><td>never</table>
	<div class="cards"><div class="card"><h3><a href="/c/1">Kettle</a></h3><span>€5</span> <button>Buy</button></div>
	<div class="card"><h3><a href="/c/2">Pot</a></h3><span>€7</span> <button>Buy</button></div></div>`

const stackedCells = `<style>td{display:flex}</style><table>
	<tr><td><span class="from">Ana</span> <span class="day">Today</span> <span><a href="/mail/1">Tea order</a></span><td>3
	<tr><td><span class="from">Bo Lind</span> <span class="day"></span> <span><a href="/mail/2">Jam <b>now</b></a></span><td>1</table>`

const emptiedLists = `<table id="mails"><tbody></table><div id="issues"><div><h3>No results</h3><p>Try another filter.</div></div>
	<div id="late"><div>Loading…</div></div>`

func testCarried(t *testing.T, r *rig) {
	s := r.takeOver(t).session("carried")
	open := func(t *testing.T, address string) {
		s.open(t, address)
		t.Cleanup(func() { s.must(t, endOp) })
	}
	valueAt := func(t *testing.T, at browser.ValueAt) browser.Captured {
		found := s.must(t, browser.Op{Seek: &browser.Seek{Value: &at}}).Captured
		require.NotNil(t, found)
		return *found
	}

	t.Run("values", func(t *testing.T) {
		open(t, r.site.page("labelled", labelledValues))
		for label, wanted := range map[string][]string{
			"Customer": {"Zoë ${1 + 1}"}, "Remark": {""}, "address": {"Mill Lane 3\nLeeds"}, "Phones": {"111\n222"},
			"Total": {"12,50 €"}, "Subtotal": {"10.00"}, "Parcels": {"2"}, "Carrier": {"Owl"}, "Bed": {"1", "2"},
			"Colour": {"Red"}, "Size": {"Large"}, "Weight": {"2 kg"}, "Payer": {"Ada"}, "Memo": {""}, "Owner": {"Grace"},
			"North": {"Mill", "East"},
			"Room":  {"Attic"}, "Tax": {"2"}, "From": {"Ada"}, "To": {"Bo"}, "Time": {"10:15"}, "Sum": {}, "Fee": {},
			"Balance": {"$5"}, "Deposit": {"$1,250.00"}, "Status": {"Paid"}, "Sent": {"2026-03-02T09:30"},
			"Visits": {"120"}, "Sales": {"8"}, "Open tickets": {"41"}, "Tickets": {}, "Plan": {"Gold"}, "Seats": {"5"},
			"Nickname": {""}, "Town": {"Rome"}, "Note": {"Ring twice"}, "Land": {"Chile"}, "Gift": {"true"}, "Limit": {"300"},
			"Price": {"1", "2"}, "Due": {"May"}, "Hidden": {}, "Framed": {"inside"}, "Shadowed": {"within"},
		} {
			found := valueAt(t, browser.ValueAt{Label: label})
			assert.ElementsMatch(t, wanted, found.Texts, label)
		}
		for _, label := range []string{"Code word", "Password"} {
			found := valueAt(t, browser.ValueAt{Label: label})
			assert.True(t, found.Secret, label)
			assert.Empty(t, found.Texts, label)
		}
		assert.True(t, valueAt(t, browser.ValueAt{Label: "Stock"}).Pending)
		assert.Equal(t, []string{"First line\nSecond"}, valueAt(t, browser.ValueAt{Place: "article.post > div.body"}).Texts)
		assert.Empty(t, valueAt(t, browser.ValueAt{Place: "no > > selector"}).Texts)
	})

	t.Run("rows", func(t *testing.T) {
		open(t, r.site.page("listed", listedRows)+"?q=tea")
		cellsOf := func(role, name string) (rows [][]string) {
			for _, element := range s.must(t, browser.Op{Seek: &browser.Seek{Role: role, Name: name, InRows: &browser.InRows{}}}).Elements {
				require.NotNil(t, element.Meaning.ListRow)
				rows = append(rows, element.Meaning.ListRow.Cells)
			}
			return rows
		}
		table := s.must(t, browser.Op{Extract: &browser.Extract{Columns: []string{"Subject"}, Link: true}}).Table
		assert.Equal(t, []string{"false", "Tea order", "2026-03-02 09:30", r.site.URL + "/mail/1"}, table.Rows[0])
		assert.Equal(t, table.Rows, cellsOf("checkbox", "Choose"))
		cards := [][]string{{"Kettle", "€5", "Buy", r.site.URL + "/c/1"}, {"Pot", "€7", "Buy", r.site.URL + "/c/2"}}
		assert.Equal(t, cards, cellsOf("button", "Buy"))
		assert.Equal(t, append(table.Rows, cards...), cellsOf("row", ""))
	})

	t.Run("stacked cells", func(t *testing.T) {
		open(t, r.site.page("stacked", stackedCells))
		plain := s.must(t, browser.Op{Extract: &browser.Extract{}}).Table
		assert.Equal(t, []string{"Ana Today Tea order", "3"}, plain.Rows[0])
		like := browser.Extract{Columns: []string{"text", "title"}, Shape: plain.Shape, Link: true}
		cards := s.must(t, browser.Op{Extract: &like}).Table
		assert.Equal(t, []string{"text", "text 2", "title", "text 3", "link"}, cards.Columns)
		assert.Equal(t, []string{"Bo Lind", "", "Jam now", "1", r.site.URL + "/mail/2"}, cards.Rows[1])
	})

	t.Run("emptied lists", func(t *testing.T) {
		open(t, r.site.page("emptied", emptiedLists))
		for shape, isEmpty := range map[string]bool{
			"body>table.#mails": true, "body>div.#issues>div": true, "body>div.#late>div": false, "body>div.#gone>div": false,
		} {
			table := s.send(t, browser.Op{Extract: &browser.Extract{Columns: []string{"title", "date", "link"}, Shape: shape}}).Table
			assert.Equal(t, isEmpty, table != nil && len(table.Rows) == 0, shape)
		}
	})
}
