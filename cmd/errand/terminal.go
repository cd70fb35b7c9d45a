package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"
	"unicode"

	"golang.org/x/term"

	"errand/agent/act"
	"errand/agent/ask"
	"errand/agent/tasks"
	"errand/hub/api"
	"errand/hub/store"
	"errand/internal/words"
)

// terminal shows a task's steps on one stream and its answer on another, so that the answer can be piped.
type terminal struct {
	answer, steps io.Writer
	lines         chan string // what the user types; nil when nobody is there
	live          bool        // the answer goes to a screen, so it is shown as it is written
	streamed      string
	answered      bool
	unwritten     error // why the answer could not be written
	announced     map[string]bool
	waitingFor    string
	withdraw      context.CancelFunc // gives up the question that is open
}

func newTerminal(answer, steps *os.File) *terminal {
	return &terminal{
		answer: answer, steps: steps, lines: typedLines(), live: term.IsTerminal(int(answer.Fd())),
		announced: map[string]bool{}, withdraw: func() {},
	}
}

// typedLines has the only reader of the standard input, since a second would take answers from the first.
var typedLines = sync.OnceValue(func() chan string {
	if !term.IsTerminal(int(os.Stdin.Fd())) {
		return nil
	}
	lines := make(chan string)
	go func() {
		defer close(lines)
		for typed := bufio.NewScanner(os.Stdin); typed.Scan(); {
			select {
			case lines <- strings.TrimSpace(typed.Text()):
			default: // no question is open, and this must not answer the next one unseen
			}
		}
	}()
	return lines
})

// printable keeps a page's or a model's text from sending commands to the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, text)
}

func (t *terminal) say(format string, args ...any) {
	fmt.Fprintln(t.steps, printable(fmt.Sprintf(format, args...)))
}

func (t *terminal) show(event store.Event) {
	switch {
	case event.Partial != nil && t.live && event.Partial.Text != "":
		t.write(event.Partial.Text)
	case event.Message != nil && t.live:
		t.write(event.Message.Content)
		t.endLine()
		t.answered = len(event.Message.Calls) == 0
	case event.Action != nil:
		t.showAction(*event.Action)
	case event.Task != nil:
		t.showTask(*event.Task)
	}
}

// write shows what the text adds to the part of it that is on the screen.
func (t *terminal) write(text string) {
	text = strings.TrimSpace(text)
	if !strings.HasPrefix(text, t.streamed) {
		t.endLine()
	}
	t.put(text[len(t.streamed):])
	t.streamed = text
}

func (t *terminal) put(text string) {
	if _, err := io.WriteString(t.answer, printable(text)); err != nil {
		t.unwritten = fmt.Errorf("write the answer: %w", err)
	}
}

func (t *terminal) endLine() {
	if t.streamed != "" {
		t.put("\n")
	}
	t.streamed = ""
}

func (t *terminal) showAction(action act.Action) {
	if !t.announced[action.ID] {
		t.announced[action.ID] = true
		t.say("→ %s %s", action.Tool, words.Shorten(action.Target, 100))
	}
	if result, _, _ := strings.Cut(action.Text, "\n"); action.State == act.Done {
		t.say("  %s", words.Shorten(result, 140))
	} else if action.State != act.Running {
		t.say("  %s: %s", action.State, words.Shorten(action.Text, 200))
	}
}

func (t *terminal) showTask(task tasks.Task) {
	if task.WaitingFor != t.waitingFor && task.WaitingFor != "" && task.Status != tasks.WaitingUser {
		t.say("… %s", task.WaitingFor)
	}
	t.waitingFor = task.WaitingFor
	if !task.Status.Ended() {
		return
	}
	t.endLine()
	switch {
	case t.answered:
	case task.Status == tasks.Done:
		t.put(task.Answer + "\n")
	case task.Kind == tasks.GoalKind && task.Answer != "": // it says why, and must not be piped on as a result
		t.say("%s", task.Answer)
	}
	for _, flag := range task.Flags {
		t.say("! %s", flag.Message)
	}
	usage, price := task.Usage, ""
	if usage.CostUSD > 0 {
		price = fmt.Sprintf(", $%.4f", usage.CostUSD)
	}
	t.say("%s: %d model calls, %d tokens, %s%s", task.Status, usage.ModelCalls, usage.PromptTokens+usage.CompletionTokens,
		task.EndedAt.Sub(task.CreatedAt).Round(100*time.Millisecond), price)
}

// offer puts an approval to the user without holding up the events, since it may be answered elsewhere.
func (t *terminal) offer(ctx context.Context, approval ask.Approval, decide func(api.Decision) error) {
	t.withdraw()
	if approval.State != ask.Pending {
		return
	}
	t.showApproval(approval)
	if t.lines == nil {
		t.say("  Answer in the side panel, on the admin page, or with: errand approval approve %s", approval.ID)
		return
	}
	ctx, t.withdraw = context.WithCancel(ctx)
	go func() {
		var decision api.Decision
		switch approval.Kind {
		case ask.ActionKind:
			decision = t.decideStep(ctx, approval.Action.Scopes)
		case ask.StepKind:
			decision = t.decideNext(ctx)
		case ask.Question:
			decision.Answer = t.prompt(ctx, "Your answer (nothing declines):")
			decision.Approve = decision.Answer != ""
		default:
			decision.Approve = t.confirm(ctx, "Go on?")
		}
		if ctx.Err() == nil {
			if err := decide(decision); err != nil {
				t.say("  %v", err)
			}
		}
	}()
}

func (t *terminal) showApproval(approval ask.Approval) {
	t.say("? %s", approval.Summary)
	if approval.Plan != nil {
		t.say("%s", approval.Plan)
	}
	t.showStep(approval.Action)
}

func (t *terminal) showStep(step *ask.Details) {
	if step == nil {
		return
	}
	t.say("  address: %s", step.Address)
	if step.SendsTo != "" {
		t.say("  leads to: %s", step.SendsTo)
	}
	for _, value := range step.Values {
		t.say("  %q = %q", value.Name, value.Value)
	}
}

// decideStep takes y for the narrowest scope, and a letter for each wider one. Anything else refuses.
func (t *terminal) decideStep(ctx context.Context, scopes []ask.Scope) api.Decision {
	meanings := map[ask.Scope]string{ask.Once: "once", ask.ForTask: "for this task", ask.ForSite: "always for this site"}
	choices := []string{"y: " + meanings[scopes[0]]}
	byAnswer := map[string]ask.Scope{"y": scopes[0], "yes": scopes[0]}
	for _, scope := range scopes[1:] {
		letter := string(scope[:1])
		choices = append(choices, letter+": "+meanings[scope])
		byAnswer[letter] = scope
	}
	scope, approved := byAnswer[strings.ToLower(t.prompt(ctx, "Allow it? ["+strings.Join(choices, ", ")+", N: no]"))]
	return api.Decision{Approve: approved, Scope: scope}
}

// decideNext stops the run on anything but y or r.
func (t *terminal) decideNext(ctx context.Context) api.Decision {
	switch strings.ToLower(t.prompt(ctx, "[y: do this step, r: run the rest, N: stop]")) {
	case "y", "yes":
		return api.Decision{Approve: true}
	case "r":
		return api.Decision{Approve: true, Scope: ask.ForTask}
	}
	return api.Decision{}
}

func (t *terminal) confirm(ctx context.Context, question string) bool {
	return t.lines != nil && strings.HasPrefix(strings.ToLower(t.prompt(ctx, question+" [y/N]")), "y")
}

func (t *terminal) prompt(ctx context.Context, question string) string {
	fmt.Fprint(t.steps, printable(question), " ")
	select {
	case line := <-t.lines:
		return line
	case <-ctx.Done():
		return ""
	}
}
