// Package migrations holds the migrations that SQL cannot do.
package migrations

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"

	"github.com/pressly/goose/v3"

	"errand/agent/tasks"
	"errand/hub/link/legacy"
)

// TypedTexts gives their types to the messages and actions of release 0.1.0 that a task may still go on from. When
// package legacy goes, an empty SQL file takes this one's number.
func TypedTexts() *goose.Migration {
	return goose.NewGoMigration(18, &goose.GoFunc{RunTx: typeTexts}, nil)
}

func typeTexts(ctx context.Context, tx *sql.Tx) error {
	const unfinished = `SELECT thread_id FROM tasks GROUP BY thread_id
		HAVING SUM(CASE WHEN status = 'done' THEN 1 ELSE 0 END) = 0`
	threads, err := query(ctx, tx, func(id *string) []any { return []any{id} }, unfinished)
	if err != nil {
		return fmt.Errorf("list the unfinished tasks: %w", err)
	}
	for _, thread := range threads {
		if err := typeMessages(ctx, tx, thread); err != nil {
			return fmt.Errorf("type the messages of task %s: %w", thread, err)
		}
		if err := typeActions(ctx, tx, thread); err != nil {
			return fmt.Errorf("type the actions of task %s: %w", thread, err)
		}
	}
	return nil
}

func typeMessages(ctx context.Context, tx *sql.Tx, thread string) error {
	type row struct {
		tasks.Message
		outcome string
	}
	rows, err := query(ctx, tx, func(r *row) []any { return []any{&r.ID, &r.Role, &r.Content, &r.Advice, &r.outcome} },
		`SELECT id, role, content, advice, COALESCE(outcome, '') FROM messages WHERE thread_id = $1`, thread)
	if err != nil {
		return err
	}
	for _, r := range rows {
		_ = json.Unmarshal([]byte(r.outcome), &r.Outcome) // a message may have none
		_, err := tx.ExecContext(ctx, `UPDATE messages SET outcome = $1 WHERE id = $2`, encode(legacy.Outcome(r.Message)), r.ID)
		if err != nil {
			return err
		}
	}
	return nil
}

func typeActions(ctx context.Context, tx *sql.Tx, thread string) error {
	type row struct {
		id, text, files string
		navigated       bool
	}
	rows, err := query(ctx, tx, func(r *row) []any { return []any{&r.id, &r.text, &r.files, &r.navigated} },
		`SELECT id, text, COALESCE(files, ''), navigated FROM actions
		WHERE task_id IN (SELECT id FROM tasks WHERE id >= $1 AND thread_id = $1)`, thread)
	if err != nil {
		return err
	}
	for _, r := range rows {
		result := legacy.FromText(r.text)
		for i := range result.Lines {
			result.Lines[i].Fresh = result.Lines[i].Fresh || r.navigated
		}
		columns, err := columnsOf(ctx, tx, r.files)
		if err != nil {
			return err
		}
		_, err = tx.ExecContext(ctx,
			`UPDATE actions SET lines = $1, controls = $2, part = $3, parts = $4, columns = $5 WHERE id = $6`,
			encode(result.Lines), encode(result.Controls), result.Part, result.Parts, encode(columns), r.id)
		if err != nil {
			return err
		}
	}
	return nil
}

// columnsOf is nil unless an action's files hold a table that is still kept.
func columnsOf(ctx context.Context, tx *sql.Tx, files string) ([]string, error) {
	var made []struct{ ID string }
	_ = json.Unmarshal([]byte(files), &made) // most actions have none
	if len(made) == 0 {
		return nil, nil
	}
	kept, err := query(ctx, tx, func(data *[]byte) []any { return []any{data} },
		`SELECT data FROM files WHERE id = $1 AND kind = 'table'`, made[0].ID)
	var table struct{ Columns []string }
	if len(kept) > 0 {
		_ = json.Unmarshal(kept[0], &table) // one that cannot be read has no columns
	}
	return table.Columns, err
}

// query reads all rows before it returns, since a transaction takes no write while one is open.
func query[T any](ctx context.Context, tx *sql.Tx, fields func(*T) []any, text string, args ...any) (all []T, err error) {
	rows, err := tx.QueryContext(ctx, text, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		var row T
		if err := rows.Scan(fields(&row)...); err != nil {
			return nil, err
		}
		all = append(all, row)
	}
	return all, rows.Err()
}

func encode(value any) string {
	data, _ := json.Marshal(value) // plain data
	return string(data)
}
