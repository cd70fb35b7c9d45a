package agent

import (
	"context"
	"slices"

	"errand/agent/budget"
	"errand/search"
)

// selectionShare is the part of the context that a selection may take: it is in every prompt, and never digested.
const selectionShare = 6

// Selection is text that the user marked on a page to ask about it. A page wrote it, so it is kept apart from the goal:
// it is fenced in prompts, and states no preference, names no site and plans nothing.
type Selection struct {
	Text string `json:"text" maxLength:"20000" pattern:"\\S" patternDescription:"not blank"`
	URL  string `json:"url" maxLength:"8000" doc:"Of the page that it is from."`
}

// admitSelection returns a selection without the user's secrets, or a refusal if its site may not be read.
func (r *Runner) admitSelection(ctx context.Context, ownerID string, selection *Selection) (*Selection, error) {
	if selection == nil {
		return nil, nil
	}
	if err := r.Actor.Gate.Admit(ctx, ownerID, selection.URL); err != nil {
		return nil, err
	}
	text, err := r.Actor.Gate.Redact(ctx, ownerID, selection.Text)
	if err != nil {
		return nil, err
	}
	address, err := r.Actor.Gate.Redact(ctx, ownerID, selection.URL)
	return &Selection{Text: text, URL: address}, err
}

// selection is the task's own, or else the one that a follow-up question is still about.
func (r *run) selection() *Selection {
	selection := r.task.Selection
	for _, task := range slices.Backward(r.earlier) {
		if selection == nil {
			selection = task.Selection
		}
	}
	return selection
}

// readSelection tells the gate that the model has words of the selection's site.
func (r *run) readSelection(ctx context.Context) error {
	if r.task.Selection == nil {
		return nil
	}
	return r.Actor.Gate.MarkRead(ctx, r.task.OwnerID, r.task.ConversationID, r.task.Selection.URL)
}

// selectionSite is "" when there is no selection.
func (r *run) selectionSite() string {
	if selection := r.selection(); selection != nil {
		return search.SiteOf(selection.URL)
	}
	return ""
}

// selected is the part of the frame that holds the selection.
func (r *run) selected() string {
	selection := r.selection()
	if selection == nil {
		return ""
	}
	return "The user has selected this text:\n" + untrusted(budget.Cut(selection.Text, r.model.window.Context/selectionShare)) + "\n"
}
