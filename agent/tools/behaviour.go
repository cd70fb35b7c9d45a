package tools

// Behaviour is what a call does to a tab, in the terms that the gate judges. Its elements are the call's, in order.
type Behaviour struct {
	Verb      string   // begins its approval, in place of the tool's own
	GoesTo    string   // the address that it opens
	History   bool     // it goes back or forward, or reloads
	Shows     bool     // it only brings up a tab that is open already
	Enters    []string // the text that it types, in each element
	Submits   bool     // it then presses Enter in the last of them
	Picks     *string  // the option that it chooses in the first element
	Presses   string   // the key that it presses there
	Clicks    bool     // the first element
	Drops     bool     // the first element on the second
	Uploads   bool     // a file to the first element
	Accepts   *string  // a dialog, with this answer
	ClosesTab bool
	RunsSteps bool // it does more than the gate can see beforehand, as a workflow does
}

// Always is the Does of a tool whose arguments make no difference to it.
func Always(behaviour Behaviour) func(Args) (Behaviour, error) {
	return func(Args) (Behaviour, error) { return behaviour, nil }
}

// Harmless is the Does of a tool that acts, but neither enters nor presses anything.
var Harmless = Always(Behaviour{})

// Behaviour says what a call does. A tool that should have said and has not is taken to do anything.
func (t Tool) Behaviour(args Args) (Behaviour, error) {
	if t.Does == nil {
		return Behaviour{RunsSteps: !t.OnlyLooks()}, nil
	}
	return t.Does(args)
}

// OnlyLooks reports whether the tool leaves every page as it is.
func (t Tool) OnlyLooks() bool { return !t.Acts && t.Risk == Safe }
