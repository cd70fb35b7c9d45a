package model

import (
	"errand/agent/budget"
	"errand/agent/llm"
)

// Cost estimates a request's tokens, with what a chat template puts around messages and tools.
func Cost(request llm.Request) int {
	total := 0
	if len(request.Tools) > 0 {
		total = 70
	}
	for _, tool := range request.Tools {
		// Punctuation in JSON merges into far fewer tokens than it does in prose.
		total += 16 + budget.Estimate(tool.Name+tool.Description) + budget.Estimate(string(tool.Parameters))*3/4
	}
	for _, message := range request.Messages {
		total += MessageCost(message)
	}
	return total
}

// MessageCost estimates the tokens of one message.
func MessageCost(message llm.Message) int {
	total := 8 + budget.Estimate(message.Content)
	for _, call := range message.Calls {
		total += 16 + budget.Estimate(call.Name+call.Arguments)
	}
	return total
}
