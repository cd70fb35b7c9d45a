package e2e

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/agent/tasks"
	"errand/agent/workflow"
)

const teaForm = `<label>Item <input id="item"></label><label>Size <select id="size"><option>Small<option>Large</select></label>
	<label><input type="checkbox" id="gift"> Gift wrap</label><p id="said"></p>
	<button onclick="if (item.value == 'nothing') return said.textContent = 'Sold out';
		hit([item.value, size.value, gift.checked]); said.textContent = 'Noted ' + item.value + ' as line ' + Date.now()">Add to list</button>`

func TestWorkflowsReplay(t *testing.T) {
	t.Parallel()
	r := newRig(t).pair(t)
	tea, teacher := r.teach(t, "Put green tea on my list", r.site.page("tea", teaForm),
		step{Tool: "click_element", Args: object{"ref": 99}}, fills("Item", "gren tea"), fills("Item", "green tea"),
		step{Tool: "select_option", On: "Size", Args: object{"option": "Large"}}, clicks("Gift wrap"), clicks("Add to list"), step{Tool: "read_page"})
	r.site.expectHits(t, "green tea,Large,true")

	t.Run("a draft holds what worked, with its values as parameters", func(t *testing.T) {
		assert.Equal(t, "Put green tea on my list", tea.Name)
		assert.NotNil(t, tea.ExpiresAt)
		assert.Equal(t, []string{
			`enter "${item}" in textbox "Item"`, `choose "${size}" in select "Size"`, `enter "${gift_wrap}" in checkbox "Gift wrap"`, `click button "Add to list"`,
		}, inWords(tea.Steps))
		r.replayFree(t, tea.ID, workflow.Values{"item": "rye bread", "size": "Small", "gift_wrap": "no"})
		r.site.expectHits(t, "rye bread,Small,false")
	})

	t.Run("a task that only reads, or opts out, leaves none", func(t *testing.T) {
		r.backend(t, inTurn(step{Tool: "read_page"}, "A form.", fills("Item", "tea")))
		assert.Empty(t, r.finish(t, r.task(t, "What is this?", tea.StartURL)).WorkflowID)
		assert.Empty(t, r.finish(t, r.task(t, "Type tea", tea.StartURL, object{"without_workflow": true})).WorkflowID)
		call[object](t, r, http.MethodPatch, "/settings", object{"acting_backend_id": teacher.id})
	})

	t.Run("a step without its effect is unconfirmed, and says what the page said", func(t *testing.T) {
		task := r.await(t, r.startReplay(t, tea.ID, workflow.Values{"item": "nothing"}), tasks.Failed)
		assert.Equal(t, workflow.CodeUnconfirmed, task.Error.Code)
		assert.Regexp(t, `^Step 4 \(click button "Add to list"\).*Sold out`, task.Error.Message)
	})

	t.Run("a step is mended once, and the next run is free", func(t *testing.T) {
		r.site.page("tea", `<button onclick="hit('wrong')">Clear list</button>`+strings.Replace(teaForm, "Add to list", "Put on list", 1))
		teacher.answerSideRequests(func(p prompt) any {
			return fmt.Sprintf(`{"choice": %s}`, regexp.MustCompile(`(\d+)\. button "Put on list"`).FindStringSubmatch(p.text())[1])
		})
		assert.Equal(t, 1, r.finish(t, r.startReplay(t, tea.ID, nil)).Usage.ModelCalls)
		r.replayFree(t, tea.ID, nil)
		r.site.expectHits(t, "green tea,Large,true", "green tea,Large,true")

		latest := items[workflow.Version](t, r, "/workflows/"+tea.ID+"/versions")[0]
		assert.Equal(t, workflow.AfterMend, latest.Origin)
		require.Len(t, latest.Changes, 2)
		assert.Equal(t, []string{`click button "Add to list"`, `click button "Put on list"`}, inWords([]workflow.Step{latest.Changes[0].Step, latest.Changes[1].Step}))
	})

	t.Run("a model runs one by its name", func(t *testing.T) {
		call[object](t, r, http.MethodPatch, "/workflows/"+tea.ID, object{"name": "Note an item"})
		asked := object{"name": "note an item", "params": []object{{"name": "item", "value": "jam"}}}
		model := r.backend(t, inTurn(step{Tool: "replay_workflow", Args: object{"name": "tea"}}, step{Tool: "replay_workflow", Args: asked}))
		r.finish(t, r.task(t, "Note jam", tea.StartURL))
		r.site.expectHits(t, "jam,Large,true")
		assert.Contains(t, model.lastTurn().text(), `"Note an item" item="green tea"`)
		assert.Contains(t, model.lastTurn().last(), "The workflow has run.")
	})

	t.Run("a row is found by the value that chose it", func(t *testing.T) {
		list := func(names ...string) string {
			page := `<label>Search <input></label><ul>`
			for _, name := range names {
				page += fmt.Sprintf(`<li><b>%s</b> <i>since %d</i> <button onclick="hit('%[1]s')">Open</button>`, name, len(name))
			}
			return r.site.page("people", page)
		}
		open, _ := r.teach(t, "Show the file of Grace", list("Ada Byron", "Grace Hopper"), fills("Search", "Grace"), clicks("Open"))
		list("Alan Turing", "Grace Hopper", "Ada Byron")
		r.replayFree(t, open.ID, workflow.Values{"search": "Alan"})
		r.site.expectHits(t, "Grace Hopper", "Alan Turing")

		each := open.Steps[1]
		each.Do, each.Steps, each.Effect = workflow.Each, []workflow.Step{each}, nil
		each.Target = &workflow.Target{Role: "button", Name: "Open"}
		open.Steps = []workflow.Step{each}
		r.replayFree(t, r.revise(t, open).ID, nil)
		r.site.expectHits(t, "Alan Turing", "Grace Hopper", "Ada Byron")
	})

	t.Run("a cell that is named by its value stays with its record, however long the row's markup", func(t *testing.T) {
		stock := func(rows ...[2]string) string {
			page := `<p id="said"></p><table><tr><th>Title<th>Copies<th>Shelf`
			for _, row := range rows {
				page += fmt.Sprintf(`<tr><td>%s<td><button onclick="hit('%[1]s'); said.textContent = 'Counted'">%s</button><td>North%2000s`, row[0], row[1], "")
			}
			return r.site.page("stock", page)
		}
		open, _ := r.teach(t, "Count the copies again", stock([2]string{"Atlas", "9"}, [2]string{"Primer", "4"}), clicks("9"))
		stock([2]string{"Primer", "9"}, [2]string{"Atlas", "9"})
		r.replayFree(t, open.ID, nil)
		r.site.expectHits(t, "Atlas", "Atlas")
		assert.Contains(t, open.Steps[0].Target.Row, "Atlas")
	})

	t.Run("picks become parameters, and dialogs and tabs are followed", func(t *testing.T) {
		help := r.site.page("help", "Trains leave hourly")
		page := r.site.page("trip", `<a href="`+help+`" target="_blank">Help</a>
			<label><input type="radio" name="seat" value="aisle"> Aisle</label><label><input type="radio" name="seat" value="window"> Window</label>
			<label>City <input id="city" oninput="hints.innerHTML = '<li role=option>' + value + ' Central'"></label>
			<ul id="hints" role="listbox" onclick="city.value = event.target.textContent"></ul>
			<button onclick="confirm('Go?') && hit([city.value, document.querySelector(':checked').value])">Look</button>`)
		back := script(func(p prompt) any {
			return step{Tool: "switch_tab", Args: object{"tab": regexp.MustCompile(`Tab (\d+): "trip"`).FindStringSubmatch(p.last())[1]}}
		})
		trip, _ := r.teach(t, "Look for a trip", page, clicks("Help"), step{Tool: "list_tabs"}, back, clicks("Aisle"),
			fills("City", "Porto"), clicks("Porto Central"), clicks("Look"), step{Tool: "handle_dialog", Args: object{"accept": true}})
		r.replayFree(t, trip.ID, workflow.Values{"seat": "Window", "city": "Lyon"})
		r.site.expectHits(t, "Porto Central,aisle", "Lyon Central,window")
	})

	t.Run("a click that a restart interrupts is not repeated", func(t *testing.T) {
		var notes atomic.Int32
		release := make(chan struct{})
		free := sync.OnceFunc(func() { close(release) })
		defer free()
		r.site.HandleFunc("/note", func(http.ResponseWriter, *http.Request) {
			if notes.Add(1) == 2 {
				<-release
			}
		})
		page := r.site.page("jot", `<button onclick="const r = new XMLHttpRequest(); r.open('GET', '/note', false); r.send()">Note it</button>
			<button onclick="hit('end')">Finish</button>`)
		note, _ := r.teach(t, "Note it", page, clicks("Note it"), clicks("Finish"))
		id := r.startReplay(t, note.ID, nil)
		until(t, "the click", func() bool { return notes.Load() == 2 })
		r.stop(t)
		free()
		r.start(t)
		r.finish(t, id)
		r.site.expectHits(t, "end", "end")
		assert.EqualValues(t, 2, notes.Load())
	})
}
