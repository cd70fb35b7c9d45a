// Package wake tells waiting goroutines that something has changed, so that they look again.
package wake

import "sync"

// Group holds watchers by key. Its zero value is ready, and it is safe for concurrent use.
type Group struct {
	mu       sync.Mutex
	watchers map[string]map[chan struct{}]struct{}
}

// Watch returns a channel that receives after any later Wake of the key. Watch first and look second, and no change
// is missed. Call done when finished.
func (g *Group) Watch(key string) (woken <-chan struct{}, done func()) {
	watcher := make(chan struct{}, 1)
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.watchers == nil {
		g.watchers = map[string]map[chan struct{}]struct{}{}
	}
	if g.watchers[key] == nil {
		g.watchers[key] = map[chan struct{}]struct{}{}
	}
	g.watchers[key][watcher] = struct{}{}
	return watcher, func() {
		g.mu.Lock()
		defer g.mu.Unlock()
		if delete(g.watchers[key], watcher); len(g.watchers[key]) == 0 {
			delete(g.watchers, key)
		}
	}
}

// Wake never blocks, so a slow watcher delays nobody.
func (g *Group) Wake(key string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	for watcher := range g.watchers[key] {
		select {
		case watcher <- struct{}{}:
		default:
		}
	}
}
