package store

import "sync"

// memo keeps rows that every step of a task reads and that seldom change. Its lock is held across a load, so forgetting
// after a write drops whatever was loaded before it.
type memo[Row any] struct {
	mu   sync.Mutex
	rows map[string]Row
}

func (m *memo[Row]) get(key string, load func() (Row, error)) (Row, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if row, kept := m.rows[key]; kept {
		return row, nil
	}
	row, err := load()
	if err != nil {
		return row, err
	}
	if m.rows == nil {
		m.rows = map[string]Row{}
	}
	m.rows[key] = row
	return row, nil
}

func (m *memo[Row]) forget() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.rows = nil
}
