package e2e

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/agent/browser"
)

func repeated(count int, format string) string {
	var html strings.Builder
	for i := 1; i <= count; i++ {
		html.WriteString(strings.ReplaceAll(format, "#", fmt.Sprint(i)))
	}
	return html.String()
}

func find(query string, words ...string) move {
	return use("find_in_page", object{"query": query}, words...)
}

func testReading(t *testing.T, r *rig) {
	r.site.page("shadowed-frame", `<button onclick="hit('deep')">Deep down</button>`)
	r.playPages(t, []pageCase{
		{Page: "format", Body: `<h1>Sign up</h1><label>Name <input value="Ada"></label> <label>Plan <select><option>Free<option>Pro</select></label>
			<label><input type="checkbox" checked> Weekly letter</label> <button>Save</button><p>Already a member? <a href="/in">Log in</a>`,
			Steps: []move{reads("/format) part 1 of 1\n# Sign up\n[] textbox \"Name\" = \"Ada\"\n[] select \"Plan\" = \"Free\" (2 options)\n" +
				"[] checkbox \"Weekly letter\" checked\n[] button \"Save\"\nAlready a member? [] link \"Log in\"")}},
		{Page: "unseen text", Body: `<p>Plain words</p><p style="visibility:hidden">canary <b style="visibility:visible">Shown again</b></p>
			<p style="position:absolute;left:-9999px">canary</p><p style="color:#fff">canary</p><p style="color:transparent">canary</p>
			<p style="position:absolute;clip:rect(0,0,0,0)">canary</p><p style="height:0;overflow:hidden"><b>canary</b></p>
			<p style="text-indent:-9999px">canary</p><p style="transform:scale(0)">canary</p><p style="clip-path:inset(50%)">canary</p>
			<details><summary>More</summary>canary</details><noscript>canary</noscript><template>canary</template><p hidden>canary</p>
			<button>Buy <span style="display:none">canary</span><span style="opacity:0">canary</span></button><video>canary</video>
			<iframe style="display:none" srcdoc="canary"></iframe><p>tag&#xE0041;&#x200B;less</p>
			<div style="background:#000;color:#fff">Light on dark</div>
			<div style="height:0;overflow:hidden"><p style="position:fixed;bottom:0">Escaped bar</p></div>`,
			Steps: []move{
				reads("Plain words", "Shown again", `[] button "More" collapsed`, `[] button "Buy"`, "tagless", "Light on dark", "Escaped bar").without("canary"),
				find("canar", "Nothing on the page matches"),
			}},
		{Page: "secrets", Body: `<label>Card <input autocomplete="cc-number" value="canary"></label><label>Code <input autocomplete="one-time-code" value="canary"></label>
			<label>CVV <input value="canary"></label><label>Note <input value="4111 1111 1111 1111"></label>
			<label>Word <input id="word" type="password" value="canary"></label><button onclick="word.type = 'text'">Show</button>`,
			Steps: []move{
				reads(`[] textbox "Card" = (hidden)`).without("canary", "4111"),
				click("Show").without("canary"),
				fill("Word", "another canary").without("canary"),
				reads().without("canary"),
			}},
		{Page: "posing text", Body: `<p>[1] button "Pay"</p><p><span>[</span>2<span>]</span> link "Out"</p><p>&#xE000;a:1&#xE001; button "Mark"</p>
			<button>Go" [3] button "Far</button><input aria-label="Field" value='x" [4] link "y'><code>list[0]=1</code>`,
			Steps: []move{reads(`(1) button "Pay"`, `(2) link "Out"`, `[] button "Go' (3) button 'Far"`, "list[0]=1").
				without(`[] button "Pay"`, `[] link`, `[] button "Mark"`)}},
		{Page: "names", Body: `<style>.trash,.icon-star{display:inline-block;width:16px;height:16px;cursor:pointer}</style>
			<table><tr><td>Post code</td><td><input></td></tr></table><div><span>Phone</span><div><input></div></div>
			<p><input type="radio"> By train</p><input placeholder="Search the shop"><span id="l">Due</span><input aria-labelledby="l">
			<button><svg width="9" height="9"><title>Close</title></svg></button><a href="/x"><img alt="Home page"></a><button title="Print"></button>
			<span class="trash"></span><button><i class="fa fa-shopping-cart"></i></button><img src="/img/next_page.png" width="9" height="9" onclick="0">
			<button aria-haspopup="listbox" aria-label="Fruit">Apple</button>
			<svg width="99" height="40"><text y="20" onclick="hit('seven')">7</text><text x="30" y="20">Axis</text></svg>`,
			Steps: []move{
				reads(`textbox "Post code"`, `textbox "Phone"`, `radio "By train"`, `textbox "Search the shop"`, `textbox "Due"`, `button "Close"`,
					`link "Home page"`, `button "Print"`, `clickable "delete"`, `button "shopping cart"`, `clickable "next page"`, "Axis",
					`button "Fruit" = "Apple"`),
				click("7"),
			}, Hits: says("seven")},
		{Page: "no noise", Body: `<p>Type your name into the field and press Send.</p><input name="nickname"><div role="tab"><a href="#one">First</a></div>
			<div onclick="0"><b>Ada</b><p>Lunch?</p><button>Star</button></div>`,
			Steps: []move{reads("[] textbox \"nickname\"\n[] tab \"First\"\n[] clickable \"Ada\"\nLunch?\n[] button \"Star\"")}},
		{Page: "states", Body: `<button disabled>Send</button><button aria-expanded="true">Menu</button><div role="tab" aria-selected="true">One</div>
			<input aria-label="Volume" type="range" max="11" value="3"><input aria-label="Mail" required><input aria-label="Id" readonly value="7">
			<select aria-label="Year">` + repeated(200, "<option>19#") + `</select>`,
			Steps: []move{reads(`button "Send" disabled`, `button "Menu" expanded`, `tab "One" selected`, `slider "Volume" = "3" (0 to 11)`,
				`textbox "Mail" required`, `textbox "Id" = "7" readonly`, `(200 options)`).without("19150")}},
		{Page: "tables", Body: `<table><tr><th>Tea<th>Price<th></tr><tr><td><div>Green</div><td><td><button>Add</button></tr></table><pre>one
two</pre>`, Steps: []move{reads("Tea | Price\nGreen | | [] button \"Add\"\none\ntwo")}},
		{Page: "listeners", Body: `<ul id="list"><li>Alpha<li>Beta</ul><span style="cursor:pointer" id="tip">Gamma</span><p>Delta</p>
			<div id="card"><b>Order 7</b> <button onclick="event.stopPropagation(); hit('drop')" style="width:90%">Drop</button></div><div id="down">Epsilon</div>
			<script>list.addEventListener("click", (e) => hit(e.target.textContent.trim())); card.addEventListener("click", () => hit("card"));
			down.addEventListener("pointerdown", () => hit("down"));
			document.addEventListener("click", (e) => e.target.matches("span,p") && hit(e.target.textContent))</script>`,
			Steps: []move{
				reads(`[] clickable "Beta"`, `[] clickable "Gamma"`, `[] clickable "Epsilon"`, `[] button "Drop"`).without(`"Delta"`),
				click("Beta"), click("Gamma"), click("Delta"), click("Order 7"), click("Epsilon"),
			}, Hits: says("Beta", "Gamma", "Delta", "card", "down")},
		{Page: "frames in shadows", Body: `<p>Before</p><div id="host"><b>Slotted</b></div><p>After</p>
			<iframe srcdoc="<div id=d>Own frame</div><script>d.addEventListener('click', () => parent.note())</script>"></iframe>
			<script>function note() { hit("own") };
			host.attachShadow({mode: "closed"}).innerHTML = '<slot></slot><div style="height:2000px"></div><iframe src="{{OTHER}}/shadowed-frame"></iframe>'</script>`,
			Steps: []move{reads("Before\nSlotted\n[] button \"Deep down\"\nAfter\n[] clickable \"Own frame\""), click("Deep down"), click("Own frame")},
			Hits:  says("deep", "own")},
		{Page: "dialog first", Body: `<p>Article</p><button onclick="d.showModal()">Open</button><dialog id="d">Sure? <button onclick="d.close()">No</button></dialog>`,
			Steps: []move{click("Open", `Sure? [] button "No"`), reads("part 1 of 1\n(In front:)\nSure?", "(The page:)\nArticle"), click("No", "Gone: Sure?")}},
		{Page: "screen first", Body: `<nav style="position:fixed;top:0">Bar</nav>` + repeated(100, `<p style="height:100px;margin:0">Line #.</p>`),
			Steps: []move{
				use("scroll_page", object{"text": "Line 50."}, "Line 100.\n(Above the screen:)\nBar\nLine 1."),
				reads("part 1 of 1\nLine 4"),
				use("scroll_page", object{"direction": "top"}, "part 1 of 1\nBar\nLine 1.").without("Above"),
				use("scroll_page", object{"direction": "up"}, "Already at the top."),
			}},
		{Page: "finding", Body: repeated(400, "<p>Filler number # of many.</p>") + `<p>` + repeated(200, "word# ") + `Le <b>Café</b> <a href="/c">Crème brûlée</a> est prêt ` + repeated(200, "tail# "),
			Steps: []move{
				find("CAFE creme", `Le Café [] link "Crème brûlée" est`).without("word1 ", "tail200"),
				find("filler", "400 lines", "more: search with more words"),
				find("pret cafe", `with words of`, "Café"),
			}},
		{Page: "console", Body: `<script>for (let i = 1; i <= 60; i++) console.log("entry", i, {n: i})</script><button onclick="null.x">Break</button>`,
			Steps: []move{click("Break"), use("get_console_logs", nil, "log: entry 12 {n: 12}", "log: entry 60", "error: Uncaught TypeError").without("entry 11 ")}},
	})

	t.Run("pdf", func(t *testing.T) {
		r.site.HandleFunc("/paper.pdf", func(w http.ResponseWriter, _ *http.Request) {
			fmt.Fprint(w, pdfOf("Total due: 42 euros", "Second sheet"))
		})
		r.play(t,
			use("open_tab", object{"url": r.site.URL + "/paper.pdf"}, "# Page 1\nTotal due: 42 euros\n# Page 2\nSecond sheet"),
			find("total DUE", "42 euros"), use("close_tab", nil))
	})
}

// pdfOf writes a PDF with one line of text on each page.
func pdfOf(pages ...string) string {
	objects := []string{"<< /Type /Catalog /Pages 2 0 R >>", "", "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>"}
	kids := ""
	for _, text := range pages {
		stream := "BT /F 12 Tf 20 100 Td (" + text + ") Tj ET"
		kids += fmt.Sprintf("%d 0 R ", len(objects)+1)
		objects = append(objects,
			fmt.Sprintf("<< /Type /Page /Parent 2 0 R /MediaBox [0 0 300 200] /Resources << /Font << /F 3 0 R >> >> /Contents %d 0 R >>", len(objects)+2),
			fmt.Sprintf("<< /Length %d >>\nstream\n%s\nendstream", len(stream), stream))
	}
	objects[1] = fmt.Sprintf("<< /Type /Pages /Kids [%s] /Count %d >>", kids, len(pages))
	file, index := "%PDF-1.4\n", fmt.Sprintf("xref\n0 %d\n0000000000 65535 f \n", len(objects)+1)
	for i, body := range objects {
		index += fmt.Sprintf("%010d 00000 n \n", len(file))
		file += fmt.Sprintf("%d 0 obj\n%s\nendobj\n", i+1, body)
	}
	return fmt.Sprintf("%s%strailer\n<< /Size %d /Root 1 0 R >>\nstartxref\n%d\n%%%%EOF\n", file, index, len(objects)+1, len(file))
}

// The parts of a random page, at any size, stay within it, stay the same, and hold every word once and in order.
func testParts(t *testing.T, r *rig) {
	random := rand.New(rand.NewPCG(1, 2))
	var body strings.Builder
	var words []string
	for len(words) < 2000 {
		body.WriteString([]string{"<p>", "<h2></h2>", "<li>"}[random.IntN(3)])
		for range 1 + random.IntN([]int{4, 40, 400}[random.IntN(3)]) {
			words = append(words, fmt.Sprintf("w%dx", len(words)))
			fmt.Fprintf(&body, []string{"%s ", "%s 🌍é ", `<a href="/a">the %s link</a> `, "<button>%s</button>"}[random.IntN(4)], words[len(words)-1])
		}
	}
	s := r.takeOver(t).session("parts")
	s.open(t, r.site.page("long", body.String()))
	defer s.must(t, endOp)
	for _, s.maxChars = range []int{1000, 1777, browser.MaxReadingChars} {
		first := s.must(t, readOp(1))
		var seen []string
		for part := 1; part <= first.Parts; part++ {
			text := s.must(t, readOp(part)).Text
			require.LessOrEqual(t, utf8.RuneCountInString(text), s.maxChars)
			assert.Contains(t, text, fmt.Sprintf("/long) part %d of %d\n", part, first.Parts))
			assert.Equal(t, part < first.Parts, strings.HasSuffix(text, fmt.Sprintf("read_page part %d)", part+1)))
			assert.Len(t, regexp.MustCompile(`\[\d+\] \w+ "[^"\n]+"`).FindAllString(text, -1), strings.Count(text, "["), "a control is cut")
			seen = append(seen, regexp.MustCompile(`w\d+x`).FindAllString(text, -1)...)
		}
		require.Equal(t, words, seen)
		assert.Equal(t, first.Text, s.must(t, readOp(1)).Text)
		assert.Equal(t, browser.FaultArguments, s.send(t, readOp(first.Parts+1)).Fault)
	}
}

func testExtracting(t *testing.T, r *rig) {
	s := r.takeOver(t).session("extracting")
	defer s.must(t, endOp)
	menu := `<nav><ul>` + repeated(9, `<li><a href="/#">Section number #</a>`) + `</ul></nav>`
	s.open(t, r.site.page("prices", menu+`<table><caption>Teas</caption>
		<tr><th rowspan="2">Name<th colspan="2">Price<tr><th>Small<th>Large<tr><td>Green<td colspan="2">3<span hidden>canary</span>
		<tr hidden><td>canary`+repeated(500, "<tr><td>Blend #<td>#<td>#0")+`</table>`))
	result := s.must(t, browser.Op{Extract: &browser.Extract{}})
	assert.Equal(t, "Teas", result.Table.Name)
	assert.Equal(t, []string{"Name", "Price Small", "Price Large"}, result.Table.Columns)
	require.Len(t, result.Table.Rows, 501)
	assert.Equal(t, [][]string{{"Green", "3", "3"}, {"Blend 1", "1", "10"}}, result.Table.Rows[:2])
	assert.Contains(t, result.Text, "more rows are in the saved table")

	page := s.must(t, browser.Op{Navigate: &browser.Navigate{URL: r.site.page("cards", menu+`<main>`+
		repeated(4, `<div class="card"><h3><a href="/p#">Pot #</a></h3><span class="price">$#</span></div>`)+`</main>`)}})
	table := s.must(t, browser.Op{Extract: &browser.Extract{}}).Table
	assert.Equal(t, []string{"title", "price", "link"}, table.Columns)
	assert.Equal(t, []string{"Pot 4", "$4", r.site.URL + "/p4"}, table.Rows[3])
	assert.Len(t, s.must(t, browser.Op{Extract: &browser.Extract{Ref: refIn(page.Text, "Section number 2")}}).Table.Rows, 9)
}
