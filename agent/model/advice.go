package model

import (
	"context"
	"errors"
	"fmt"

	"errand/agent/tasks"
)

// Advise puts a question about a page's text to a person's default backend. It is a gate.Adviser.
func (p *Pool) Advise(ctx context.Context, ownerID, question, text string) (string, error) {
	settings, err := p.store.Settings(ctx, ownerID)
	if err != nil {
		return "", fmt.Errorf("read the settings: %w", err)
	}
	if settings.ActingBackendID == "" {
		return "", errors.New("there is no default backend; choose one in Settings")
	}
	m, err := p.Load(ctx, User{Party: ownerID, Usage: &tasks.Usage{}}, settings.ActingBackendID, "")
	if err != nil {
		return "", fmt.Errorf("load the default backend: %w", err)
	}
	reply, err := m.Chat(ctx, Question(question+"\n\n"+Untrusted(text)))
	if err != nil {
		return "", fmt.Errorf("ask %s: %w", m.Name, err)
	}
	return reply.Text, nil
}
