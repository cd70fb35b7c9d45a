package loop

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"errand/agent/ask"
	"errand/agent/browser"
	"errand/agent/budget"
	"errand/agent/goal"
	"errand/agent/steer"
	"errand/agent/tools"
)

const maxSummaryParts = 40

func (r *run) askTool() tools.Tool {
	return tools.Tool{
		Name: steer.AskUser, Risk: tools.Safe, Core: true, Description: "Ask the user, or hand over for a login or CAPTCHA.",
		Params: []tools.Param{
			{Name: "question", Aliases: []string{"text", "message"}, Type: tools.String, Required: true},
			{Name: "handover", Type: tools.Boolean},
		},
		Run: func(ctx context.Context, call *tools.Call) (browser.Result, error) {
			question := ask.Approval{ID: call.ID, Kind: ask.Question, Summary: call.Args.String("question")}
			if call.Args.Bool("handover") {
				question.Kind = ask.Handover
			}
			answer, err := r.env.Ask(ctx, question)
			r.keepPreferences(ctx, goal.Parse(answer.Answer))
			text := userSays + answer.Answer
			switch {
			case answer.State != ask.Approved:
				text = "The user declined. " + answer.Answer
			case question.Kind == ask.Handover:
				text = "The user has finished. Read the page again. " + answer.Answer
			case answer.Answer == "":
				text = "The user agrees."
			}
			return browser.Result{OK: true, Text: strings.TrimSpace(text)}, err
		},
	}
}

func (r *run) summarizeTool() tools.Tool {
	return tools.Tool{
		Name: "summarize_page", Aliases: []string{"summarise_page"}, Risk: tools.Safe,
		Description: "Read all parts of a long page and sum them up.",
		Params:      []tools.Param{{Name: "question", Aliases: []string{"focus", "query"}, Type: tools.String}},
		Run:         r.summarizePage,
	}
}

func (r *run) summarizePage(ctx context.Context, call *tools.Call) (browser.Result, error) {
	var whole strings.Builder
	var first browser.Result
	for part := 1; part <= min(max(first.Parts, 1), maxSummaryParts); part++ {
		read, err := call.Look(ctx, browser.Op{Read: &browser.Read{Part: part}})
		if err != nil || !read.OK && part == 1 {
			return read, err
		}
		if part == 1 {
			first = read
		}
		whole.WriteString(anyRef.ReplaceAllString(read.Text, "") + "\n")
	}
	purpose, room := cmp.Or(call.Args.String("question"), r.task.Goal), min(r.shares().Result, maxNoteRoom*2)
	first.Text = cmp.Or(r.model.Summarise(ctx, whole.String(), purpose, room*3/4), budget.Excerpt(whole.String(), purpose, room*3/4))
	if first.Parts > maxSummaryParts {
		first.Text += fmt.Sprintf("\n(Parts %d to %d were not read.)", maxSummaryParts+1, first.Parts)
	}
	return first, context.Cause(ctx)
}
