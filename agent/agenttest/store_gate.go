package agenttest

import (
	"context"
	"maps"
	"slices"
	"time"

	"errand/agent/ask"
	"errand/agent/gate"
	"errand/agent/limit"
	"errand/agent/secret"
	"errand/agent/tasks"
)

// AddSecret stores a secret for a site.
func (s *Store) AddSecret(name, site, value string) {
	s.SaveSecret(secret.Secret{ID: name, Name: name, Site: site, Value: value})
}

// SaveSecret stores a secret beside the others.
func (s *Store) SaveSecret(added secret.Secret) {
	s.With(func(rows *Rows) {
		rows.Rules.Vault = secret.NewVault(append(slices.Clone(rows.Rules.Vault.Secrets), added))
	})
}

// Rules implements gate.Store.
func (s *Store) Rules(context.Context, string) (rules gate.Rules, _ error) {
	s.With(func(rows *Rows) { rules = rows.Rules })
	return rules, nil
}

// Marks implements gate.Store.
func (s *Store) Marks(_ context.Context, _, conversationID string) (marks []gate.Mark, _ error) {
	s.With(func(rows *Rows) { marks = slices.Clone(rows.Marks[conversationID]) })
	return marks, nil
}

// AddMarks implements gate.Store.
func (s *Store) AddMarks(ctx context.Context, _, conversationID string, marks ...gate.Mark) error {
	return s.write(ctx, func() error {
		for _, mark := range marks {
			if !slices.Contains(s.Rows.Marks[conversationID], mark) {
				s.Rows.Marks[conversationID] = append(s.Rows.Marks[conversationID], mark)
			}
		}
		return nil
	})
}

// GrantsOn implements gate.Store.
func (s *Store) GrantsOn(_ context.Context, _, conversationID, site string) ([]gate.Grant, error) {
	return all(s, &s.Grants, func(grant gate.Grant) bool {
		return grant.Site == site && (grant.ConversationID == nil || *grant.ConversationID == conversationID)
	}), nil
}

// Usage implements gate.Store.
func (s *Store) Usage(context.Context, string) (usage map[string]limit.Usage, _ error) {
	s.With(func(rows *Rows) { usage = maps.Clone(rows.Usage) })
	return usage, nil
}

// ChangeUsage implements gate.Store.
func (s *Store) ChangeUsage(ctx context.Context, _ string, change func(map[string]limit.Usage) (map[string]limit.Usage, error)) error {
	return s.write(ctx, func() error {
		changed, err := change(maps.Clone(s.Rows.Usage))
		if err == nil {
			maps.Copy(s.Rows.Usage, changed)
		}
		return err
	})
}

// EnsureApproval implements ask.Store.
func (s *Store) EnsureApproval(ctx context.Context, approval ask.Approval) (ask.Approval, error) {
	err := s.write(ctx, func() error {
		if at := slices.IndexFunc(s.Approvals, func(other ask.Approval) bool { return other.ID == approval.ID }); at >= 0 {
			approval = stored(s.Approvals[at])
		} else {
			s.Approvals = append(s.Approvals, stored(approval))
		}
		return nil
	})
	return approval, err
}

// SettleApproval implements ask.Store.
func (s *Store) SettleApproval(ctx context.Context, approval ask.Approval) (settled bool, err error) {
	task, _ := one(s, &s.Tasks, func(task tasks.Task) bool { return task.ID == approval.TaskID }) // a direct call has none
	err = s.write(ctx, func() error {
		at := slices.IndexFunc(s.Approvals, func(other ask.Approval) bool { return other.ID == approval.ID })
		settled = at >= 0 && s.Approvals[at].State == ask.Pending
		if !settled {
			return nil
		}
		s.Approvals[at] = stored(approval)
		if approval.Action != nil {
			s.Grants = append(s.Grants, gate.GrantsOf(approval, task.ConversationID)...)
		}
		return nil
	})
	return settled, err
}

// PendingApproval returns what a task, or with no id a direct call, waits for.
func (s *Store) PendingApproval(taskID string) (ask.Approval, bool) {
	pending, err := one(s, &s.Approvals, func(other ask.Approval) bool { return other.TaskID == taskID && other.State == ask.Pending })
	return pending, err == nil
}

// ClaimCode implements gate.Store.
func (s *Store) ClaimCode(ctx context.Context, _, secretID string, expiry time.Time) (claimed bool, err error) {
	err = s.write(ctx, func() error {
		if claimed = s.Codes[secretID].Before(expiry); claimed {
			s.Codes[secretID] = expiry
		}
		return nil
	})
	return claimed, err
}
