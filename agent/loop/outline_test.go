package loop_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	. "errand/agent/agenttest"
	"errand/agent/browser"
	"errand/agent/tasks"
)

// catalogue is a page of several parts, whose last control is the only one about kettles.
func catalogue(r *Rig) string {
	controls := []*Control{Link("Settings", shop)}
	for i := range 150 {
		controls = append(controls, Link(fmt.Sprint("Garden chair, model ", i), shop))
	}
	reserve := Button("Reserve the steel kettle", func(tab *Tab) { tab.Post(Post{Data: "kettle"}) })
	return page(r, shop, nil, append(controls, reserve)...)
}

func TestALongPageIsOutlined(t *testing.T) {
	const goal = "Reserve a kettle"
	small := func(name string, test func(*testing.T, *Rig)) {
		scene(t, name, func(t *testing.T, r *Rig) {
			backend(r, 4096, tasks.JSONMode)
			test(t, r)
		})
	}

	small("the first turn shows, points at and admits a control from its end", func(t *testing.T, r *Rig) {
		r.Model.Plays(Click("Reserve the steel kettle"))
		r.Done(r.Goal(goal, catalogue(r)))
		first := turns(r)[0]
		assert.Regexp(t, `Named in the task: Reserve the steel kettle \[\d+\]`, first.Last())
		assert.Positive(t, first.Ref("Settings"))
		assert.Contains(t, choices(t, first, "control")["click_element"], fmt.Sprintf("Reserve the steel kettle [%d]", first.Ref("Reserve the steel kettle")))
		assert.Equal(t, []string{"kettle"}, r.Browser.Posted())
		assert.NotContains(t, turns(r)[1].Last(), "Named in the task")
	})

	small("reading again shows other lines, and a part is given as it is", func(t *testing.T, r *Rig) {
		r.Model.Plays(readPage, Call{Tool: "read_page", Args: args{"part": 2}})
		r.Done(r.Goal(goal, catalogue(r)))
		assert.Contains(t, turns(r)[1].Last(), "Garden chair")
		assert.NotContains(t, turns(r)[1].Last(), `link "Settings"`)
		assert.Contains(t, turns(r)[2].Last(), "part 2 of")
	})

	small("a page that is to be summed up comes in its order", func(t *testing.T, r *Rig) {
		r.Done(r.Goal("Sum up this page", catalogue(r)))
		assert.Contains(t, turns(r)[0].Last(), "part 1 of")
	})

	small("an extension that gives no layout keeps its readings", func(t *testing.T, r *Rig) {
		r.Browser.Intercept(func(_ context.Context, command browser.Command, run func() browser.Result) (browser.Result, error) {
			if command.Op.Layout != nil {
				return browser.Failure(browser.FaultOther, "This extension does not know that command."), nil
			}
			return run(), nil
		})
		r.Done(r.Goal("Is there a kettle?", catalogue(r)))
		assert.Contains(t, turns(r)[0].Last(), "part 1 of")
	})

	scene(t, "a large context keeps its readings", func(t *testing.T, r *Rig) {
		backend(r, 32768, tasks.NativeMode)
		r.Done(r.Goal("Is there a kettle?", catalogue(r)))
		assert.Contains(t, turns(r)[0].Last(), "part 1 of")
	})

	small("dropping turns costs no request", func(t *testing.T, r *Rig) {
		var steps []any
		for i := range 8 {
			steps = append(steps, goTo(page(r, fmt.Sprint(shop, "/", i), filler(i, 90))))
		}
		r.Model.Plays(steps...)
		r.Done(r.Goal("Is there a kettle?", catalogue(r)))
		_, sides := r.Model.Requests()
		assert.Contains(t, lastTurn(r).Text(), "Done so far")
		assert.Empty(t, sides)
	})
}
