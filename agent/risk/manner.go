package risk

// manner is what kind of command a name is, when it names no deed of its own. It says how much its setting counts.
type manner int

const (
	unknown   manner = iota
	calm             // it shows something, or backs out
	saving           // Save, Apply, Add
	leading          // Next, Continue
	composing        // Reply, Share: it sends once something is written
	sealing          // Submit, Confirm order details
	assenting        // a bare Yes, OK or Confirm
)

func (n name) manner() manner {
	parts := n.clauses[min(1, len(n.clauses)):]
	switch {
	case n.whole == "":
		return unknown
	case n.backsOut(), len(n.clauses) == 0:
		return calm
	case assents.is(n.whole):
		return assenting
	case len(parts) > 1 && assents.is(parts[0]):
		return afterYes(parts[len(parts)-1])
	}
	return mannerOf(n.whole)
}

// afterYes reads the rest of a name such as "Yes, cancel it".
func afterYes(rest string) manner {
	switch m := mannerOf(rest); {
	case ends.leads(rest):
		return assenting
	case m == calm, refuses.leads(rest):
		return calm
	case m == saving, m == leading:
		return sealing
	}
	return assenting
}

func mannerOf(command string) manner {
	switch {
	case composes.leads(command):
		return composing
	case checkoutSteps.leads(command), proceeds.leads(command):
		return leading
	case looks.leads(command), searches.leads(command), assists.is(command) && !clears.is(command):
		return calm
	case saves.leads(command):
		return saving
	case assists.leads(command) && !ends.leads(command) && !clears.leads(command):
		return calm
	case submits.leads(command), assents.leads(command):
		return sealing
	case pages.in(command):
		return calm
	}
	return unknown
}
