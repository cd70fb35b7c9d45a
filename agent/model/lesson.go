package model

import (
	"cmp"

	"errand/agent/budget"
	"errand/agent/llm"
)

// lesson is what a backend's replies have taught. It lasts until the backend is edited or the hub restarts.
type lesson struct {
	scale      float64 // real tokens for each estimated one
	context    int
	noTools    bool
	overthinks bool // its thinking took too long, or all of the reply
	unprobed   bool // the probe failed, in a way that says nothing of the model
}

func (p *Pool) learn(backendID string, change func(*lesson)) lesson {
	p.mu.Lock()
	defer p.mu.Unlock()
	learnt := cmp.Or(p.lessons[backendID], lesson{scale: 1})
	change(&learnt)
	p.lessons[backendID] = learnt
	return learnt
}

func (p *Pool) learnt(backendID string) lesson { return p.learn(backendID, func(*lesson) {}) }

// LearnNoTools notes that the backend refuses native calls.
func (m Model) LearnNoTools() {
	m.pool.learn(m.ID, func(l *lesson) { l.noTools = true })
}

// LearnCount corrects later estimates by the backend's own count of a prompt.
func (m Model) LearnCount(estimated, counted int) {
	m.pool.learn(m.ID, func(l *lesson) { l.scale = budget.Corrected(l.scale, estimated, counted) })
}

// LearnOverflow makes the next prompt smaller than the one that the backend refused.
func (m Model) LearnOverflow(fault *llm.Error, estimated int) {
	window := m.Window
	m.pool.learn(m.ID, func(l *lesson) {
		l.scale = max(l.scale, budget.Corrected(l.scale, estimated, fault.PromptTokens))
		l.context = min(window.Context, cmp.Or(fault.ContextTokens, window.Context))
		if budget.NewWindow(l.context, window.Reply, l.scale).Room() >= estimated {
			l.context = (int(float64(estimated)*l.scale) + min(window.Reply, estimated/4)) * 4 / 5
		}
	})
}

// ForgetSizes undoes what was learnt of sizes, once shrinking has proved to be no cure.
func (m Model) ForgetSizes() {
	m.pool.learn(m.ID, func(l *lesson) { l.scale, l.context = 1, 0 })
}
