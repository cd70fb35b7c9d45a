package workflow

import (
	"slices"

	"errand/agent/risk"
)

// What a step is known to do before it is played, from its kind, its target and its recording.

func (s Step) answersDialog() bool { return s.Do == Accept || s.Do == Dismiss }

// commits reports whether the step may do something for good.
func (s Step) commits() bool { return s.Submit || s.Do.spec().Commits }

// seenToSend reports whether the step sent a request when it was recorded.
func (s Step) seenToSend() bool { return s.Effect != nil && len(s.Effect.Sends) > 0 }

// maySend reports whether a step is one that must not be done twice by mistake.
func (s Step) maySend() bool {
	return s.commits() || s.seenToSend() || slices.Contains(s.Concerns, risk.Delete)
}

// mayChange reports whether a step is not known to leave everything as it is.
func (s Step) mayChange() bool {
	return s.Do.spec().Delivers || s.Do == Upload || (s.maySend() || len(s.Concerns) > 0) && !s.onlyNavigates()
}

// isQuiet reports whether its recording has no sign of a change: no concern, request, message or dialog. The three
// questions below each ask that, and more.
func (s Step) isQuiet() bool {
	answered := s.Effect != nil && (len(s.Effect.Shows) > 0 || s.Effect.Dialog)
	return len(s.Concerns) == 0 && !s.seenToSend() && !answered
}

// onlyLeads reports whether a step is a click on the way to a page, the same in every run, and so may be passed over.
func (s Step) onlyLeads() bool {
	return s.Do == Click && s.isQuiet() && !s.Target.varies()
}

// onlyNavigates reports whether a click or Enter is safe to do: its name is harmless, and it was either recorded or is on
// a link, a tab or a search field.
func (s Step) onlyNavigates() bool {
	if !s.isQuiet() || len(s.foreseen()) > 0 || s.Target == nil || s.Do != Click && s.Do != Fill && s.Do != Press {
		return false
	}
	return s.Effect != nil || s.Target.Role == "link" || s.Target.Role == "tab" || s.Target.Role == "searchbox"
}

// isPlainLink reports whether such a step is a link that was seen to open a page, and so is safe to do again.
func (s Step) isPlainLink() bool {
	return s.Do == Click && s.onlyNavigates() && s.Target.Role == "link" && s.Effect != nil && s.Effect.Address != "" && !s.Effect.Downloads
}

// usesTab reports whether a step looks at the tab or acts in it.
func (s Step) usesTab() bool {
	spec := s.Do.spec()
	return spec.tool != "" || spec.Target != ""
}

func (s Step) needsPage() bool { return s.Do != "" && !s.Do.spec().address }

func (s Step) takesItems() bool { return s.Do == For || s.Do == Each }

func (s Step) reads() bool {
	return s.Do.spec().Output || s.Do == Capture || s.Do == Each || s.Do == Pages
}

func (s Step) opensOwnPage() bool {
	return (s.Do == Open || s.Do == OpenTab) && !slices.Contains([]string{"back", "forward", "reload"}, s.Value)
}
