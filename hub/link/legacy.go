package link

import (
	"context"

	"errand/agent/browser"
	"errand/hub/link/legacy"
)

// sendLegacy is Send for an extension whose results are only text.
func (l *Links) sendLegacy(ctx context.Context, s *socket, command browser.Command) (browser.Result, error) {
	if command.Op.Receipt != nil {
		return browser.Result{OK: true}, nil
	}
	result, err := l.send(ctx, s, command)
	if err != nil {
		return result, err
	}
	return legacy.Typed(command.Op, result), nil
}
