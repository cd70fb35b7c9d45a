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
	"errand/agent/tasks"
	"errand/agent/tools"
	"errand/internal/failure"
)

const (
	maxSummaryParts = 40
	noAnswerGiven   = "The user gave no answer."
)

var handoverDeclined = failure.Define(tasks.CodeBlocked, "goal_handover_declined", "You declined to take over in the tab.")

func (r *run) askTool() tools.Tool {
	return tools.Tool{
		Name: steer.AskUser, Risk: tools.Safe, Core: true, Description: "Ask the user, or hand over for a login or CAPTCHA.",
		Params: []tools.Param{
			{Name: "question", Aliases: []string{"text", "message"}, Type: tools.String, Required: true},
			{Name: "handover", Type: tools.Boolean},
		},
		Record: tools.NotRecorded("a workflow takes its values as parameters, and hands over for a login by itself"),
		Run:    r.askUser,
	}
}

// askUser gives the user's own words, where they answer a question, as the result's lines.
func (r *run) askUser(ctx context.Context, call *tools.Call) (browser.Result, error) {
	question := ask.Approval{ID: call.ID, Kind: ask.Question, Summary: call.Args.String("question")}
	if call.Args.Bool("handover") {
		question.Kind = ask.Handover
	}
	answer, err := r.env.Ask(ctx, question)
	r.heed(ctx, goal.Parse(answer.Answer))
	result := browser.Result{OK: true}
	switch {
	case answer.State != ask.Approved:
		result.Text = "The user declined. " + answer.Answer
		if question.Kind == ask.Handover {
			result.Reason = handoverDeclined.New()
		}
	case question.Kind == ask.Handover:
		result.Text = "The user has finished. Read the page again. " + answer.Answer
	case answer.Answer == "":
		result.Text = noAnswerGiven
	default:
		result.Text = userSays + answer.Answer
		result.Lines = budget.LinesOf(answer.Answer)
	}
	result.Text = strings.TrimSpace(result.Text)
	return result, err
}

func (r *run) summarizeTool() tools.Tool {
	return tools.Tool{
		Name: "summarize_page", Aliases: []string{"summarise_page"}, Risk: tools.Safe,
		Description: "Read all parts of a long page and sum them up.",
		Params:      []tools.Param{{Name: "question", Aliases: []string{"focus", "query"}, Type: tools.String}},
		Record: tools.RecordedBy(func(tools.Done) ([]tools.Step, error) {
			return []tools.Step{{Kind: "read", SumsUp: true}}, nil
		}),
		Run: r.summarizePage,
	}
}

func (r *run) summarizePage(ctx context.Context, call *tools.Call) (browser.Result, error) {
	var whole budget.Page
	var first browser.Result
	for part := 1; part <= min(max(first.Parts, 1), maxSummaryParts); part++ {
		read, err := call.Look(ctx, browser.Op{Read: &browser.Read{Part: part}})
		if err != nil || !read.OK && part == 1 {
			return read, err
		}
		if part == 1 {
			first = read
		}
		whole.Add(read.Lines, read.Controls)
	}
	purpose := cmp.Or(call.Args.String("question"), r.task.Goal)
	tokens := min(r.shares().Result, maxNoteRoom*2) * 3 / 4
	text := r.model.Summarise(ctx, whole.Lines.Markdown(), purpose, tokens)
	if text == "" {
		text = whole.Excerpt(purpose, tokens)
	}
	if first.Parts > maxSummaryParts {
		text += fmt.Sprintf("\n(Parts %d to %d were not read.)", maxSummaryParts+1, first.Parts)
	}
	return browser.Result{OK: true, Text: text, Page: first.Page}, context.Cause(ctx)
}
