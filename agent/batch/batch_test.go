package batch_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/agent/act"
	. "errand/agent/agenttest"
	"errand/agent/batch"
	"errand/agent/replay"
	"errand/agent/tasks"
	"errand/agent/workflow"
)

const (
	done        = workflow.RowDone
	failed      = workflow.RowFailed
	unconfirmed = workflow.RowUnconfirmed
	skipped     = workflow.RowSkipped
	held        = workflow.Held
)

// office takes a guest in two submissions. answers says how it answers one, such as "add Bo", the next time.
type office struct {
	*Rig
	workflowID string
	answers    map[string]Post
	tabs       int           // of the next upload
	others     []string      // its further browsers
	takes      time.Duration // an ordinary answer
}

func inOffice(t *testing.T, test func(*testing.T, *office)) {
	Run(t, func(t *testing.T, r *Rig) {
		o := &office{Rig: r, answers: map[string]Post{}}
		button := func(name, verb, message string) *Control {
			return Button(name, func(tab *Tab) {
				data := verb + " " + tab.Value("Name")
				post, troubled := o.answers[data]
				if !troubled {
					post.Takes = o.takes
					post.Then = func(tab *Tab) { tab.Show(message) }
				}
				delete(o.answers, data)
				post.Data = data
				post.URL = "https://office.test/" + verb
				tab.Post(post)
			})
		}
		form := r.Browser.Serve("https://office.test/guests", func(string) *Page {
			return &Page{Controls: []*Control{Textbox("Name"), button("Add guest", "add", "Guest saved"), button("Seat guest", "seat", "Guest seated")}}
		})
		r.Model.Plays(Fill("Name", "Teacher"), Click("Add guest"), Click("Seat guest"))
		o.workflowID = r.Done(r.Goal("Add Teacher as a guest", form)).WorkflowID
		test(t, o)
	})
}

func (o *office) answer(data string, post Post) { o.Browser.With(func() { o.answers[data] = post }) }

// times is how often the site was sent something.
func (o *office) times(data string) int {
	return len(slices.DeleteFunc(o.Browser.Posted(), func(posted string) bool { return posted != data }))
}

func (o *office) upload(repeats workflow.Repeats, names ...string) workflow.Batch {
	added := workflow.Batch{
		ID: act.NewID(), OwnerID: Owner, WorkflowID: o.workflowID, BrowserID: BrowserID,
		Mode: "autonomous", Repeats: repeats, CreatedAt: time.Now(), Tabs: o.tabs, OtherBrowserIDs: o.others,
	}
	o.Store.With(func(rows *Rows) {
		rows.Batches = append(rows.Batches, added)
		for i, name := range names {
			rows.BatchRows = append(rows.BatchRows, workflow.BatchRow{
				BatchID: added.ID, OwnerID: Owner, Number: i + 1, Params: workflow.Values{"name": name}, State: workflow.Queued,
			})
		}
	})
	o.Batches.Wake(added)
	return added
}

func (o *office) rerun(of workflow.Batch, choice tasks.Choice, numbers ...int) []workflow.RowState {
	move := batch.Rerun(numbers, choice)
	o.Store.With(func(rows *Rows) {
		for i, row := range rows.BatchRows {
			if row.BatchID == of.ID && slices.Contains(move.From, row.State) && (numbers == nil || slices.Contains(numbers, row.Number)) {
				rows.BatchRows[i].State = move.To
				rows.BatchRows[i].Choice = move.Choice
			}
		}
	})
	o.Batches.Wake(of)
	return o.finish(of)
}

func (o *office) finish(of workflow.Batch) (states []workflow.RowState) {
	o.Until("the batch", func() bool {
		states = nil
		for _, row := range o.Store.RowsOf(of.ID) {
			states = append(states, row.State)
		}
		return !slices.Contains(states, workflow.Queued) && !slices.Contains(states, workflow.RowRunning)
	})
	return states
}

func (o *office) lastNews() (news replay.News) {
	time.Sleep(time.Second) // on the test's own clock, until everything waits
	o.Store.With(func(rows *Rows) { news = rows.News[len(rows.News)-1] })
	return news
}

func states(all ...workflow.RowState) []workflow.RowState { return all }

var (
	neverAnswers = Post{Takes: 12 * time.Hour}
	refuses      = Post{Status: 422, Then: func(tab *Tab) { tab.ShowError("That name is taken") }}
)

func TestARerunSendsOnlyWhatTheSiteRefused(t *testing.T) {
	inOffice(t, func(t *testing.T, o *office) {
		o.answer("add Bo", neverAnswers)
		o.answer("add Cy", refuses)
		guests := o.upload("", "Ada", "Bo", "Cy")
		require.Equal(t, states(done, unconfirmed, failed), o.finish(guests))
		assert.Contains(t, o.Store.RowsOf(guests.ID)[2].Result, "That name is taken")
		assert.Equal(t, "Rows done: 1. Failed: 1. Sent and not confirmed: 1.", o.lastNews().Message)

		assert.Equal(t, states(done, unconfirmed, done), o.rerun(guests, ""))
		assert.Equal(t, states(done, unconfirmed, done), o.rerun(guests, "", 2))
		assert.Equal(t, [3]int{1, 1, 2}, [3]int{o.times("add Ada"), o.times("add Bo"), o.times("add Cy")})
	})
}

func TestTheUserSettlesAnUnconfirmedRow(t *testing.T) {
	for choice, sent := range map[tasks.Choice]int{tasks.Taken: 1, tasks.SendAgain: 2} {
		t.Run(string(choice), func(t *testing.T) {
			inOffice(t, func(t *testing.T, o *office) {
				o.answer("seat Bo", Post{Status: 502})
				o.answer("seat Cy", Post{Status: 502})
				guests := o.upload("", "Bo", "Cy")
				require.Equal(t, states(unconfirmed, unconfirmed), o.finish(guests))

				assert.Equal(t, states(done, unconfirmed), o.rerun(guests, choice, 1))
				assert.Equal(t, 1, o.times("add Bo"), "what the site had confirmed")
				assert.Equal(t, sent, o.times("seat Bo")+o.times("seat "))
				assert.Equal(t, 1, o.times("seat Cy"))
			})
		})
	}
}

func TestARerunGoesOnAfterWhatWasConfirmed(t *testing.T) {
	inOffice(t, func(t *testing.T, o *office) {
		o.answer("seat Bo", refuses)
		guests := o.upload("", "Bo")
		require.Equal(t, states(failed), o.finish(guests))

		o.rerun(guests, "")
		assert.Equal(t, 1, o.times("add Bo"))
	})
}

func TestARowWhoseTaskIsGoneIsNotStartedAfreshIfAPartWasSent(t *testing.T) {
	inOffice(t, func(t *testing.T, o *office) {
		o.answer("seat Bo", refuses)
		guests := o.upload("", "Bo")
		o.finish(guests)
		o.Store.With(func(rows *Rows) { rows.Tasks = nil })

		assert.Equal(t, states(unconfirmed), o.rerun(guests, ""))
		assert.Equal(t, states(done), o.rerun(guests, tasks.Taken, 1))
		assert.Equal(t, 1, o.times("add Bo"))
	})
}

func TestARerunTakesUpTheTaskThatTheUserLetGoOn(t *testing.T) {
	inOffice(t, func(t *testing.T, o *office) {
		o.answer("add Bo", refuses)
		guests := o.upload("", "Bo")
		o.finish(guests)
		o.Done(o.GoOn(o.Store.RowsOf(guests.ID)[0].TaskID))

		assert.Equal(t, states(done), o.rerun(guests, ""))
		assert.Equal(t, 1, o.times("seat Bo"))
	})
}

func TestASecondUploadOfTheSameRows(t *testing.T) {
	for name, upload := range map[string]struct {
		after   time.Duration
		repeats workflow.Repeats
		ada     workflow.RowState
	}{
		"soon after":             {time.Hour, "", skipped},
		"the next day":           {workflow.RecentBatch, "", done},
		"the next day, skipping": {workflow.RecentBatch, workflow.SkipRepeats, skipped},
		"soon after, and wanted": {time.Hour, workflow.SendRepeats, done},
	} {
		t.Run(name, func(t *testing.T) {
			inOffice(t, func(t *testing.T, o *office) {
				o.answer("add Bo", Post{Status: -1})
				o.answer("add Cy", refuses)
				o.finish(o.upload("", "Ada", "Bo", "Cy"))
				time.Sleep(upload.after)

				again := o.upload(upload.repeats, "Ada", "Bo", "Cy", "Di")
				assert.Equal(t, states(upload.ada, unconfirmed, done, done), o.finish(again))
				assert.Equal(t, 1, o.times("add Bo"))
				assert.Equal(t, map[workflow.RowState]int{skipped: 1, done: 2}[upload.ada], o.times("add Ada"))

				assert.Equal(t, states(done, unconfirmed, done, done), o.rerun(again, tasks.SendAgain, 1))
				assert.Equal(t, 2, o.times("add Ada"))
			})
		})
	}
}

func TestTwoUploadsAtOnceSendEachRowOnce(t *testing.T) {
	inOffice(t, func(t *testing.T, o *office) {
		first, second := o.upload("", "Ada", "Bo", "Cy"), o.upload("", "Ada", "Bo", "Cy")
		o.finish(first)
		o.finish(second)
		assert.Equal(t, [3]int{1, 1, 1}, [3]int{o.times("add Ada"), o.times("add Bo"), o.times("add Cy")})
	})
}

func TestARestartWhileARowIsInFlightRepeatsNothing(t *testing.T) {
	inOffice(t, func(t *testing.T, o *office) {
		o.answer("add Bo", Post{Takes: 25 * time.Second, Then: func(tab *Tab) { tab.Show("Guest saved") }})
		guests := o.upload("", "Ada", "Bo", "Cy")
		o.Until("the submission", func() bool { return o.times("add Bo") == 1 })
		o.Restart()

		assert.Equal(t, states(done, done, done), o.finish(guests))
		assert.Equal(t, 1, o.times("add Bo"))
	})
}

func TestStoppingARowInFlightPausesTheBatch(t *testing.T) {
	inOffice(t, func(t *testing.T, o *office) {
		o.answer("add Ada", neverAnswers)
		guests := o.upload("", "Ada", "Bo")
		o.Until("the submission", func() bool { return o.times("add Ada") == 1 && o.Store.RowsOf(guests.ID)[0].TaskID != "" })
		o.Runner.Stop(o.Store.RowsOf(guests.ID)[0].TaskID)

		assert.Equal(t, states(unconfirmed, held), o.finish(guests))
	})
}

func TestThreeFailuresInARowPauseABatch(t *testing.T) {
	inOffice(t, func(t *testing.T, o *office) {
		for _, name := range []string{"A", "B", "D", "E", "F"} {
			o.answer("add "+name, refuses)
		}
		guests := o.upload("", "A", "B", "C", "D", "E", "F", "G")

		assert.Equal(t, states(failed, failed, done, failed, failed, failed, held), o.finish(guests))
		assert.Equal(t, "Rows done: 1. Failed: 5. Held: 1. 3 rows failed one after the other.", o.lastNews().Message)
	})
}
