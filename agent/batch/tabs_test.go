package batch_test

import (
	"context"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	. "errand/agent/agenttest"
	"errand/agent/browser"
	"errand/agent/tasks"
	"errand/agent/workflow"
)

const laptop = "laptop"

func guestList(count int) (names []string) {
	for i := range count {
		names = append(names, fmt.Sprint("Guest ", i+1))
	}
	return names
}

// inTabs is an office that takes two seconds to answer, with uploads in so many tabs.
func inTabs(t *testing.T, tabs int, test func(*testing.T, *office)) {
	inOffice(t, func(t *testing.T, o *office) {
		o.tabs = tabs
		o.Browser.With(func() { o.takes = 2 * time.Second })
		test(t, o)
	})
}

func (o *office) running(of workflow.Batch) []workflow.BatchRow {
	return slices.DeleteFunc(o.Store.RowsOf(of.ID), func(row workflow.BatchRow) bool {
		return row.State != workflow.RowRunning || row.TaskID == ""
	})
}

func (o *office) assertEachOnce(names []string) {
	for _, name := range names {
		assert.Equal(o.T, [2]int{1, 1}, [2]int{o.times("add " + name), o.times("seat " + name)}, name)
	}
}

func allDone(count int) []workflow.RowState { return slices.Repeat(states(done), count) }

func TestRowsFillTheTabsOfEachBrowserOnceOneIsDoneThere(t *testing.T) {
	inTabs(t, 3, func(t *testing.T, o *office) {
		o.others = []string{laptop}
		names := guestList(20)
		guests := o.upload("", names...)
		most := map[string]int{}
		o.Until("the last row", func() bool {
			open, proven := map[string]int{}, map[string]bool{}
			rows := o.Store.RowsOf(guests.ID)
			for _, row := range rows {
				proven[row.BrowserID] = proven[row.BrowserID] || row.State == done
				if row.State == workflow.RowRunning && row.TaskID != "" {
					open[row.BrowserID]++
				}
			}
			for id, count := range open {
				most[id] = max(most[id], count)
				require.True(t, count == 1 || proven[id])
			}
			return rows[19].State == done
		})
		assert.Equal(t, allDone(20), o.finish(guests))
		assert.Equal(t, map[string]int{BrowserID: 3, laptop: 3}, most)
		o.assertEachOnce(names)
		assert.Equal(t, "Rows done: 20. Failed: 0.", o.lastNews().Message)
		o.Store.With(func(rows *Rows) { assert.Len(t, rows.News, 1) })
	})
}

func TestRestartsRepeatNothingInAnyTab(t *testing.T) {
	inTabs(t, 4, func(t *testing.T, o *office) {
		names := guestList(16)
		guests := o.upload("", names...)
		for range 12 {
			time.Sleep(1300 * time.Millisecond)
			o.Restart()
		}
		assert.Equal(t, allDone(16), o.finish(guests))
		o.assertEachOnce(names)
	})
}

func TestStoppingOneTabLetsTheOthersFinishAndHoldsTheRest(t *testing.T) {
	inTabs(t, 3, func(t *testing.T, o *office) {
		o.answer("add Guest 3", neverAnswers)
		guests := o.upload("", guestList(6)...)
		o.Until("three tabs", func() bool { return o.times("add Guest 3") == 1 && len(o.running(guests)) == 3 })
		o.Runner.Stop(o.Store.RowsOf(guests.ID)[2].TaskID)

		assert.Equal(t, states(done, done, unconfirmed, done, held, held), o.finish(guests))
		assert.Equal(t, states(done, done, unconfirmed, done, held, held), o.rerun(guests, ""))
		assert.Equal(t, 1, o.times("add Guest 3"))
	})
}

func TestTheRowsOfABrowserThatGoesAway(t *testing.T) {
	for name, leaves := range map[string]struct {
		at    func(browser.Op) bool
		state workflow.RowState
	}{
		"go to another if nothing was sent": {func(op browser.Op) bool { return op.Fill != nil }, done},
		"wait for the user if it may be":    {func(op browser.Op) bool { return op.Click != nil }, unconfirmed},
	} {
		t.Run(name, func(t *testing.T) {
			inTabs(t, 2, func(t *testing.T, o *office) {
				o.others = []string{laptop}
				o.Browser.Intercept(func(ctx context.Context, command browser.Command, run func() browser.Result) (browser.Result, error) {
					result := run()
					if task, _ := o.Store.Task(ctx, Owner, command.Session); task.BrowserID == laptop && leaves.at(command.Op) {
						o.Browser.SetAway(laptop, true)
						return browser.Result{}, browser.ErrLost
					}
					return result, nil
				})
				guests := o.upload("", guestList(5)...)
				assert.Equal(t, states(done, leaves.state, done, done, done), o.finish(guests))
				assert.Equal(t, 1, o.times("add Guest 2"))
			})
		})
	}
}

func TestABrowserGetsRowsOnlyWhileItIsConnected(t *testing.T) {
	inTabs(t, 1, func(t *testing.T, o *office) {
		o.others = []string{laptop}
		o.Browser.SetAway(BrowserID, true)
		o.answer("add Guest 2", neverAnswers)
		guests := o.upload("", guestList(3)...)
		o.Until("the second row", func() bool { return o.times("add Guest 2") == 1 })
		o.Browser.SetAway(BrowserID, false)

		assert.Equal(t, states(done, unconfirmed, done), o.finish(guests))
		rows := o.Store.RowsOf(guests.ID)
		assert.Equal(t, [3]string{laptop, laptop, BrowserID}, [3]string{rows[0].BrowserID, rows[1].BrowserID, rows[2].BrowserID})
	})
}

func TestARowThatIsPartlySentGoesOnInItsOwnBrowser(t *testing.T) {
	inTabs(t, 2, func(t *testing.T, o *office) {
		o.others = []string{laptop}
		o.answer("seat Guest 2", Post{Status: 502})
		guests := o.upload("", guestList(2)...)
		require.Equal(t, states(done, unconfirmed), o.finish(guests))

		assert.Equal(t, allDone(2), o.rerun(guests, tasks.Taken, 2))
		assert.Equal(t, laptop, o.Store.RowsOf(guests.ID)[1].BrowserID)
		o.assertEachOnce(guestList(2))
	})
}

func TestTabsShareThePaceAndTheDaysCount(t *testing.T) {
	inTabs(t, 4, func(t *testing.T, o *office) {
		o.Store.With(func(rows *Rows) {
			rows.Rules.Limits.Pacing = true
			rows.Rules.Limits.DailyActions = 20
		})
		var paced []time.Time
		o.Browser.Intercept(func(_ context.Context, command browser.Command, run func() browser.Result) (browser.Result, error) {
			if command.Paced {
				o.Browser.With(func() { paced = append(paced, time.Now()) })
			}
			return run(), nil
		})
		assert.Contains(t, o.finish(o.upload("", guestList(16)...)), held)
		require.Len(t, paced, 20)
		for i := 1; i < len(paced); i++ {
			assert.GreaterOrEqual(t, paced[i].Sub(paced[i-1]), 700*time.Millisecond)
		}
	})
}
