package loop

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"errand/agent/replay"
	"errand/agent/tasks"
	"errand/agent/tools"
	"errand/agent/vision"
)

func TestEveryToolSaysHowItIsJudgedAndRecorded(t *testing.T) {
	r := &run{job: &Job{}, thread: &thread{task: &tasks.Task{}}, tools: append(tools.Browser(nil), new(replay.Job).Tool(nil))}
	all := r.toolbox(vision.Eyes{}.Tools())
	assert.NoError(t, append(all, r.moreTool(all)).Check())
}
