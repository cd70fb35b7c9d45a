package agenttest

import (
	"context"
	"errors"
	"slices"

	"errand/agent/replay"
	"errand/agent/workflow"
)

// Workflow implements replay.Store.
func (s *Store) Workflow(_ context.Context, _, id string) (workflow.Workflow, error) {
	return one(s, &s.Workflows, func(saved workflow.Workflow) bool { return saved.ID == id })
}

// KeptWorkflows implements workflow.Library.
func (s *Store) KeptWorkflows(context.Context, string) ([]workflow.Workflow, error) {
	kept := all(s, &s.Workflows, func(saved workflow.Workflow) bool { return saved.ExpiresAt == nil })
	slices.Reverse(kept)
	return kept, nil
}

// AddWorkflow implements replay.Store.
func (s *Store) AddWorkflow(ctx context.Context, saved *workflow.Workflow, origin workflow.Origin) error {
	return s.write(ctx, func() error {
		if !slices.ContainsFunc(s.Workflows, func(other workflow.Workflow) bool { return other.ID == saved.ID }) {
			s.Workflows = append(s.Workflows, stored(*saved))
			s.addVersion(*saved, origin)
		}
		return nil
	})
}

// AddVersion implements replay.Store.
func (s *Store) AddVersion(ctx context.Context, _, id string, base int, definition workflow.Definition, origin workflow.Origin) error {
	return s.write(ctx, func() error {
		at := slices.IndexFunc(s.Workflows, func(saved workflow.Workflow) bool { return saved.ID == id && saved.Version == base })
		if at < 0 {
			return errors.New("the workflow has changed")
		}
		s.Workflows[at].Version++
		s.Workflows[at].Definition = stored(definition)
		s.addVersion(s.Workflows[at], origin)
		return nil
	})
}

func (s *Store) addVersion(saved workflow.Workflow, origin workflow.Origin) {
	version := workflow.Version{WorkflowID: saved.ID, Number: saved.Version, Origin: origin, Definition: saved.Definition}
	s.Versions = append(s.Versions, stored(version))
}

// PostWorkflowNews implements replay.NewsStore.
func (s *Store) PostWorkflowNews(ctx context.Context, news replay.News) error {
	return s.write(ctx, func() error {
		s.News = append(s.News, news)
		return nil
	})
}

// Account implements workflow.Library.
func (s *Store) Account(_ context.Context, _, _, origin string) (account string, _ error) {
	s.With(func(rows *Rows) { account = rows.Accounts[origin] })
	return account, nil
}

// SetAccount implements workflow.Library.
func (s *Store) SetAccount(ctx context.Context, _, _, origin, account string) error {
	return s.write(ctx, func() error {
		s.Accounts[origin] = account
		return nil
	})
}

// AdditionsTo implements workflow.AdditionStore.
func (s *Store) AdditionsTo(_ context.Context, series workflow.Series) ([]workflow.Addition, error) {
	return all(s, &s.Additions, func(addition workflow.Addition) bool { return addition.Series == series }), nil
}

// AddToConsent implements workflow.AdditionStore.
func (s *Store) AddToConsent(ctx context.Context, addition workflow.Addition) error {
	return s.write(ctx, func() error {
		put(&s.Additions, addition, func(other workflow.Addition) bool { return other == addition })
		return nil
	})
}
