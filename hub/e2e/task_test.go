package e2e

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

const shoppingList = `<label>Item <input id="item"></label> <button onclick="hit(item.value)">Add to list</button>`

var (
	fillTea = step{Tool: "fill_input", On: "Item", Args: object{"value": "green tea"}}
	addIt   = step{Tool: "click_element", On: "Add to list"}
)

func TestTasks(t *testing.T) {
	r := newRig(t).pair(t)
	list := r.site.page("list", shoppingList)

	t.Run("a form is filled as the model says", func(t *testing.T) {
		r.backend(t, inTurn(fillTea, addIt))
		task := r.finish(t, r.task(t, "Put green tea on my list", list))
		r.site.expectHits(t, "green tea")
		assert.Equal(t, "Finished.", task.Answer)
	})
}
