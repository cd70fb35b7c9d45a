package gate

import (
	"context"
	"log/slog"
	"time"

	"errand/agent/risk"
	"errand/agent/tools"
)

const opinionTimeout = 30 * time.Second

// Adviser is a person's model, as far as the gate needs it.
type Adviser interface {
	// Advise answers a question about a page's text.
	Advise(ctx context.Context, ownerID, question, text string) (string, error)
}

// consult adds the model's opinion of a press to the gate's own. It takes nothing away, so a page that fools the model,
// or a model that fails, leaves the step as it was.
func (g *Guard) consult(ctx context.Context, s *step) {
	own := risk.Gravest(s.concerns...)
	settled := own.Level() == tools.Critical || s.prepared != "" || s.confirming && s.Lead.passed
	if !g.SecondOpinion || g.gate.Adviser == nil || s.pressed == nil || settled {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, opinionTimeout)
	defer cancel()
	portrait := g.Vault.Redact(risk.Portrait(*s.pressed, s.Page.URL))
	answer, err := g.gate.Adviser.Advise(ctx, g.asker.OwnerID, risk.Question, portrait)
	if err != nil {
		slog.Warn("a step got no second opinion", "error", err)
		return
	}
	if opinion := risk.Opinion(answer); own == "" || opinion.Level() == tools.Critical {
		s.raise(opinion)
	}
}
