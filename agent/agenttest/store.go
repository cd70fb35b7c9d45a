package agenttest

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"sync"
	"time"

	"errand/agent/act"
	"errand/agent/ask"
	"errand/agent/gate"
	"errand/agent/limit"
	"errand/agent/replay"
	"errand/agent/tasks"
	"errand/agent/workflow"
	"errand/agent/workflow/logbook"
	"errand/internal/failure"
	"errand/internal/wake"
)

var errFull = errors.New("the disk is full")

// Store keeps one person's rows in memory. Like a database, it shares nothing with what it is given or returns.
type Store struct {
	Feed wake.Group

	mu sync.Mutex
	Rows
}

// Rows are the Store's tables, oldest first. A test reaches them through Store.With.
type Rows struct {
	Full      bool // every write fails as an outage
	FullAfter int  // so many more writes, unless it is zero
	Settings  tasks.Settings
	Rules     gate.Rules
	Backends  []tasks.Backend

	Tasks     []tasks.Task
	Messages  []tasks.Message
	Remarks   []tasks.Remark
	Actions   []act.Action
	Files     []act.File
	Approvals []ask.Approval
	Grants    []gate.Grant
	Marks     map[string][]gate.Mark // by conversation
	Usage     map[string]limit.Usage
	Workflows []workflow.Workflow
	Versions  []workflow.Version
	Batches   []workflow.Batch
	BatchRows []workflow.BatchRow
	News      []replay.News
	Appended  []logbook.Entry
	Additions []workflow.Addition
	Items     []workflow.FinishedItem
	Codes     map[string]time.Time // by secret, when the last that was claimed expires
	Accounts  map[string]string    // by origin
}

// NewStore has the default settings, and one backend with native calls and a large context.
func NewStore() *Store {
	backend := tasks.NewBackend()
	backend.ID = BackendID
	backend.ContextTokens = 32768
	backend.Probe = &tasks.Probe{} // as a probe of a scripted model ends
	settings := tasks.DefaultSettings()
	settings.ActingBackendID = BackendID
	return &Store{Rows: Rows{
		Settings: settings, Rules: gate.Rules{Policy: gate.DefaultPolicy()}, Backends: []tasks.Backend{backend},
		Marks: map[string][]gate.Mark{}, Usage: map[string]limit.Usage{}, Accounts: map[string]string{},
		Codes: map[string]time.Time{},
	}}
}

// With lets a test read or change the rows.
func (s *Store) With(use func(*Rows)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	use(&s.Rows)
}

func (s *Store) write(ctx context.Context, change func() error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case s.Full:
		return errFull
	}
	defer s.Feed.Wake(Owner)
	if s.FullAfter > 0 {
		s.FullAfter--
		s.Full = s.FullAfter == 0
	}
	return change()
}

// Outage names the failure of a write while the store is Full.
func (s *Store) Outage(err error) *failure.Failure {
	if errors.Is(err, errFull) {
		return &failure.Failure{Code: tasks.CodeStorage, Message: "The hub's disk is full."}
	}
	return nil
}

// stored is a row as it comes back from a database, where each field is a column of its own.
func stored[T any](row T) (copied T) {
	from, to := reflect.ValueOf(row), reflect.ValueOf(&copied).Elem()
	for i := range from.NumField() {
		field := from.Type().Field(i)
		if !field.IsExported() || field.Tag.Get("gorm") == "-" || from.Field(i).IsZero() {
			continue
		}
		column, err := json.Marshal(from.Field(i).Interface())
		if err := errors.Join(err, json.Unmarshal(column, to.Field(i).Addr().Interface())); err != nil {
			panic(fmt.Sprintf("store the field %s: %v", field.Name, err))
		}
	}
	return copied
}

func all[T any](s *Store, table *[]T, matches func(T) bool) (found []T) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, row := range *table {
		if matches(row) {
			found = append(found, stored(row))
		}
	}
	return found
}

func one[T any](s *Store, table *[]T, matches func(T) bool) (row T, err error) {
	found := all(s, table, matches)
	if len(found) == 0 {
		return row, fmt.Errorf("%T: %w", row, tasks.ErrNotFound)
	}
	return found[0], nil
}

// put replaces the row that matches, or else adds one.
func put[T any](table *[]T, row T, matches func(T) bool) {
	if at := slices.IndexFunc(*table, matches); at >= 0 {
		(*table)[at] = stored(row)
		return
	}
	*table = append(*table, stored(row))
}
