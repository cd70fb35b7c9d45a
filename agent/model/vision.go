package model

import (
	"cmp"
	"context"
	"errors"

	"errand/agent/browser"
	"errand/agent/llm"
	"errand/agent/tools"
	"errand/agent/vision"
)

// VisionTools are empty unless the person chose a vision backend, or the acting one says that it can see.
// An empty actingID stands for their default backend.
func (p *Pool) VisionTools(ctx context.Context, user User, ownerID, actingID string) (tools.Set, error) {
	settings, err := p.store.Settings(ctx, ownerID)
	id := cmp.Or(settings.VisionBackendID, actingID, settings.ActingBackendID)
	if err != nil || id == "" {
		return nil, err
	}
	m, err := p.Load(ctx, user, id, "")
	if IsRemoved(err) {
		return nil, nil // the task's next turn sees to that
	}
	if err != nil {
		return nil, err
	}
	chosen := settings.VisionBackendID != ""
	if m.traits.Vision == llm.No || m.traits.Vision != llm.Yes && !chosen {
		return nil, nil
	}
	return vision.Eyes{Pixels: vision.UsesPixels(m.Coordinates, m.Model), Ask: m.see}.Tools(), nil
}

func (m Model) see(ctx context.Context, question string, image []byte) (string, error) {
	request := Question(question)
	request.Messages[0].Images = [][]byte{image}
	reply, err := m.Chat(ctx, request)
	if fault, known := errors.AsType[*llm.Error](err); known {
		err = tools.Fail(browser.FaultOther, "The vision backend failed. %v", fault)
	}
	return reply.Text, err
}
