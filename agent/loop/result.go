package loop

import (
	"cmp"
	"strings"

	"errand/agent/act"
	"errand/agent/browser"
	"errand/agent/budget"
	"errand/agent/steer"
	"errand/agent/tasks"
	"errand/agent/tools"
	"errand/internal/words"
)

const dialogAdvice = `Answer it with more_tools: name "handle_dialog", arguments {"accept": true or false}.`

// messageOf is what an action shows, as text for the model and as types for the loop.
func (r *run) messageOf(tool tools.Tool, action act.Action) tasks.Message {
	outcome := tasks.Outcome{Navigated: action.Navigated, Page: action.Page, Lines: action.Lines, Controls: action.Controls}
	if action.Part > 0 {
		outcome.Parts = action.Parts
	} else { // a report of changes that is this long may have run out of room
		outcome.Partial = len([]rune(action.Text)) > r.readingChars()/2
	}
	if len(action.Lines) == 0 && (!tool.Acts || action.Page == nil) { // a table, a summary, a workflow's output
		outcome.Lines = budget.LinesOf(action.Text)
	}
	return tasks.Message{Content: action.Text, Advice: action.Hint, Outcome: outcome}
}

// resultOf is the result of the model's call, which has that fingerprint.
func (r *run) resultOf(tool tools.Tool, action act.Action, call string) tasks.Message {
	result := r.messageOf(tool, action)
	outcome := &result.Outcome
	outcome.Call = call
	outcome.Step = stepOf(action)
	outcome.Tool = tool.Name
	outcome.Acted = tool.Acts
	outcome.Trusted = tool.Name == steer.AskUser || tool.Name == steer.MoreTools ||
		action.Fault == browser.FaultArguments || action.State == act.Blocked
	if len(action.Elements) > 0 {
		outcome.Ref = action.Elements[0].Ref
	}
	if action.State != act.Done {
		outcome.Fault = cmp.Or(action.Fault, browser.FaultOther)
	}
	if args, err := tool.Parse(action.Arguments); err == nil {
		outcome.Typed = args.String("value")
		outcome.Submitted = args.Bool("submit")
	}
	if tool.Name == steer.AskUser {
		outcome.Said = action.Lines.Plain()
	}
	if action.Changed || !tool.Acts {
		outcome.Effect = effectOf(action)
	}
	if r.state.Destination != nil && action.Navigated && action.Page != nil && action.State == act.Done {
		replaceContent(&result, "Now at "+action.Page.URL) // a goal that is only navigation sends no page text
	}
	r.keepWithinShare(&result)
	if r.model.Tight() && !r.model.JSON && action.Page != nil && action.Page.Dialog {
		result.Advice = dialogAdvice
	}
	return result
}

func stepOf(action act.Action) string {
	return aimOf(action) + mishapOf(action)
}

func aimOf(action act.Action) string {
	return strings.TrimSpace(action.Tool + " " + words.Shorten(action.Target, 60))
}

func mishapOf(action act.Action) string {
	switch {
	case action.State == act.Unknown, action.State == act.Blocked && action.Changed:
		return " (may have happened; do not repeat)"
	case action.State != act.Done:
		return " (failed)"
	}
	return ""
}

// effectOf is equal for actions that showed the same, whatever refs their controls got.
func effectOf(action act.Action) string {
	if len(action.Controls) == 0 {
		return fingerprint(action.Text)
	}
	page := cmp.Or(action.Page, &browser.Page{})
	shown := []string{page.URL, page.Title, action.Lines.Markdown()}
	for _, control := range action.Controls {
		shown = append(shown, control.Role, control.Name, control.Value)
	}
	return fingerprint(shown)
}

// replaceContent puts a text with no controls in the place of a reading.
func replaceContent(message *tasks.Message, text string) {
	message.Content = text
	message.Outcome.Lines = budget.LinesOf(text)
	message.Outcome.Controls = nil
	message.Outcome.Parts = 0
	message.Outcome.Partial = true
}

func shownBy(message tasks.Message) budget.Page {
	return budget.Page{Lines: message.Outcome.Lines, Controls: message.Outcome.Controls}
}
