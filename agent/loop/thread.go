package loop

import (
	"slices"
	"strings"

	"errand/agent/gate"
	"errand/agent/goal"
	"errand/agent/llm"
	"errand/agent/memory"
	"errand/agent/tasks"
	"errand/agent/tools"
	"errand/search"
)

const userSays = "The user says: "

// thread is what has been said and done so far. Its methods only read.
type thread struct {
	task     *tasks.Task
	goal     goal.Goal
	state    *state
	messages []tasks.Message // with those of the tasks that this one goes on from
	earlier  []tasks.Task    // of the conversation
	recaps   []recap         // of its other goals
	language string          // the user's, by name; empty if unknown
}

// answer returns the task's answer, if its last message is one or shows that it has arrived where it was sent.
func (t *thread) answer() (string, bool) {
	if len(t.messages) == 0 {
		return "", false
	}
	last := t.messages[len(t.messages)-1]
	if last.Role == llm.Assistant && len(last.Calls) == 0 {
		return last.Content, true
	}
	return t.arrival()
}

// userWords is what the user has said in the conversation: its goals, remarks and answers to questions.
func (t *thread) userWords() string {
	said := []string{t.task.Goal}
	for _, task := range t.earlier {
		said = append(said, task.Goal)
	}
	for _, past := range t.recaps {
		for _, exchange := range past.talk {
			said = append(said, exchange.said)
		}
	}
	for _, message := range t.messages {
		if message.Outcome.Said != "" {
			said = append(said, message.Outcome.Said)
		}
	}
	return strings.Join(said, "\n")
}

// userLanguage goes by the latest goal that is long enough to show one.
func (t *thread) userLanguage() string {
	goals := []goal.Goal{t.goal}
	for _, task := range slices.Backward(t.earlier) {
		if !goals[len(goals)-1].Terse {
			break
		}
		goals = append(goals, goal.Parse(task.Goal))
	}
	return goal.LanguageOf(t.state.Language, goals...)
}

// amended reports whether the user has added to the goal, which then no longer says all that is to be done.
func (t *thread) amended() bool {
	return slices.ContainsFunc(t.messages, func(message tasks.Message) bool { return message.Outcome.Remark != "" })
}

// selection is the task's own, or else the one that a follow-up question is still about.
func (t *thread) selection() *tasks.Selection {
	selection := t.task.Selection
	for _, task := range slices.Backward(t.earlier) {
		if selection == nil {
			selection = task.Selection
		}
	}
	return selection
}

// selectionSite is "" when there is no selection.
func (t *thread) selectionSite() string {
	if selection := t.selection(); selection != nil {
		return search.SiteOf(selection.URL)
	}
	return ""
}

// sitesSeen lists the hosts whose words the model has had, from pages, from memories or in earlier answers.
func (t *thread) sitesSeen() []string {
	sites := []string{t.selectionSite()}
	for _, message := range t.messages {
		if page := message.Outcome.Page; page != nil {
			sites = append(sites, search.SiteOf(page.URL))
		}
	}
	for _, used := range t.task.Memories {
		sites = append(sites, used.ReadFrom()...)
	}
	for _, task := range t.earlier {
		sites = append(sites, stateOf(task).Sites...)
	}
	slices.Sort(sites)
	return slices.DeleteFunc(slices.Compact(sites), func(site string) bool { return site == "" })
}

func (t *thread) record() memory.Record {
	record := memory.Record{
		OwnerID: t.task.OwnerID, TaskID: t.task.ID, Goal: t.goal, Answer: t.task.Answer, Sites: t.state.Sites,
		Summarised: slices.ContainsFunc(t.task.Memories, func(used memory.UsedMemory) bool { return used.Via == memory.ViaSummary }),
	}
	for _, message := range t.messages {
		outcome := message.Outcome
		record.Acted = record.Acted || outcome.Acted
		if outcome.Page == nil || outcome.Fault != "" {
			continue
		}
		record.Page = outcome.Page
		seen := memory.Seen{Page: *outcome.Page, Text: message.Content, Shown: shownBy(message)}
		if outcome.Tool == tools.Extract {
			record.Tables = append(record.Tables, seen)
		} else if showsPage(message) {
			record.Readings = append(record.Readings, seen)
		}
	}
	return record
}

// results are the outcomes of this task's calls that were tried.
func (t *thread) results() []tasks.Outcome {
	var results []tasks.Outcome
	for _, message := range t.messages {
		if message.TaskID == t.task.ID && message.Role == llm.ToolRole && !message.Outcome.Skipped {
			results = append(results, message.Outcome)
		}
	}
	return results
}

func (t *thread) closedOwnTab() bool {
	return slices.ContainsFunc(t.results(), func(result tasks.Outcome) bool { return result.Tool == tools.CloseTab })
}

// orders are the parts of the goal that need an action.
func (t *thread) orders() []goal.Clause {
	if t.task.Mode == gate.Assistive || t.task.ContinuesID != "" || t.amended() {
		return nil
	}
	return t.goal.Orders()
}

// onlyOrders reports whether no part of the goal seems to ask for something that a page says.
func (t *thread) onlyOrders() bool {
	return len(t.goal.Clauses) > 0 && len(t.goal.Orders()) == len(t.goal.Clauses) && !t.goal.WantsWords
}
