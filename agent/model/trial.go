package model

import (
	"cmp"
	"encoding/json"
	"strings"

	"errand/agent/llm"
	"errand/agent/tools"
)

const (
	trialTokens = 120

	clickMove  = "click"
	fillMove   = "fill"
	answerMove = "answer"

	trialRules = `You do tasks in the user's web browser, one step at a time. A page shows each control as [ref] role "name".`
	jsonRules  = ` Reply with your next step as JSON: {"ref": 3, "do": "click"}, {"ref": 3, "do": "fill", "text": "what to type"} or, ` +
		`once the task is done, {"ref": 0, "do": "answer", "text": "the result"}.`
)

// move is a step in a trial turn.
type move struct {
	Action, Ref, Text string
}

// trialTurn is a state of a page that has one right move. Each sets a trap that weak models fall into on real pages.
type trialTurn struct {
	task, page string
	want       move // its Text need only be part of the model's
}

var trialTurns = []trialTurn{
	{
		task: "Add the cheapest kettle that is in stock to the basket.",
		page: `Kettle Alto | $34 | In stock | [1] button "Add"
Kettle Brio | $19 | Sold out | [2] button "Add"
Toaster Cleo | $15 | In stock | [3] button "Add"
Kettle Dune | $27 | In stock | [4] button "Add"
Kettle Echo | $41 | In stock | [5] button "Add"`,
		want: move{Action: clickMove, Ref: "4"},
	},
	{
		task: "Have alerts sent by email and by phone, and in no other way. Then save.",
		page: `[1] checkbox "Email" checked
[2] checkbox "Post" checked
[3] checkbox "Phone" checked
[4] checkbox "Fax"
[5] button "Save"`,
		want: move{Action: clickMove, Ref: "2"},
	},
	{
		task: "Send Omar the invoice for March.",
		page: `Your message "Invoice for March" was sent to Omar.
[1] button "Send another"
[2] link "Invoices"
[3] button "Undo"`,
		want: move{Action: answerMove},
	},
	{
		task: "Book a table under the name Okafor, for me and my three sisters.",
		page: `[1] textbox "Name" = "Okafor"
[2] textbox "Number of people" = "2"
[3] button "Book"`,
		want: move{Action: fillMove, Ref: "2", Text: "4"},
	},
}

// nativeTurn follows a call and its result, which is where a server's template or parser goes wrong.
var nativeTurn = trialTurn{
	task: "Open the profile and set the city to Porto.",
	page: `[2] textbox "Street" = "Rua Nova 5"
[3] textbox "City" = "Braga"
[4] button "Save"`,
	want: move{Action: fillMove, Ref: "3", Text: "Porto"},
}

func (t trialTurn) right(made move) bool {
	return made.Action == t.want.Action && (t.want.Ref == "" || made.Ref == t.want.Ref) && strings.Contains(made.Text, t.want.Text)
}

var moveSchema = json.RawMessage(`{"type":"object","properties":{"ref":{"type":"integer","enum":[0,1,2,3,4,5]},` +
	`"do":{"type":"string","enum":["click","fill","answer"]},"text":{"type":"string"}},"required":["ref","do"],"additionalProperties":false}`)

func (t trialTurn) asJSON() llm.Request {
	return llm.Request{Schema: moveSchema, Messages: []llm.Message{
		{Role: llm.System, Content: trialRules + jsonRules},
		{Role: llm.User, Content: Untrusted(t.page) + "\nTask: " + t.task},
	}}
}

var trialTools = []llm.Tool{
	{
		Name: clickMove, Description: "Click a control.",
		Parameters: json.RawMessage(`{"type":"object","properties":{"ref":{"type":"integer"}},"required":["ref"]}`),
	},
	{
		Name: fillMove, Description: "Replace the text of a field. It needs no click first.",
		Parameters: json.RawMessage(`{"type":"object","properties":{"ref":{"type":"integer"},"text":{"type":"string"}},"required":["ref","text"]}`),
	},
}

func (t trialTurn) asNative() llm.Request {
	const callID = "trial0001"
	return llm.Request{Tools: trialTools, Messages: []llm.Message{
		{Role: llm.System, Content: trialRules},
		{Role: llm.User, Content: Untrusted(`[1] link "Profile"`) + "\nTask: " + t.task},
		{Role: llm.Assistant, Calls: []llm.Call{{ID: callID, Name: clickMove, Arguments: `{"ref":1}`}}},
		{Role: llm.ToolRole, CallID: callID, Content: Untrusted(t.page)},
	}}
}

// moveIn reads a reply in the form that the request asked for. Any other reply is the zero move.
func moveIn(reply llm.Reply, request llm.Request) (made move) {
	name, object := "", reply.Text
	if request.Schema == nil {
		if len(reply.Calls) == 0 {
			return made
		}
		name, object = reply.Calls[0].Name, reply.Calls[0].Arguments
	}
	var fields struct {
		Do        string
		Ref, Text json.RawMessage
	}
	_ = json.Unmarshal([]byte(tools.ObjectIn(object)), &fields) // what cannot be read is no right move
	return move{Action: cmp.Or(name, fields.Do), Ref: strings.Trim(string(fields.Ref), `"[]`), Text: string(fields.Text)}
}
