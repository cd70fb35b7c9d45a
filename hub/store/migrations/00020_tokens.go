package migrations

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/pressly/goose/v3"

	"errand/agent/workflow"
)

// WithoutTokens takes the tokens of sessions out of stored workflows, and out of the consents that repeat their steps.
func WithoutTokens() *goose.Migration {
	return goose.NewGoMigration(20, &goose.GoFunc{RunTx: dropTokens}, nil)
}

func dropTokens(ctx context.Context, tx *sql.Tx) error {
	return errors.Join(
		cleanDefinitions(ctx, tx, "workflows", "id", "version"),
		cleanDefinitions(ctx, tx, "workflow_versions", "workflow_id", "number"),
		cleanConsents(ctx, tx, "batches"),
		cleanConsents(ctx, tx, "schedules"),
	)
}

func cleanDefinitions(ctx context.Context, tx *sql.Tx, table, idColumn, numberColumn string) error {
	type row struct {
		id, start, steps string
		number           int
	}
	rows, err := query(ctx, tx, func(r *row) []any { return []any{&r.id, &r.number, &r.start, &r.steps} },
		fmt.Sprintf(`SELECT %s, %s, start_url, COALESCE(steps, '') FROM %s`, idColumn, numberColumn, table))
	if err != nil {
		return fmt.Errorf("read %s: %w", table, err)
	}
	update := fmt.Sprintf(`UPDATE %s SET start_url = $1, steps = $2 WHERE %s = $3 AND %s = $4`, table, idColumn, numberColumn)
	for _, r := range rows {
		stored := workflow.Definition{StartURL: r.start}
		readable := json.Unmarshal([]byte(r.steps), &stored.Steps) == nil
		bare := stored.WithoutTokens()
		if !readable || encode(bare) == encode(stored) {
			continue
		}
		if _, err := tx.ExecContext(ctx, update, bare.StartURL, encode(bare.Steps), r.id, r.number); err != nil {
			return fmt.Errorf("rewrite workflow %s: %w", r.id, err)
		}
	}
	return nil
}

func cleanConsents(ctx context.Context, tx *sql.Tx, table string) error {
	type row struct{ id, approved string }
	rows, err := query(ctx, tx, func(r *row) []any { return []any{&r.id, &r.approved} },
		`SELECT id, approved FROM `+table+` WHERE approved IS NOT NULL`)
	if err != nil {
		return fmt.Errorf("read %s: %w", table, err)
	}
	for _, r := range rows {
		var stored workflow.Consent
		readable := json.Unmarshal([]byte(r.approved), &stored) == nil
		bare := stored.WithoutTokens()
		if !readable || bare.Digest == stored.Digest {
			continue
		}
		_, err := tx.ExecContext(ctx, `UPDATE `+table+` SET approved = $1 WHERE id = $2`, encode(bare), r.id)
		if err == nil && table == "schedules" { // which also name their consent by its digest
			_, err = tx.ExecContext(ctx, `UPDATE schedules SET wish = replace(wish, $1, $2) WHERE id = $3`, stored.Digest, bare.Digest, r.id)
		}
		if err != nil {
			return fmt.Errorf("rewrite the consent of %s: %w", r.id, err)
		}
	}
	return nil
}
