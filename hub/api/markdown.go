package api

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"time"

	"errand/agent/act"
	"errand/agent/ask"
	"errand/agent/tasks"
	"errand/hub/store"
	"errand/internal/words"
)

// plainText keeps what a user or a page wrote from being read as markup.
var plainText = strings.NewReplacer(`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`, "<", "&lt;", "#", `\#`, "&", "&amp;")

// transcriptMarkdown writes a conversation for reading. Its layout has no words, so it suits any language.
func transcriptMarkdown(transcript store.Transcript) []byte {
	var out bytes.Buffer
	fmt.Fprintf(&out, "# %s\n", oneLine(transcript.Title))
	for _, task := range transcript.Tasks {
		fmt.Fprintf(&out, "\n## %s\n", task.CreatedAt.UTC().Format("2006-01-02 15:04 MST"))
		if task.ContinuesID == "" {
			fmt.Fprintf(&out, "\n> %s\n", strings.ReplaceAll(plainText.Replace(task.Goal), "\n", "\n> "))
		}
		if steps := stepLines(transcript, task); len(steps) > 0 {
			fmt.Fprintf(&out, "\n- %s\n", strings.Join(steps, "\n- "))
		}
		switch {
		case task.Status == tasks.Done:
			fmt.Fprintf(&out, "\n%s\n", holdMarkup.Replace(task.Answer))
		case task.Error != nil:
			fmt.Fprintf(&out, "\n`%s` %s\n", task.Error.Code, oneLine(task.Error.Message))
		default:
			fmt.Fprintf(&out, "\n`%s`\n", task.Status)
		}
		for _, flag := range task.Flags {
			fmt.Fprintf(&out, "\n`%s` %s\n", flag.Code, oneLine(flag.Message))
		}
	}
	return inert(out.Bytes())
}

// stepLines are a task's actions, questions and remarks, in the order in which they began.
func stepLines(transcript store.Transcript, task tasks.Task) (lines []string) {
	type step struct {
		at   time.Time
		line string
	}
	var steps []step
	add := func(taskID string, at time.Time, format string, args ...any) {
		if taskID == task.ID {
			steps = append(steps, step{at, strings.TrimSpace(fmt.Sprintf(format, args...))})
		}
	}
	for _, action := range transcript.Actions {
		outcome := ""
		if action.State != act.Done {
			outcome = "→ `" + string(action.State) + "`"
		}
		add(action.TaskID, action.CreatedAt, "`%s` %s %s", action.Tool, oneLine(action.Target), outcome)
	}
	for _, approval := range transcript.Approvals {
		answer := "`" + string(approval.State) + "`"
		if approval.State == ask.Approved && approval.Answer != "" {
			answer = "**" + oneLine(approval.Answer) + "**"
		}
		add(approval.TaskID, approval.CreatedAt, "%s → %s", oneLine(approval.Summary), answer)
	}
	for _, remark := range transcript.Remarks {
		add(remark.TaskID, remark.CreatedAt, "**%s**", oneLine(remark.Text))
	}
	slices.SortStableFunc(steps, func(a, b step) int { return a.at.Compare(b.at) })
	for _, step := range steps {
		lines = append(lines, step.line)
	}
	return lines
}

func oneLine(text string) string {
	return plainText.Replace(words.Line(text))
}
