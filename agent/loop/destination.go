package loop

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"errand/agent/browser"
	"errand/agent/gate"
	"errand/agent/goal"
	"errand/agent/llm"
	"errand/agent/tasks"
	"errand/agent/tools"
	"errand/internal/site"
	"errand/internal/words"
)

const (
	placeAdvice     = "\nFirst use navigate with that URL."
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

// openPlace takes an empty tab to the address at which the goal says to work. Left on an empty tab, a weak model makes
// up what the page says.
func (r *run) openPlace(ctx context.Context) error {
	if r.goal.Place == "" || r.task.Mode == gate.Assistive {
		return nil
	}
	found, err := r.env.Actor.Look(ctx, r.session(), browser.Op{Inspect: &browser.Inspect{}})
	if err != nil || found.Page == nil || found.Page.URL != blankPage && !strings.HasSuffix(found.Page.URL, "://newtab/") {
		return err
	}
	tool, _ := r.tools.Find(tools.Navigate)
	done, err := r.do(ctx, r.task.ID+".open", tool, tools.ToAddress(r.goal.Place))
	r.advancePlan(tool, done)
	r.followTab(done)
	return err
}

// adviceOnSite passes on the guess that the goal names a site, or is "". It follows the goal, where it weighs most.
func (r *run) adviceOnSite(look tasks.Message) string {
	to := r.state.MayNameSite
	page := look.Outcome.Page
	switch {
	case to == nil && r.model.NeedsHelp() && r.goal.Place != "" && (page == nil || site.Of(page.URL) != site.Of(r.goal.Place)):
		return placeAdvice
	case to == nil:
		return ""
	case r.model.NeedsHelp() && !strings.Contains(to.Name, ".") && !words.Holds(look.Content, to.Name):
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
