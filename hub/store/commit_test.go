package store

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gorm.io/gorm"
)

type edit = func(tx *gorm.DB) error

// notebook is a store with a table of its own.
type notebook struct{ *Store }

func openNotebook(t *testing.T) notebook {
	t.Helper()
	s, err := Open(t.Context(), t.TempDir())
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, s.Close()) })
	require.NoError(t, s.writer.Exec("CREATE TABLE notes (text TEXT PRIMARY KEY)").Error)
	return notebook{s}
}

func note(text string, then edit) edit {
	return func(tx *gorm.DB) error {
		if err := tx.Exec("INSERT INTO notes VALUES (?)", text).Error; err != nil || then == nil {
			return err
		}
		return then(tx)
	}
}

func (n notebook) committed(t *testing.T) (texts []string) {
	assert.NoError(t, n.read(t.Context()).Table("notes").Order("text").Pluck("text", &texts).Error)
	return texts
}

// inOneCommit makes second join the commit of a write of "first", and returns what each is told.
func (n notebook) inOneCommit(t *testing.T, second edit) (firstErr, secondErr error) {
	var joining sync.WaitGroup
	firstErr = n.write(t.Context(), "", note("first", func(*gorm.DB) error {
		joining.Go(func() {
			defer func() {
				if fault := recover(); fault != nil {
					secondErr = fmt.Errorf("panic: %v", fault)
				}
			}()
			secondErr = n.write(t.Context(), "", second)
		})
		for n.commits.waiting.Load() == 0 {
			time.Sleep(time.Millisecond)
		}
		n.commits.open.began = time.Now().Add(time.Hour) // however slow the machine is
		return nil
	}))
	if firstErr == nil {
		assert.Contains(t, n.committed(t), "first", "a write is durable when it returns")
	}
	joining.Wait()
	return firstErr, secondErr
}

func TestWritesThatShareACommit(t *testing.T) {
	for name, c := range map[string]struct {
		then                    edit
		firstFails, secondFails string
		kept                    []string
	}{
		"both succeed": {kept: []string{"first", "second"}},
		"a refusal undoes only its own write": {
			then: func(*gorm.DB) error { return errors.New("refused") }, secondFails: "refused", kept: []string{"first"},
		},
		"so does a broken constraint": {then: note("first", nil), secondFails: "UNIQUE", kept: []string{"first"}},
		"so does a panic":             {then: func(*gorm.DB) error { panic("oh") }, secondFails: "panic: oh", kept: []string{"first"}},
		"a full disk fails both": {
			then: func(tx *gorm.DB) error {
				return errors.Join(tx.Exec("PRAGMA max_page_count = 1").Error, note(strings.Repeat("x", 1<<20), nil)(tx))
			},
			firstFails: "full", secondFails: "full",
		},
	} {
		t.Run(name, func(t *testing.T) {
			n := openNotebook(t)
			firstErr, secondErr := n.inOneCommit(t, note("second", func(tx *gorm.DB) error {
				assert.Empty(t, n.committed(t), "the first waits for the second")
				if c.then == nil {
					return nil
				}
				return c.then(tx)
			}))
			for i, err := range []error{firstErr, secondErr} {
				if wanted := []string{c.firstFails, c.secondFails}[i]; wanted == "" {
					assert.NoError(t, err)
				} else {
					assert.ErrorContains(t, err, wanted)
				}
			}
			require.NoError(t, n.write(t.Context(), "", note("third", nil)))
			assert.Equal(t, append(c.kept, "third"), n.committed(t))
		})
	}
}

func TestExactlyTheAcknowledgedWritesOfACrowdAreKept(t *testing.T) {
	n, refused := openNotebook(t), errors.New("refused")
	var writers sync.WaitGroup
	var wanted []string
	for i := range 200 {
		text, outcome := fmt.Sprintf("%03d", i), refused
		if i%3 > 0 {
			wanted, outcome = append(wanted, text), nil
		}
		writers.Go(func() {
			assert.Equal(t, outcome, n.write(t.Context(), "", note(text, func(*gorm.DB) error { return outcome })))
		})
	}
	writers.Wait()
	assert.Equal(t, wanted, n.committed(t))
}

func TestAKeptStatementCanRunInsideItselfAndOutlastEviction(t *testing.T) {
	n := openNotebook(t)
	const after = "SELECT text FROM notes WHERE text > ? ORDER BY text"
	var pairs []string
	require.NoError(t, n.write(t.Context(), "", note("a", note("b", note("c", func(tx *gorm.DB) error {
		require.NoError(t, tx.Raw(after, "").Scan(new([]string)).Error)
		rows, err := tx.Raw(after, "").Rows()
		require.NoError(t, err)
		defer rows.Close()
		for rows.Next() {
			var text string
			var later []string
			require.NoError(t, rows.Scan(&text))
			require.NoError(t, tx.Raw(after, text).Scan(&later).Error)
			pairs = append(pairs, fmt.Sprint(text, later))
			for i := range 2 * keptStatements {
				require.NoError(t, tx.Exec(fmt.Sprintf("SELECT %d, ?", i), i).Error)
			}
		}
		return rows.Err()
	})))))
	assert.Equal(t, []string{"a[b c]", "b[c]", "c[]"}, pairs)
}
