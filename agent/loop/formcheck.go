package loop

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"errand/agent/browser"
	"errand/agent/tasks"
	"errand/agent/tools"
	"errand/internal/words"
)

const maxFieldsNamed = 6

// withFormCheck has a tool hold back a form once, if it lacks what the goal names. A model that needs help fills one
// field and presses Save. The check runs before the gate, so the user is not asked about a form that is then not sent.
func (r *run) withFormCheck(tool tools.Tool) tools.Tool {
	targetsOf := tool.Targets
	if !r.model.NeedsHelp() || !tool.Acts || targetsOf == nil || len(r.orders()) == 0 {
		return tool
	}
	tool.Targets = func(ctx context.Context, call *tools.Call) ([]browser.Target, error) {
		targets, err := targetsOf(ctx, call)
		does, _ := tool.Behaviour(call.Args) // the gate reports what is wrong with them
		if err != nil || !does.Clicks && !does.Submits && does.Presses != "Enter" {
			return targets, err
		}
		found, err := call.Look(ctx, browser.Op{Resolve: &browser.Resolve{Targets: targets}})
		if err != nil {
			return nil, err
		}
		if !found.OK {
			return nil, &tools.FailedError{Result: found}
		}
		return targets, r.checkForm(formSentBy(does, found.Elements))
	}
	return tool
}

// formSentBy returns the form that an action sends, with what the action types, or nil.
func formSentBy(does tools.Behaviour, elements []browser.Element) *browser.Form {
	if len(elements) == 0 {
		return nil
	}
	last := elements[len(elements)-1]
	if last.Setting == nil || last.Setting.Form == nil {
		return nil
	}
	form := *last.Setting.Form
	if does.Clicks && !last.Setting.Submits && last.Name != form.Button {
		return nil
	}
	form.Fields = slices.Clone(form.Fields)
	for i, value := range does.Enters[:min(len(does.Enters), len(elements))] {
		if at := slices.IndexFunc(form.Fields, func(field browser.FormField) bool { return field.Name == elements[i].Name }); at >= 0 {
			form.Fields[at].Value = value
		}
	}
	return &form
}

func (r *run) checkForm(form *browser.Form) error {
	if form == nil {
		return nil
	}
	var names, blank, values []string
	for _, field := range form.Fields {
		names = append(names, field.Name)
		values = append(values, field.Value)
		typed := !slices.Contains([]string{"checkbox", "radio", "search", "file", "frame"}, field.Type)
		if typed && strings.TrimSpace(field.Value) == "" && len(field.Name) > 2 && words.Holds(r.task.Goal, field.Name) {
			blank = append(blank, fmt.Sprintf("%q", words.Shorten(field.Name, 40)))
		}
	}
	key := fingerprint(form.Action, names)
	if slices.Contains(r.state.FormsChecked, key) {
		return nil
	}
	var lack string
	if len(blank) > 0 {
		lack = "these fields are empty, and the task names them: " + strings.Join(blank[:min(len(blank), maxFieldsNamed)], ", ")
	} else if quote := r.untypedQuote(values); quote != "" {
		lack = fmt.Sprintf("no field holds %q", words.Shorten(quote, 200))
	} else {
		return nil
	}
	r.state.FormsChecked = append(r.state.FormsChecked, key)
	return tools.Fail(browser.FaultNotReady, "Not sent yet: %s. Put that right, or send it again as it is.", lack)
}

// untypedQuote returns a text that the goal dictates before it orders anything else, and that no form has had.
func (r *run) untypedQuote(values []string) string {
	for _, quote := range r.goal.Quotes {
		typed := slices.ContainsFunc(r.messages, func(message tasks.Message) bool { return message.Outcome.Typed == quote })
		hidden := slices.ContainsFunc(values, func(value string) bool { return strings.Contains(value, "•") })
		if !typed && !hidden && !anyHolds(values, quote) && words.Holds(r.orders()[0].Text, quote) {
			return quote
		}
	}
	return ""
}
