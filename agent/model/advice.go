package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"errand/agent/tasks"
)

// Advise puts a question about a page's text to a person's default backend. It is a gate.Adviser.
func (p *Pool) Advise(ctx context.Context, ownerID, question, text string) (string, error) {
	m, err := p.LoadFor(ctx, ownerID, "")
	if err != nil {
		return "", err
	}
	reply, err := m.Chat(ctx, Question(question+"\n\n"+Untrusted(text)))
	if err != nil {
		return "", fmt.Errorf("ask %s: %w", m.Name, err)
	}
	return reply.Text, nil
}

// LoadFor loads a backend, or else the person's default one, for a question outside of any task.
func (p *Pool) LoadFor(ctx context.Context, ownerID, backendID string) (Model, error) {
	settings, err := p.store.Settings(ctx, ownerID)
	if err != nil {
		return Model{}, fmt.Errorf("read the settings: %w", err)
	}
	backendID = cmp.Or(backendID, settings.ActingBackendID)
	if backendID == "" {
		return Model{}, errors.New("there is no default backend; choose one in Settings")
	}
	return p.Load(ctx, User{Party: ownerID, Usage: &tasks.Usage{}}, backendID, "")
}
