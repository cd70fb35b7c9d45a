package gate

import (
	"cmp"
	"context"
	"fmt"
	"maps"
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
	// Confirms is what the user approved in the action just before, so that the page's "Are you sure?" asks nothing new.
	Confirms []risk.Concern
	// Offered says that a site, not the model, made the address to go to.
	Offered bool
}

// step is what an intent would do.
type step struct {
	Intent
	to       string   // the address that it goes to, if it is a navigation
	leadsTo  []string // the addresses of its link or its form
	typed    []string
	values   []ask.Value
	form     *browser.Form // that it may send
	concerns []risk.Concern
}

func (s *step) raise(concern risk.Concern) {
	if concern != "" && !slices.Contains(s.concerns, concern) {
		s.concerns = append(s.concerns, concern)
	}
}

// address is where the step has its effect.
func (s *step) address() string { return cmp.Or(s.to, s.Page.URL) }

func (s *step) hosts() []string {
	hosts := []string{site.Parse(s.address()).Host}
	for _, element := range s.Elements {
		hosts = append(hosts, site.Parse(element.FrameURL).Host)
	}
	return hosts
}

// stepOf works out what a tool does with its arguments. A tool that is not named here is judged by its own risk, and
// as a click if it acts on an element.
func (g *Guard) stepOf(intent Intent) (*step, error) {
	s, args := &step{Intent: intent}, intent.Call.Args
	switch intent.Tool.Name {
	case tools.Navigate, tools.OpenTab:
		to, err := tools.Destination(args)
		if s.to = to; err != nil {
			return nil, err
		}
		s.raise(risk.Visit(to))
	case "fill_input":
		return s, g.fills(s, []tools.Args{args})
	case "fill_form":
		return s, g.fills(s, args.List("fields"))
	case "select_option":
		option := args.String("option")
		s.enters(s.Elements[0], option, cmp.Or(risk.Typing(s.Elements[0], option), risk.Choice(option)))
	case "press_key":
		s.pressesKey(args.String("key"))
	case tools.HandleDialog:
		s.answersDialog(args)
	case tools.CloseTab:
		if !intent.Tab.Own {
			s.raise(risk.CloseTab)
		}
	case "upload_file":
		s.raise(risk.Upload)
		s.raise(risk.Click(s.Elements[0], s.Page.URL)) // anything but a file input is clicked, to open its chooser
		s.typed, s.values = []string{unknownText}, argumentValues(args)
	case "drag":
		s.raise(risk.Choice(s.Elements[1].Name))
		s.activates(s.Elements[0], risk.Click(s.Elements[0], s.Page.URL)) // a short drag is a click
	default:
		if intent.Tool.Risk == tools.High {
			s.raise(risk.Replay)
			s.values = argumentValues(args)
		}
		if intent.Tool.Risk.AtLeast(tools.Medium) && len(s.Elements) > 0 {
			s.activates(s.Elements[0], risk.Click(s.Elements[0], s.Page.URL))
		}
	}
	return s, nil
}

// unknownText stands for what a key, the clipboard or a file puts into a page. It is never the user's own words.
const unknownText = "\x00\x00\x00\x00\x00\x00"

func (s *step) activates(element browser.Element, concern risk.Concern) {
	s.raise(concern)
	if element.Href != "" && !strings.HasPrefix(strings.ToLower(element.Href), "javascript:") {
		s.leadsTo = append(s.leadsTo, element.Href)
	}
	if setting := element.Setting; setting != nil && setting.Form != nil {
		if s.form = setting.Form; strings.HasPrefix(s.form.Action, "http") && (setting.Submits || s.Call.Args.Bool("submit") || s.Tool.Name == "press_key") {
			s.leadsTo = append(s.leadsTo, s.form.Action)
		}
	}
}

func (s *step) enters(element browser.Element, value string, concern risk.Concern) {
	s.raise(concern)
	if risk.TakesText(element) {
		s.typed = append(s.typed, value)
	}
	s.values = append(s.values, ask.Value{Name: element.Name, Value: value})
}

func (g *Guard) fills(s *step, fields []tools.Args) error {
	for i, field := range fields {
		element, value := s.Elements[i], field.String("value")
		concern := risk.Typing(element, value)
		if _, err := g.Reveal(value, element); err != nil {
			return err
		}
		if len(g.Vault.In(value)) > 0 && concern != risk.Password && concern != risk.Card {
			concern = risk.Secret
		}
		s.enters(element, value, concern)
	}
	if last := s.Elements[len(fields)-1]; s.Call.Args.Bool("submit") {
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
	setting.Form, element.Setting = &form, &setting
	return element
}

func (s *step) pressesKey(key string) {
	concern, types := risk.Key(key, s.Elements[0], s.Page.URL)
	s.values = []ask.Value{{Name: "key", Value: key}}
	if s.raise(concern); types {
		s.typed = []string{unknownText}
	} else if risk.Presses(key) {
		s.activates(s.Elements[0], "")
	}
}

func (s *step) answersDialog(args tools.Args) {
	if !args.Bool("accept") {
		return
	}
	if concern := risk.Dialog(s.Tab.Dialog); !slices.Contains(s.Confirms, concern) {
		s.raise(concern)
	}
	s.typed, s.values = []string{args.String("text")}, argumentValues(args)
}

func argumentValues(args tools.Args) (values []ask.Value) {
	for _, name := range slices.Sorted(maps.Keys(args)) {
		if !slices.Contains([]string{"ref", "selector", "accept"}, name) {
			values = append(values, ask.Value{Name: name, Value: fmt.Sprint(args[name])})
		}
	}
	return values
}

// carriesData reports whether the step takes something that the model may have read to a site that is not the task's.
func (g *Guard) carriesData(ctx context.Context, s *step) (bool, error) {
	if g.asker.ConversationID == "" || s.Offered || !g.freelyWritten(s) {
		return false, nil
	}
	if may, err := g.mayCarryTo(ctx, site.Of(s.address())); may || err != nil || s.to == "" {
		return !may, err
	}
	page, err := s.Call.Look(ctx, browser.Op{Inspect: &browser.Inspect{Content: true}})
	wanted := site.Parse(s.to)
	return page.Inspection == nil || !slices.ContainsFunc(page.Inspection.Links, func(link string) bool { return site.Parse(link) == wanted }), err
}
