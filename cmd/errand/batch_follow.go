package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"slices"
	"time"

	"errand/agent/workflow"
	"errand/hub/api"
	"errand/hub/client"
	"errand/internal/wake"
)

const (
	batchPoll    = time.Second
	pauseTimeout = 10 * time.Second
)

// followBatch prints each row as it ends, or all of them at the end as JSON. It passes over those that are as they
// were before. An interrupt pauses the batch.
func followBatch(ctx context.Context, hub *client.Client, out Output, id string, before []workflow.BatchRow) error {
	err := printRowsUntilOver(ctx, hub, out, id, before)
	if ctx.Err() == nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), pauseTimeout)
	defer cancel()
	paused := hub.Do(ctx, http.MethodPost, batchPath(id)+"/pause", nil, nil)
	return errors.Join(fmt.Errorf("interrupted; `errand batch resume %s` goes on", id), paused)
}

func printRowsUntilOver(ctx context.Context, hub *client.Client, out Output, id string, before []workflow.BatchRow) error {
	for {
		rows, err := client.List[workflow.BatchRow](ctx, hub, batchPath(id)+"/rows")
		if err != nil {
			return fmt.Errorf("%w; the batch goes on in the hub", err)
		}
		for i, row := range rows {
			known := i < len(before) && before[i].State == row.State && before[i].Tries == row.Tries
			if !known && !out.JSON && !underWay(row) && row.State != workflow.Held {
				fmt.Println(printable(fmt.Sprintf("%d %s: %s", row.Number, row.State, row.Result)))
			}
		}
		if !slices.ContainsFunc(rows, underWay) {
			return concludeBatch(out, id, rows)
		}
		before = rows
		if err := wake.Sleep(ctx, batchPoll, nil); err != nil {
			return err
		}
	}
}

func underWay(row workflow.BatchRow) bool {
	return row.State == workflow.Queued || row.State == workflow.RowRunning
}

func concludeBatch(out Output, id string, rows []workflow.BatchRow) error {
	if out.JSON {
		if err := out.print(api.List[workflow.BatchRow]{Items: rows}, ""); err != nil {
			return err
		}
	}
	counts := map[workflow.RowState]int{}
	for _, row := range rows {
		counts[row.State]++
	}
	rerun := "errand batch rerun " + id
	if held := counts[workflow.Held]; held > 0 {
		fmt.Fprintf(os.Stderr, "Rows held: %d. `errand batch resume %s` runs them.\n", held, id)
	}
	if skipped := counts[workflow.RowSkipped]; skipped > 0 {
		fmt.Fprintf(os.Stderr, "Rows that another batch had sent: %d. `%s --rows N --unconfirmed again` sends one again.\n", skipped, rerun)
	}
	var faults []error
	if failed := counts[workflow.RowFailed]; failed > 0 {
		faults = append(faults, fmt.Errorf("rows failed: %d; `%s` runs them again", failed, rerun))
	}
	if doubted := counts[workflow.RowUnconfirmed]; doubted > 0 {
		faults = append(faults, fmt.Errorf("rows unconfirmed: %d; %w. %s", doubted, errUnconfirmed, choicesFor(rerun+" --rows N")))
	}
	return errors.Join(faults...)
}
