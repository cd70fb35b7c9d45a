package loop

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"errand/agent/browser"
	"errand/agent/goal"
	"errand/agent/llm"
	"errand/agent/tasks"
	"errand/internal/site"
	"errand/internal/words"
)

const (
	siteAdvice      = "\nIf %q is a website, navigate to its address."
	plainSiteAdvice = "\n%q is not on this page. Use navigate with its URL." // a weak model makes nothing of an "if"
)

// destination is nil unless the goal may only name a site. "Open settings" names none when the page has such a control.
func (r *run) destination(ctx context.Context) (*goal.Destination, error) {
	to := r.goal.Destination
	if to == nil || to.Name == "" {
		return to, nil
	}
	found, err := r.env.Actor.Look(ctx, r.session(), browser.Op{Find: &browser.Find{Query: to.Name}})
	if err != nil {
		return nil, err
	}
	var refs []int
	for _, control := range found.Controls {
		if strings.Contains(words.Fold(control.Name), words.Fold(to.Name)) {
			refs = append(refs, control.Ref)
		}
	}
	if len(refs) == 0 {
		return to, nil
	}
	namesakes, err := r.env.Actor.Look(ctx, r.session(), browser.Op{Survey: &browser.Survey{Refs: refs}})
	for _, element := range namesakes.Elements {
		if to.Reached(element.Href) != "" {
			return to, nil
		}
	}
	return nil, err
}

// adviceOnSite passes on the guess that the goal names a site, or is "". It follows the goal, where it weighs most.
func (r *run) adviceOnSite(look tasks.Message) string {
	to := r.state.MayNameSite
	switch {
	case to == nil:
		return ""
	case r.model.NeedsHelp() && !strings.Contains(to.Name, ".") && !holdsPhrase([]string{look.Content}, to.Name):
		return fmt.Sprintf(plainSiteAdvice, to.Name)
	}
	return fmt.Sprintf(siteAdvice, to.Name)
}

// arrival returns the answer of a task whose last message shows that it is where it was sent.
func (t *thread) arrival() (answer string, arrived bool) {
	if len(t.messages) == 0 {
		return "", false
	}
	last := t.messages[len(t.messages)-1]
	page := last.Outcome.Page
	if last.Outcome.Fault != "" || page == nil {
		return "", false
	}
	if to := t.state.Destination; to != nil {
		host := to.Reached(page.URL)
		return to.Answer(host), host != ""
	}
	to := t.state.MayNameSite
	if to == nil || last.Role != llm.ToolRole || !last.Outcome.Navigated {
		return "", false
	}
	host := to.Reached(page.URL)
	if host == "" && !t.beganOn(site.Of(page.URL)) {
		host = to.Titled(page.URL, page.Title)
	}
	return to.Answer(host), host != ""
}

func (t *thread) beganOn(domain string) bool {
	first := slices.IndexFunc(t.messages, func(message tasks.Message) bool { return message.Outcome.Page != nil })
	return first >= 0 && site.Of(t.messages[first].Outcome.Page.URL) == domain
}
