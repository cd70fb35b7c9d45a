package gate

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"errand/agent/ask"
	"errand/agent/browser"
	"errand/agent/risk"
	"errand/agent/secret"
	"errand/agent/tools"
	"errand/internal/site"
	"errand/internal/words"
)

func (g *Guard) approvalOf(s *step, level tools.Risk, concerns []risk.Concern) *ask.Approval {
	at := site.Of(s.address())
	shown := ask.Details{
		Tool: s.Tool.Name, Risk: level, Concerns: concerns, Site: at, Address: s.address(),
		Target: s.target(), Values: g.shownValues(s), Scopes: g.scopes(at, level, concerns), Round: s.Round,
		About: s.about(),
	}
	for _, address := range s.leadsTo {
		if site.Of(address) != at {
			shown.SendsTo = address
		}
	}
	exact, _ := json.Marshal(s.identity()) // all plain data
	g.Vault.RedactAll(&shown)
	return &ask.Approval{
		ID: fmt.Sprintf("%s.%.12x", s.Call.ID, sha256.Sum256(exact)), OwnerID: g.asker.OwnerID, TaskID: g.asker.TaskID,
		Kind: ask.ActionKind, Summary: summary(cmp.Or(s.does.Verb, s.Tool.Verb), shown), Action: &shown,
	}
}

func (s *step) target() string {
	names := make([]string, len(s.Elements))
	for i, element := range s.Elements {
		names[i] = element.String()
		if element.Setting != nil && element.Setting.Reaches != "" {
			names[i] += " (" + element.Setting.Reaches + ")"
		}
	}
	if s.does.ClosesTab {
		return strconv.Quote(s.Page.Title)
	}
	if s.Tab.Dialog != "" {
		return strconv.Quote(s.Tab.Dialog)
	}
	return strings.Join(names, ", ")
}

const dots = "••••"

// shownValues are what the step enters, and what else its form holds.
func (g *Guard) shownValues(s *step) []ask.Value {
	values := append([]ask.Value{}, s.values...)
	for i, element := range s.Elements[:min(len(s.Elements), len(values))] {
		concern := risk.Typing(element, values[i].Value)
		literal := g.Vault.Replace(values[i].Value, func(secret.Reference) string { return "" })
		if (concern == risk.Password || concern == risk.Card) && literal != "" && !risk.Presses(literal) {
			values[i].Value = dots
		}
	}
	if s.form == nil {
		return values
	}
	for _, field := range slices.Concat(s.form.Fields, cmp.Or(s.facts(), &browser.Facts{}).Pickers) {
		if field.Value != "" && !slices.ContainsFunc(s.values, func(value ask.Value) bool { return value.Name == field.Name }) {
			values = append(values, ask.Value{Name: cmp.Or(field.Name, field.Key), Value: field.Value})
		}
	}
	return values
}

var reasons = map[risk.Concern]string{
	risk.Flow:     "It may carry what the task read on another site.",
	risk.CloseTab: "The task did not open that tab.",
	risk.Upload:   "It gives the site a file.",
	risk.Replay:   "It runs several steps.",
	risk.Commit:   "It may agree to something, or change things for others.",
	risk.Send:     "It may send a message or publish.",
	risk.Remove:   "It may remove something.",
	risk.Password: "It enters or submits a password.",
	risk.Secret:   "It types a stored secret.",
	risk.Card:     "It enters card details.",
	risk.Delete:   "It may delete something, or end it for good.",
	risk.Pay:      "It may pay or order.",
}

func summary(verb string, step ask.Details) string {
	what := cmp.Or(verb, "Run "+step.Tool) + " "
	if step.Target != "" {
		what += words.Shorten(step.Target, 120) + " at "
	}
	sentences := []string{what + words.Shorten(step.Address, 200) + " ?"}
	for _, concern := range step.Concerns {
		sentences = append(sentences, reasons[concern])
	}
	if about := subject(step.About); about != "" {
		sentences = append(sentences, about)
	}
	if round := step.Round; round != nil {
		sentences = append(sentences, fmt.Sprintf("This is item %d of %d: %s", round.Number, round.Of, round.Item))
	}
	return strings.Join(sentences, " ")
}

// Ask waits for the user's answer, and returns a refusal unless it is yes. waiting is called if there is a wait.
func (g *Guard) Ask(ctx context.Context, approval ask.Approval, waiting func(ask.Approval) error) error {
	approval.ExpiresAt = g.asker.AnswerBy
	answer, err := g.gate.Approvals.Ask(ctx, approval, waiting)
	switch {
	case err != nil && g.asker.TaskID == "": // the caller has gone, and nothing resumes a direct call
		approval.State = ask.Expired
		_, _ = g.gate.Approvals.Store.SettleApproval(ctx, approval) // failing that, the next start expires it
		return err
	case err != nil || answer.State == ask.Approved:
		return err
	case answer.State == ask.Expired:
		return blocked(notApproved.New(), "the user did not approve this in time. Stop and tell them.")
	}
	if slices.Equal(approval.Action.Concerns, []risk.Concern{risk.Flow}) {
		refused := []Mark{{refusedMark + g.asker.TaskID, approval.Action.Site}}
		if err := g.mark(ctx, func(*trail) []Mark { return refused }); err != nil {
			return err
		}
	}
	return blocked(refusedByUser.New(), "the user refused this. %s", cmp.Or(answer.Answer, "Do not try it another way."))
}
