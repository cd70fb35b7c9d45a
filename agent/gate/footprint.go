package gate

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"errand/agent/browser"
	"errand/agent/risk"
	"errand/agent/tools"
	"errand/internal/site"
)

// Footprint is what an action would send, and from where. It tells a second sending from a first, though the page has
// been loaded anew and Enter takes the place of a click.
type Footprint struct {
	Site    string `json:"site,omitempty"`
	Page    string `json:"page,omitempty"`    // without its query
	Form    string `json:"form,omitempty"`    // where the form that it submits goes, without the query
	Control string `json:"control,omitempty"` // the name of what it presses
	Within  string `json:"within,omitempty"`  // the control's row
	Values  string `json:"values,omitempty"`  // a hash of its form's values; empty if there is no form

	Commits bool `json:"commits,omitempty"` // it is of a kind that sends: a button, Enter, a dialog's OK, a workflow
	Answers bool `json:"answers,omitempty"` // a dialog
	Reloads bool `json:"reloads,omitempty"`
	Moves   bool `json:"moves,omitempty"`  // it only goes to another page
	Opaque  bool `json:"opaque,omitempty"` // it does more than can be seen beforehand
	Types   bool `json:"types,omitempty"`
}

// FootprintOf is nil for a tool that does not act, or whose arguments are wrong.
func (g *Guard) FootprintOf(intent Intent) *Footprint {
	does, err := intent.Tool.Behaviour(intent.Call.Args)
	if err != nil || !intent.Tool.Acts {
		return nil
	}
	address := cmp.Or(does.GoesTo, intent.Page.URL)
	at := &Footprint{Site: site.Of(address), Page: WithoutQuery(address)}
	switch {
	case does.RunsSteps:
		at = &Footprint{Control: intent.Tool.Name, Values: hash(intent.Call.Args), Commits: true, Opaque: true}
	case does.GoesTo != "", does.History:
		at.Moves = true
		at.Reloads = strings.EqualFold(strings.TrimSpace(intent.Call.Args.String("url")), "reload")
	case does.Accepts != nil:
		at.Commits = true
		at.Answers = true
	case len(intent.Elements) > 0:
		at.of(does, intent.Elements)
	}
	g.Vault.RedactAll(at)
	return at
}

func (f *Footprint) of(does tools.Behaviour, elements []browser.Element) {
	element := elements[0]
	if does.Submits {
		element = elements[len(elements)-1]
	}
	setting := cmp.Or(element.Setting, &browser.Setting{})
	pressed := does.Presses != "" && risk.Presses(does.Presses)
	enter := does.Submits || pressed && element.Takes != ""
	f.Control = element.Name
	f.Within = element.Within
	f.Types = len(does.Enters) > 0 && !does.Submits
	f.Commits = enter || (does.Clicks || pressed) && (setting.Submits || f.isButton(element))
	if setting.Form == nil || !f.Commits {
		if len(does.Enters) > 0 || does.Picks != nil {
			f.Values = hash(does.Enters, *cmp.Or(does.Picks, new("")))
		}
		return
	}
	if enter && setting.Form.Button != "" {
		f.Control = setting.Form.Button
		f.Within = ""
	}
	if enter || setting.Submits {
		f.Form = WithoutQuery(setting.Form.Action)
	}
	f.Values = hash(valuesOf(*setting.Form, elements, does.Enters))
}

// isButton is true of all that is neither a field, nor a choice, nor a link to another page.
func (f *Footprint) isButton(element browser.Element) bool {
	leaves := strings.HasPrefix(element.Href, "http") && !strings.HasPrefix(element.Href, f.Page+"#")
	chooses := []string{"tab", "option", "combobox", "checkbox", "radio", "switch", "page", "pane"}
	return element.Takes == "" && !leaves && !slices.Contains(chooses, element.Role)
}

// valuesOf is a form's names and values, once those that are entered in the elements are in.
func valuesOf(form browser.Form, elements []browser.Element, entered []string) (values []string) {
	for _, field := range form.Fields {
		at := slices.IndexFunc(elements, func(element browser.Element) bool { return element.Name == field.Name })
		if at >= 0 && at < len(entered) {
			field.Value = entered[at]
		}
		if field.Type != "password" { // which the browser gives only as dots
			values = append(values, field.Name, strings.TrimSpace(field.Value))
		}
	}
	return values
}

func hash(parts ...any) string {
	return fmt.Sprintf("%.8x", sha256.Sum256(fmt.Appendf(nil, "%q", parts)))
}

// WithoutQuery is an address without its query and its fragment.
func WithoutQuery(address string) string {
	if end := strings.IndexAny(address, "?#"); end >= 0 {
		return address[:end]
	}
	return address
}
