package gate

import (
	"cmp"
	"slices"
	"strings"

	"errand/agent/ask"
	"errand/agent/browser"
	"errand/agent/risk"
	"errand/agent/tools"
	"errand/internal/site"
)

// Intent is an action as the browser has resolved it.
type Intent struct {
	Tool tools.Tool
	Mode Mode
	Call *tools.Call
	// Page and Elements are as the browser gave them, before any redaction.
	Page     browser.Page
	Elements []browser.Element
	Tab      browser.Inspection // for a tool with no elements
	Granted  []Grant            // beside the stored ones
	Lead     Lead               // what the step before left open
	Sent     []browser.Request  // by the same step in earlier runs
	// Offered says that a site, not the model, made the address to go to.
	Offered bool
	Round   *ask.Round // may be nil
}

// step is what an intent would do.
type step struct {
	Intent
	does     tools.Behaviour
	leadsTo  []string // the addresses of its link or its form
	typed    []string
	values   []ask.Value
	form     *browser.Form // that it may send
	concerns []risk.Concern

	pressed    *browser.Element // the button, or the field that Enter is pressed in
	prepared   risk.Concern     // what it leaves to a later step, as a Delete that opens a dialog does
	confirming bool             // it answers the question that the step before led to
}

func (s *step) raise(concern risk.Concern) {
	if concern != "" && !slices.Contains(s.concerns, concern) {
		s.concerns = append(s.concerns, concern)
	}
}

// address is where the step has its effect.
func (s *step) address() string { return cmp.Or(s.does.GoesTo, s.Page.URL) }

func (s *step) hosts() []string {
	hosts := []string{site.Parse(s.address()).Host}
	for _, element := range s.Elements {
		hosts = append(hosts, site.Parse(element.FrameURL).Host)
	}
	return hosts
}

// stepOf works out what a call puts at stake, from what its tool says that it does.
func (g *Guard) stepOf(intent Intent) (*step, error) {
	does, err := intent.Tool.Behaviour(intent.Call.Args)
	if err != nil {
		return nil, err
	}
	s := &step{Intent: intent, does: does}
	if does.GoesTo != "" {
		s.raise(risk.Visit(does.GoesTo))
	}
	if does.Picks != nil {
		s.enters(s.Elements[0], *does.Picks, cmp.Or(risk.Typing(s.Elements[0], *does.Picks), risk.Pick(s.Elements[0], *does.Picks)))
	}
	if does.Presses != "" {
		s.pressesKey(does.Presses)
	}
	if does.Accepts != nil {
		s.acceptsDialog(*does.Accepts)
	}
	if does.ClosesTab && !intent.Tab.Own {
		s.raise(risk.CloseTab)
	}
	if does.Uploads {
		s.uploads()
	}
	if does.Drops {
		s.raise(risk.Choice(s.Elements[1].Name))
	}
	if does.Clicks {
		s.activates(s.Elements[0], risk.Click(s.Elements[0], s.Page.URL))
	}
	if does.RunsSteps {
		s.raise(risk.Replay)
		s.values = argumentValues(intent.Call.Args)
	}
	if err := g.fills(s); err != nil {
		return nil, err
	}
	s.recall()
	s.follow()
	return s, nil
}

// recall raises a step to what it was seen to send before.
func (s *step) recall() {
	sent := risk.Earlier(s.Sent)
	if own := risk.Gravest(s.concerns...); own == "" || own == risk.Commit {
		s.raise(sent)
	}
}

// Foresee returns the concerns of a call that has not come to the gate, such as a step of a recording.
func Foresee(tool tools.Tool, args tools.Args, elements []browser.Element, pageURL string) []risk.Concern {
	intent := Intent{Tool: tool, Call: &tools.Call{Args: args}, Elements: elements, Page: browser.Page{URL: pageURL}}
	intent.Tab.Own = true
	s, err := new(Guard).stepOf(intent)
	if err != nil {
		return nil // it will be refused, so there is nothing to consent to
	}
	return s.concerns
}

// unknownText stands for what a key, the clipboard or a file puts into a page. It is never the user's own words.
const unknownText = "\x00\x00\x00\x00\x00\x00"

func (s *step) activates(element browser.Element, concern risk.Concern) {
	s.raise(concern)
	if !s.does.Clicks || !risk.IsField(element) {
		s.pressed = &element
		s.prepared = risk.Prepares(element, s.Page.URL)
	}
	if element.Href != "" && !strings.HasPrefix(strings.ToLower(element.Href), "javascript:") {
		s.leadsTo = append(s.leadsTo, element.Href)
	}
	if element.Setting == nil || element.Setting.Form == nil {
		return
	}
	s.form = element.Setting.Form
	sends := element.Setting.Submits || s.does.Submits || s.does.Presses != ""
	if sends && strings.HasPrefix(s.form.Action, "http") {
		s.leadsTo = append(s.leadsTo, s.form.Action)
	}
}

func (s *step) enters(element browser.Element, value string, concern risk.Concern) {
	s.raise(concern)
	if risk.TakesText(element) {
		s.typed = append(s.typed, value)
	} else if concern == "" {
		s.prepared = cmp.Or(s.prepared, risk.Choice(value))
	}
	s.values = append(s.values, ask.Value{Name: element.Name, Value: value})
}

func (g *Guard) fills(s *step) error {
	for i, value := range s.does.Enters {
		element := s.Elements[i]
		concern := risk.Typing(element, value)
		if err := g.mayReveal(s, i); err != nil {
			return err
		}
		if !g.Verbatim && len(g.Vault.In(value)) > 0 && concern != risk.Password && concern != risk.Card {
			concern = risk.Secret
		}
		s.enters(element, value, concern)
	}
	if s.does.Submits {
		last := s.Elements[len(s.Elements)-1]
		s.activates(last, risk.Enter(withValues(last, s.values), s.Page.URL))
	}
	return nil
}

// withValues returns the element with its form as it will be once the values are in.
func withValues(element browser.Element, values []ask.Value) browser.Element {
	if element.Setting == nil || element.Setting.Form == nil {
		return element
	}
	setting, form := *element.Setting, *element.Setting.Form
	form.Fields = slices.Clone(form.Fields)
	for i, field := range form.Fields {
		if at := slices.IndexFunc(values, func(value ask.Value) bool { return value.Name == field.Name }); at >= 0 {
			form.Fields[i].Value = cmp.Or(values[at].Value, field.Value)
		}
	}
	setting.Form = &form
	element.Setting = &setting
	return element
}

func (s *step) pressesKey(key string) {
	concern, types := risk.Key(key, s.Elements[0], s.Page.URL)
	s.values = []ask.Value{{Name: "key", Value: key}}
	s.raise(concern)
	if types {
		s.typed = []string{unknownText}
	} else if risk.Presses(key) {
		s.activates(s.Elements[0], "")
	}
}

func (s *step) acceptsDialog(answer string) {
	s.raise(risk.Dialog(s.Tab.Dialog))
	s.typed = []string{answer}
	s.values = argumentValues(s.Call.Args)
}

func (s *step) uploads() {
	s.raise(risk.Upload)
	s.raise(risk.Click(s.Elements[0], s.Page.URL)) // anything but a file input is clicked, to open its chooser
	s.typed = []string{unknownText}
	s.values = argumentValues(s.Call.Args)
}
