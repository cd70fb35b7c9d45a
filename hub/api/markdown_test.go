package api

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"errand/agent/tasks"
	"errand/hub/store"
	"errand/internal/failure"
)

func TestAnExportedAnswerKeepsItsFlags(t *testing.T) {
	flag := failure.Failure{Code: tasks.FlagUnseen, Message: "No page showed this, so check it: 4.90"}
	var transcript store.Transcript
	transcript.Tasks = []tasks.Task{{Status: tasks.Done, Answer: "It is 4.90.", Flags: []failure.Failure{flag}}}
	assert.Contains(t, string(transcriptMarkdown(transcript)), "It is 4.90.\n\n`unseen` "+flag.Message)
}
