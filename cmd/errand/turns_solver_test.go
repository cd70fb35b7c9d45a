package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"

	"errand/agent/budget"
	"errand/agent/llm"
)

const (
	maxDetours = 25
	rowChars   = 500 // how far a control may be from the text that tells its row
)

// rightMove is a step of a task's solution. All but the values are regular expressions.
type rightMove struct {
	On     string `json:"on"`               // the control's role and name
	After  string `json:"after,omitempty"`  // it is the first such control after this text
	Before string `json:"before,omitempty"` // or the last one before this
	Fill   string `json:"fill,omitempty"`
	Select string `json:"select,omitempty"`
	Submit bool   `json:"submit,omitempty"`
}

func (m rightMove) tool() string {
	switch {
	case m.Fill != "":
		return "fill_input"
	case m.Select != "":
		return "select_option"
	}
	return "click_element"
}

// placesIn returns where the right controls begin in a message.
func (m rightMove) placesIn(text string) (places []int) {
	for _, found := range regexp.MustCompile(`\[\d+\] (?:`+m.On+`)`).FindAllStringIndex(text, -1) {
		places = append(places, found[0])
	}
	if m.After+m.Before == "" {
		return places
	}
	var near []int
	for _, row := range regexp.MustCompile(m.After+m.Before).FindAllStringIndex(text, -1) {
		next, _ := slices.BinarySearch(places, row[0])
		if m.Before != "" {
			next--
		}
		if next >= 0 && next < len(places) && max(places[next]-row[1], row[0]-places[next]) < rowChars {
			near = append(near, places[next])
		}
	}
	return near
}

// turnRequest is what matters of a request as it is sent.
type turnRequest struct {
	Messages []struct {
		Role    llm.Role `json:"role"`
		Content string   `json:"content"`
	} `json:"messages"`
	Format struct {
		JSONSchema struct {
			Schema json.RawMessage `json:"schema,omitempty"`
		} `json:"json_schema"`
	} `json:"response_format"`
}

// admitted lists, by action, the labels of the controls that the schema admits.
func (r turnRequest) admitted() map[string][]string {
	var schema struct {
		AnyOf []struct {
			Properties struct{ Action, Control struct{ Enum []string } }
		}
	}
	_ = json.Unmarshal(r.Format.JSONSchema.Schema, &schema) // a side request admits nothing
	labels := map[string][]string{}
	for _, branch := range schema.AnyOf {
		for _, action := range branch.Properties.Action.Enum {
			labels[action] = append(labels[action], branch.Properties.Control.Enum...)
		}
	}
	return labels
}

func (r turnRequest) isTurn() bool { return len(r.admitted()) > 0 }

func (r turnRequest) text() string {
	var text strings.Builder
	for _, message := range r.Messages {
		fmt.Fprintf(&text, "%s\n%s\n", message.Role, message.Content)
	}
	return text.String()
}

// solver is a model server that makes a task's right moves. Where the prompt lacks the control, it reads part by part.
type solver struct {
	mu       sync.Mutex
	task     string
	moves    []rightMove
	detours  int
	turns    []savedTurn
	previous string // the last request, which a server with one slot has cached
}

func (s *solver) begin(task string, moves []rightMove) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.task = task
	s.moves = moves
	s.detours = 0
	s.turns = nil
}

func (s *solver) played() []savedTurn {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.turns
}

func (s *solver) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var request turnRequest
	if json.NewDecoder(r.Body).Decode(&request) != nil || len(request.Messages) == 0 {
		_, _ = io.WriteString(w, `{"data":[{"id":"solver"}]}`)
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	turn := savedTurn{Task: s.task, Request: request, Uncached: s.uncached(request.text())}
	reply := "Nothing to add."
	if request.isTurn() {
		action, _ := json.Marshal(s.next(&turn)) // of plain values
		reply = string(action)
	}
	s.turns = append(s.turns, turn)
	_ = json.NewEncoder(w).Encode(map[string]any{"choices": []any{map[string]any{"message": map[string]any{"content": reply}}}})
}

func (s *solver) uncached(text string) int {
	same := 0
	for same < min(len(text), len(s.previous)) && text[same] == s.previous[same] {
		same++
	}
	s.previous = text
	return budget.Estimate(text[same:])
}

func (s *solver) next(turn *savedTurn) map[string]any {
	if len(s.moves) == 0 || s.detours > maxDetours {
		return map[string]any{"action": "answer", "text": "Done.", "outcome": "done"}
	}
	move := s.moves[0]
	if s.detours == 0 {
		turn.Right = &move
	}
	label := turn.locate(move)
	if label == "" {
		s.detours++
		return map[string]any{"action": "read_page", "part": s.detours}
	}
	s.moves = s.moves[1:]
	s.detours = 0
	action := map[string]any{"control": label, "action": move.tool()}
	for key, value := range map[string]any{"value": move.Fill, "option": move.Select, "submit": move.Submit} {
		if value != "" && value != false {
			action[key] = value
		}
	}
	return action
}

var shownRef = regexp.MustCompile(`(\[\d+\]) [\w-]+ "`)

// locate notes where the prompt shows a move's control, and returns its label if the schema admits it.
func (t *savedTurn) locate(move rightMove) (label string) {
	admitted := t.Request.admitted()[move.tool()]
	messages := t.Request.Messages
	for _, message := range slices.Backward(messages) {
		for _, place := range move.placesIn(message.Content) {
			ref := shownRef.FindStringSubmatch(message.Content[place:])[1]
			at := slices.IndexFunc(admitted, func(label string) bool { return strings.HasSuffix(label, ref) })
			if at < 0 {
				continue
			}
			if label == "" {
				t.Above = len(shownRef.FindAllString(message.Content[:place], -1))
			}
			label = cmp.Or(label, admitted[at])
			t.Refs = append(t.Refs, ref)
			t.Pointed = t.Pointed || strings.Contains(messages[len(messages)-1].Content, admitted[at])
		}
		if label != "" {
			break
		}
	}
	return label
}
