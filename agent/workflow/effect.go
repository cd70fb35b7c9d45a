package workflow

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"errand/agent/act"
	"errand/agent/browser"
	"errand/internal/words"
)

// checkEffect waits for what followed a step when it was recorded. The step is never done again for want of it.
func (p *Player) checkEffect(ctx context.Context, step Step, action act.Action, before string) error {
	frame := p.top()
	following := Step{}
	if frame.Index+1 < len(frame.Steps) {
		following = frame.Steps[frame.Index+1]
	}
	answered := following.Do == Accept || following.Do == Dismiss
	if step.Effect == nil || step.Do == Extract || answered && action.Page != nil && action.Page.Dialog {
		return nil
	}
	effect := *step.Effect
	effect.Shows = mapped(effect.Shows, p.Values.in)
	anyItem := slices.ContainsFunc(p.Stack, func(frame Frame) bool { return frame.Items != nil })
	if anyItem {
		effect.Shows = nil // they spoke of the item that it was recorded with
	}
	if dialog := action.Page != nil && action.Page.Dialog; dialog && effect.Dialog {
		return nil
	} else if dialog || effect.Dialog {
		first, _, _ := strings.Cut(action.Text, " Answer it with")
		return stopAfter(noEffect, "reason", "its dialogs are not as recorded. "+words.Shorten(first, 300))
	}
	// A change with no more to it is checked by the next step finding its target.
	changed := action.Changed || following.Target != nil
	shown := action.Text[strings.Index(action.Text+"\n", "\n"):]
	holds := func() bool {
		switch {
		case effect.Address != "":
			return isAt(p.Address, effect.Address, anyItem) && (p.Address != before || action.Changed)
		case len(effect.Shows) > 0:
			return slices.ContainsFunc(effect.Shows, func(text string) bool { return shows(shown, text) })
		}
		return changed || !effect.Changes
	}
	login := false
	held, err := poll(ctx, func(waited time.Duration) (bool, error) {
		if holds() {
			return true, nil
		}
		for _, look := range looksFor(effect.Shows) {
			found, err := p.look(ctx, look)
			if err != nil {
				return false, err
			}
			shown, changed = shown+found.Text[strings.Index(found.Text+"\n", "\n"):], changed || found.Changed
		}
		page, err := p.look(ctx, browser.Op{Seek: &browser.Seek{}})
		login = page.Login
		return holds() || login && !step.OnLogin && waited >= loginPatience, err
	})
	switch {
	case err != nil || held && holds():
		return err
	case frame.Login && login:
		p.Stack = p.Stack[:len(p.Stack)-1]
		return errLoggedOut
	case frame.Login:
		return nil // a login leads back to wherever the run was
	case login && !step.OnLogin && step.Do == Click && step.Target.Role == "link" && len(step.Concerns) == 0:
		return errLoggedOut
	case login && !step.OnLogin:
		return stopAfter(answeredWithLogin)
	}
	return stopAfter(noEffect, "reason", missing(effect, p.Address)+saidInstead(action.Text))
}

// looksFor returns the looks that would show one of the texts, or else any late change.
func looksFor(texts []string) (looks []browser.Op) {
	for _, text := range texts {
		looks = append(looks, browser.Op{Find: &browser.Find{Query: fmt.Sprintf("%.100s", text)}})
	}
	if looks == nil {
		return []browser.Op{{Read: &browser.Read{Part: 1}}}
	}
	return looks
}

// shows reports whether a line of a reply is a text, numbers apart. A message with a "not" more is another message.
func shows(reply, text string) bool {
	wanted := words.Split(words.Fold(withoutNumbers(text)))
	return slices.ContainsFunc(strings.Split(reply, "\n"), func(line string) bool {
		return !engineLine.MatchString(line) && slices.Equal(words.Split(words.Fold(withoutNumbers(line))), wanted)
	})
}

func missing(effect Effect, address string) string {
	switch {
	case effect.Address != "":
		return fmt.Sprintf("the tab is at %s, not at %s.", address, effect.Address)
	case len(effect.Shows) > 0:
		return fmt.Sprintf("the page does not show %q.", effect.Shows[0])
	}
	return "nothing changed on the page."
}

func saidInstead(reply string) string {
	if lines := freshLines(reply, map[string]bool{}); len(lines) > 0 {
		return fmt.Sprintf(" It shows %q.", words.Shorten(strings.Join(lines, " "), 200))
	}
	return ""
}
