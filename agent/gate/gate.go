// Package gate decides whether an action may happen. It judges what the browser resolved, never what a model says.
package gate

import (
	"context"
	"slices"
	"strings"
	"time"

	"errand/agent/ask"
	"errand/agent/limit"
	"errand/agent/secret"
	"errand/internal/site"
)

// Rules are what the gate holds a person's actions to. They are shared, so nobody changes them.
type Rules struct {
	Policy
	Vault secret.Vault
}

// Store keeps what the gate must not forget.
type Store interface {
	// Rules is called for every action, so it answers from memory.
	Rules(ctx context.Context, ownerID string) (Rules, error)
	Marks(ctx context.Context, ownerID, conversationID string) ([]Mark, error)
	// AddMarks ignores those that are there already.
	AddMarks(ctx context.Context, ownerID, conversationID string, marks ...Mark) error
	// GrantsOn returns the grants for a site: those for always, and a conversation's.
	GrantsOn(ctx context.Context, ownerID, conversationID, site string) ([]Grant, error)
	// ClaimCode reports whether no code of a seed that expires then, or later, has been claimed before.
	ClaimCode(ctx context.Context, ownerID, secretID string, expiry time.Time) (bool, error)
	// Usage is by a rule's site, where "" is the person's own.
	Usage(ctx context.Context, ownerID string) (map[string]limit.Usage, error)
	// ChangeUsage stores what change returns, in one transaction with reading what it is given.
	ChangeUsage(ctx context.Context, ownerID string, change func(map[string]limit.Usage) (map[string]limit.Usage, error)) error
}

// Gate judges every action, whoever asks for it. Its refusals are *tools.FailedError, with browser.FaultBlocked.
type Gate struct {
	Store     Store
	Approvals *ask.Approvals
	Adviser   Adviser // may be nil
	// IsHub reports whether the hub itself answers at a host and port, for a person.
	IsHub func(ownerID, host string, port int) bool
}

// Asker is who wants an action.
type Asker struct {
	OwnerID        string
	TaskID         string    // empty for a direct call
	ConversationID string    // keeps what was read and granted; without one, data may go anywhere
	Words          string    // everything that the user has said in the conversation
	AnswerBy       time.Time // when it stops waiting for an approval; may be zero
}

// Guard is the gate for one action.
type Guard struct {
	Rules
	// Verbatim says that what the action types came from a page, so a placeholder in it stands for no secret.
	Verbatim bool

	gate  *Gate
	asker Asker
	trail *trail // nil until it is needed

	accounts map[int][]string // by a field's ref, the names of users that its form holds
}

// Guard returns the gate for one action, with the rules as they are now.
func (g *Gate) Guard(ctx context.Context, asker Asker) (*Guard, error) {
	rules, err := g.Store.Rules(ctx, asker.OwnerID)
	return &Guard{Rules: rules, gate: g, asker: asker}, err
}

// Admit returns a refusal if a person's agent may not use an address.
func (g *Gate) Admit(ctx context.Context, ownerID, address string) error {
	guard, err := g.Guard(ctx, Asker{OwnerID: ownerID})
	if err != nil {
		return err
	}
	return guard.Admit(address)
}

// Redact puts placeholders in the place of a person's secret values.
func (g *Gate) Redact(ctx context.Context, ownerID, text string) (string, error) {
	rules, err := g.Store.Rules(ctx, ownerID)
	if err != nil {
		return "", err
	}
	return rules.Vault.Redact(text), nil
}

// MarkRead notes that a conversation has been given something from the site of an address, such as a memory.
func (g *Gate) MarkRead(ctx context.Context, ownerID, conversationID, address string) error {
	from := site.Of(address)
	if from == "" || conversationID == "" {
		return nil
	}
	return g.Store.AddMarks(ctx, ownerID, conversationID, Mark{readMark, from})
}

// Admit returns a refusal if a tab may not be used at an address, or sent there.
func (g *Guard) Admit(address string) error {
	if ban := g.banOn(site.Parse(address), true); ban != nil {
		return ban.refusal()
	}
	return nil
}

// emptySchemes are those of a blank tab and of the browser's own pages, which hold nothing or cannot be touched.
var emptySchemes = []string{"", "about", "chrome", "chrome-error", "chrome-search", "edge", "brave", "vivaldi", "opera"}

// banOn returns nil if an address may be used. A frame of an allowed page need not be on the allow list itself.
func (g *Guard) banOn(address site.Address, top bool) *ban {
	switch {
	case address.Host == "" && top && !slices.Contains(emptySchemes, address.Scheme):
		return &ban{notWeb.New(), "only http and https pages may be used"}
	case address.Host == "":
		return nil
	case g.gate.IsHub(g.asker.OwnerID, address.Host, address.Port):
		return &ban{ownPages.New(), "Errand's own pages are for the user alone"}
	case site.Listed(g.Block, address.Host):
		at := site.Covering(g.Block, address.Host)
		return &ban{siteBlocked.New("site", at), "the user has blocked " + at}
	case top && len(g.Allow) > 0 && !site.Listed(g.Allow, address.Host):
		at := strings.TrimPrefix(address.Host, "www.") // not its site, of which another part may be allowed
		return &ban{siteNotAllowed.New("site", at), at + " is not on the user's list of allowed sites"}
	}
	return nil
}
