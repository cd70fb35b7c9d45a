package steer

import (
	"errand/agent/llm"
	"errand/agent/model"
)

// ExampleValues are what a model might copy from the examples into a page.
var ExampleValues = []string{"Mia", "Cafe Lua", "Window seat", "Table 12", "36 friends", "37", "17:00"}

// ExampleTurns show a small model in json mode how a question and a form go. They sit in the cached start of the
// prompt, so they cost room but no time.
func ExampleTurns() []llm.Message {
	const booking = "\nTask: Book a window seat for Mia and her 36 friends, and press Reserve."
	texts := []string{
		model.Untrusted("Cafe Lua\nOpen daily from 8:00 to 17:00.\n[1] link \"Menu\"") + "\nTask: When does it close?",
		AnswerAction("It closes at 17:00.", ""),
		model.Untrusted("[6] tab \"Photos\"\n[7] tab \"Tables\"\n"+untriedPrefix+"Photos [6], Tables [7]") + booking,
		`{"control": "Tables [7]", "action": "click_element"}`,
		model.Untrusted(`Clicked tab "Tables".
Now shown:
[1] textbox "Guest"
[2] textbox "People"
[3] checkbox "Terrace"
[4] checkbox "Window seat"
[5] button "Reserve"
`+blankPrefix+"Guest [1], People [2]\n"+namedPrefix+"Window seat [4]") + booking,
		`{"control": "Guest [1]", "action": "fill_input", "value": "Mia"}`,
		model.Untrusted("Filled textbox \"Guest\".\n"+blankPrefix+"People [2]\n"+namedPrefix+"Window seat [4]") + booking,
		`{"control": "People [2]", "action": "fill_input", "value": "37"}`,
		model.Untrusted("Filled textbox \"People\".\n"+namedPrefix+"Window seat [4]") + booking,
		`{"control": "Window seat [4]", "action": "click_element"}`,
		model.Untrusted("Clicked checkbox \"Window seat\".\n"+namedPrefix+"Reserve [5]") + booking,
		`{"control": "Reserve [5]", "action": "click_element"}`,
		model.Untrusted("Clicked button \"Reserve\".\nNow shown:\nThank you! Table 12 is yours.") + booking,
		`{"control": "user", "action": "answer", "text": "Table 12 is booked.", "outcome": "done"}`,
	}
	turns := make([]llm.Message, len(texts))
	for i, text := range texts {
		turns[i] = llm.Message{Role: []llm.Role{llm.User, llm.Assistant}[i%2], Content: text}
	}
	return turns
}
