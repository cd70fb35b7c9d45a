package scheduler

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/agent/tasks"
	"errand/internal/failure"
)

func TestTheNewsOfARunBeginsWithItsFlags(t *testing.T) {
	flag := failure.Failure{Code: tasks.FlagUnseen, Key: "flag_unseen", Message: "No page showed this, so check it: 4.90"}
	var run Run
	run.endAs(tasks.Task{Status: tasks.Done, Answer: strings.Repeat("It is 4.90. ", newsRunes), Flags: []failure.Failure{flag}})
	var schedule Schedule
	(&Scheduler{Ledger: &Ledger{}, Now: time.Now}).close(&schedule, run)

	require.NotNil(t, schedule.News)
	assert.Equal(t, RunDone, schedule.News.Event)
	assert.True(t, strings.HasPrefix(schedule.News.Message, flag.Message+"\n\nIt is 4.90."), schedule.News.Message)
	assert.Equal(t, failure.Phrases{&flag}, schedule.News.Wording.Phrases)
}
