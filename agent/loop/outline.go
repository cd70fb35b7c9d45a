package loop

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"errand/agent/act"
	"errand/agent/browser"
	"errand/agent/budget"
	"errand/agent/goal"
	"errand/agent/llm"
	"errand/agent/outline"
	"errand/agent/tasks"
	"errand/agent/tools"
	"errand/internal/words"
)

const (
	// maxReportTokens is the longest report of an action's changes that is shown as it is.
	maxReportTokens = 220
	// outlinePercent is the part of a reading's share that an outline takes. On a CPU its tokens are the turn's time.
	outlinePercent   = 70
	maxOutlineTokens = 640
	// busyControls is the most controls on a page that a weak model is shown with no ranking.
	busyControls  = 24
	outlineFooter = "(Only a part. For the rest: find_in_page, or read_page.)"
)

// longPage is a page that does not fit one reading, or has many controls, as it last was. It is not stored: after a restart the next
// outline only repeats more.
type longPage struct {
	url    string
	layout *browser.Layout
	likely []int
	opened bool
	whole  bool // it is no longer than an outline, so it is only ranked
}

// showOutline puts an outline in the place of a reading, or of a long report of changes, if the page does not fit.
// Where the browser gives no layout, as extension 0.1.0 does not, the result stays as it is.
func (r *run) showOutline(ctx context.Context, tool tools.Tool, action act.Action, result *tasks.Message) error {
	if result.Outcome.Navigated || result.Outcome.Parts == 1 {
		r.longPage = longPage{}
	}
	mayBeLong := r.longPage.layout != nil || result.Outcome.Parts > 1 || result.Outcome.Partial
	mayBeBusy := r.model.NeedsHelp() && len(result.Outcome.Controls) > 0
	if !mayBeLong && !mayBeBusy || !r.wantsOutline(tool, action) {
		return nil
	}
	found, err := r.env.Actor.Look(ctx, r.session(), browser.Op{Layout: &browser.Empty{}})
	if err != nil || found.Layout == nil {
		return err
	}
	fits := result.Outcome.Parts <= 1 && fitsOneReading(*found.Layout, r.readingChars())
	if fits && (!r.model.NeedsHelp() || len(found.Layout.Controls) <= busyControls) {
		r.longPage = longPage{}
		return nil
	}
	request := r.outlineRequest(*found.Layout, *result)
	if tool.Name == tools.Find {
		r.showAround(request, argumentsOf(tool, action).String("query"), result)
		return nil
	}
	if tool.Acts {
		request.Before = r.longPage.layout
	}
	request.More = !tool.Acts && len(request.Told) > 0
	moved := action.Page.URL != r.longPage.url
	if !moved && action.Receipt != nil && len(action.Receipt.Requests) > 0 {
		request.Tokens /= 2 // after a save it mostly matters what the site said
	}
	whole := fits && outline.Tokens(*found.Layout) <= request.Tokens
	lead := leadOf(action, moved || !tool.Acts)
	request.Tokens -= budget.Estimate(lead + outlineFooter)
	chosen := outline.Of(request)
	r.longPage = longPage{action.Page.URL, found.Layout, chosen.Likely, chosen.Opened, whole}
	isShort := result.Outcome.Parts == 0 && budget.Estimate(action.Text) <= maxReportTokens
	// An action that is read back from the journal has no lead, and only its text says what was done.
	if whole && result.Outcome.Parts == 1 || isShort || len(chosen.Lines) == 0 || tool.Acts && action.Lead == "" {
		return nil
	}
	result.Content = strings.TrimSpace(strings.Join([]string{lead, chosen.Text, outlineFooter}, "\n"))
	result.Advice = action.Hint
	result.Outcome.Lines = chosen.Lines
	result.Outcome.Controls = chosen.Controls
	result.Outcome.Partial = true
	if request.More {
		result.Outcome.Effect = fingerprint(chosen.Text) // so that reading on is not taken for going round in circles
	}
	return nil
}

// leadOf is what comes before an outline: what was done, what the site said to it, and which page it is.
func leadOf(action act.Action, withAddress bool) string {
	lines := append([]string{action.Lead}, pageMessages(action)...)
	if withAddress {
		lines = append(lines, fmt.Sprintf("%s (%s)", words.Shorten(action.Page.Title, 80), words.Shorten(action.Page.URL, 200)))
	}
	return strings.Join(lines, "\n")
}

func (r *run) outlineRequest(layout browser.Layout, result tasks.Message) outline.Request {
	request := outline.Request{Layout: layout, Goal: r.ownWords(), Tokens: min(r.shares().Result*outlinePercent/100, maxOutlineTokens)}
	request.Reading = r.goal.WantsWords || r.goal.OnlyAsks || slices.ContainsFunc(r.goal.Clauses, func(c goal.Clause) bool { return !c.Acts })
	for _, done := range append(r.results(), result.Outcome) {
		if done.Acted && done.Ref != 0 {
			request.Tried = append(request.Tried, done.Ref)
		}
	}
	if !result.Outcome.Navigated {
		request.Told = r.linesTold()
	}
	return request
}

// showAround adds to what a search found the rows that it is in, since a line alone often has none of their controls.
func (r *run) showAround(request outline.Request, query string, result *tasks.Message) {
	request.Goal = query
	request.Told = slices.Concat(request.Told, result.Outcome.Lines)
	request.Tokens -= budget.Estimate(result.Content)
	around := outline.Around(request)
	if len(result.Outcome.Lines) == 0 || len(around.Lines) == 0 {
		return
	}
	result.Content += "\nWith what is around:\n" + around.Text
	result.Outcome.Lines = slices.Concat(result.Outcome.Lines, around.Lines)
	result.Outcome.Controls = slices.Concat(result.Outcome.Controls, around.Controls)
}

func argumentsOf(tool tools.Tool, action act.Action) tools.Args {
	args, _ := tool.Parse(action.Arguments) // it has run with them
	return args
}

func fitsOneReading(layout browser.Layout, chars int) bool {
	for _, line := range layout.Lines {
		chars -= utf8.RuneCountInString(line.Written) + 1
	}
	return chars >= 0
}

// wantsOutline is false where the model has asked for a certain stretch of the page, or needs it in its order.
func (r *run) wantsOutline(tool tools.Tool, action act.Action) bool {
	if !r.model.Tight() && !r.model.NeedsHelp() || r.goal.WantsSummary || r.state.Destination != nil {
		return false
	}
	if action.State != act.Done || action.Page == nil || action.Page.Dialog {
		return false
	}
	if tool.Name == tools.ReadPage {
		return argumentsOf(tool, action).Int("part") == 0
	}
	return tool.Name == tools.Find || tool.Acts && tool.Name != tools.Scroll
}

// ownWords are the goal, and what the user has added to it.
func (t *thread) ownWords() string {
	said := t.goal.Job
	for _, message := range t.messages {
		said += "\n" + message.Outcome.Said
	}
	return said
}

// linesTold are those that the prompt holds of the present document.
func (t *thread) linesTold() (lines browser.Lines) {
	for _, message := range slices.Backward(t.messages[t.state.Digested:]) {
		if message.Role != llm.Assistant {
			lines = append(lines, message.Outcome.Lines...)
		}
		if message.Outcome.Navigated {
			break
		}
	}
	return lines
}
