package gate

import (
	"context"
	"slices"
	"time"

	"errand/agent/ask"
	"errand/agent/risk"
	"errand/agent/tools"
	"errand/internal/site"
)

// Grant lets actions with one concern happen on one site without a question.
type Grant struct {
	ID             string       `json:"id"`
	OwnerID        string       `json:"-"`
	Site           string       `json:"site"`
	Concern        risk.Concern `json:"concern" enum:"flow,close_tab,upload,replay,send,remove,password,secret,card,delete,commit"`
	ConversationID *string      `json:"conversation_id,omitempty" doc:"The conversation that it holds for. Absent if it holds always."`
	CreatedAt      time.Time    `json:"created_at"`
}

// GrantsOf returns the grants, without ids, that follow from an approval which was given in a conversation.
func GrantsOf(approval ask.Approval, conversationID string) (grants []Grant) {
	if approval.Action == nil || approval.State != ask.Approved {
		return nil
	}
	for _, concern := range approval.Action.Concerns {
		grant := Grant{OwnerID: approval.OwnerID, Site: approval.Action.Site, Concern: concern, ConversationID: &conversationID}
		switch {
		case approval.Scope == ask.ForSite:
			grant.ConversationID = nil
		case approval.Scope != ask.ForTask && concern != risk.Flow: // which is asked once for a task
			continue
		}
		grants = append(grants, grant)
	}
	return grants
}

func (g *Guard) notGranted(ctx context.Context, s *step, concerns []risk.Concern) ([]risk.Concern, error) {
	if len(concerns) == 0 {
		return nil, nil
	}
	at := site.Of(s.address())
	grants, err := g.gate.Store.GrantsOn(ctx, g.asker.OwnerID, g.asker.ConversationID, at)
	concerns = slices.DeleteFunc(concerns, func(concern risk.Concern) bool {
		covers := func(grant Grant) bool { return grant.Site == at && grant.Concern == concern }
		return concern != risk.Pay && (slices.ContainsFunc(grants, covers) || slices.ContainsFunc(s.Granted, covers))
	})
	if slices.Contains(concerns, risk.Flow) && g.trail.has(refusedMark+g.asker.TaskID, at) {
		return nil, blocked(refusedFlow.New("site", at), "the user refused to let this task send anything to %s.", at)
	}
	return concerns, err
}

func (g *Guard) scopes(at string, level tools.Risk, concerns []risk.Concern) []ask.Scope {
	var scopes []ask.Scope
	if len(concerns) > 1 || concerns[0] != risk.Flow {
		scopes = append(scopes, ask.Once)
	}
	if g.asker.ConversationID != "" && !slices.Contains(concerns, risk.Pay) {
		scopes = append(scopes, ask.ForTask)
	}
	if level != tools.Critical && at != "" {
		scopes = append(scopes, ask.ForSite)
	}
	return scopes
}
