package browser

// Guard has the browser hold back the requests of an action that may do more than the action was judged to. It stands
// until shortly after the action's last input, the next action with a Guard, or the user's own click or key in the tab.
// An empty one holds nothing.
type Guard struct {
	Deletes bool   `json:"deletes,omitempty" doc:"Hold a DELETE, also one by a method override."`
	Words   string `json:"words,omitempty" doc:"A pattern. Hold a request that may write if its address or a short field has these words."`
}

// Held is a request that has not left the browser, and waits for a Release. It is for the gate alone.
type Held struct {
	ID     string      `json:"id"`
	Action string      `json:"action" doc:"The id of the command that caused it."`
	Method string      `json:"method" doc:"The one that overrides its own, if any."`
	URL    string      `json:"url"`
	Fields []HeldField `json:"fields,omitempty" nullable:"false" doc:"Those of its body that have a Guard's words."`
}

// HeldField is a field of a form, or a value in JSON under its own key.
type HeldField struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// Fate is what becomes of a held request.
type Fate string

// The fates.
const (
	// Keep is for as long as the user is asked: from then on the request fails if the debugger goes, where Chrome would
	// send it.
	Keep Fate = "keep"
	Send Fate = "send"
	Drop Fate = "drop" // with whatever else the action's Guard would hold later, such as a retry
)

// Release decides on held requests of one action. After Send or Drop its result has that action's Receipt. Send fails as
// FaultStopped if a request was gone, and so has not left: the page had given it up, or the debugger was thrown off.
type Release struct {
	IDs    []string `json:"ids" nullable:"false"`
	Fate   Fate     `json:"fate" enum:"keep,send,drop"`
	Retell bool     `json:"retell,omitempty" doc:"After Send, give the action's result anew. Otherwise what changes is left for the next."`
	Then   *Guard   `json:"then,omitempty" doc:"Takes the place of the action's Guard."`
}
