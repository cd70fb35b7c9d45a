//go:build linux

package load

import (
	"database/sql" //nolint:depguard // a commit for each of five million rows would take an hour
	"fmt"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"errand/search"
)

const (
	firstOrder    = 1_000_000
	actionsInTask = 10 // a look at the page, and nine steps
	sitesInUse    = 100
	historySpan   = 20 * time.Hour // too short for anything to expire
)

// taskRows says which rows of which tables a task leaves, in the order of their foreign keys.
var taskRows = []struct{ table, where string }{
	{"conversations", "true"}, {"tasks", "true"}, {"messages", "true"}, {"actions", "true"}, {"marks", "true"},
	{"workflows", "true"}, {"workflow_versions", "true"}, {"memories", "true"}, {"events", "task_id <> ''"},
}

// seedHistory runs one task, and copies every row that it leaves until there are so many tasks.
func seedHistory(tb testing.TB, errand, dir string, tasks int) {
	tb.Helper()
	h := startHub(tb, errand, dir)
	h.useModel(tb, startModel(tb, script{steps: actionsInTask - 1, tokens: 5}))
	browsers := h.pair(tb, 1)
	f := launch(tb, h.process, browsers, 10)
	require.NoError(tb, h.openPanel(tb).run(tb.Context(), firstOrder, browsers[0].BrowserID, shopURL))
	h.requireAllActionsDone(tb)
	f.stop()
	h.end(syscall.SIGTERM)

	db, err := sql.Open("sqlite", "file:"+filepath.Join(dir, "errand.db")+"?_pragma=journal_mode(OFF)&_pragma=synchronous(OFF)&_pragma=cache_size(-500000)")
	require.NoError(tb, err)
	for _, rows := range taskRows {
		names, values := copiedColumns(tb, db, rows.table, tasks)
		_, err := db.Exec(fmt.Sprintf(`WITH RECURSIVE copies(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n + 1 < %d),
			original AS MATERIALIZED (SELECT * FROM %s WHERE %s)
			INSERT INTO %[2]s (%[4]s) SELECT %[5]s FROM copies CROSS JOIN original`, tasks, rows.table, rows.where, names, values))
		require.NoError(tb, err, rows.table)
	}
	_, err = db.Exec("REPLACE INTO memory_sites SELECT owner_id, sites, count(*) FROM memories GROUP BY owner_id, sites")
	require.NoError(tb, err)
	var actions int
	require.NoError(tb, db.QueryRow("SELECT count(*) FROM actions").Scan(&actions))
	require.Equal(tb, tasks*actionsInTask, actions)
	require.NoError(tb, db.Close())
}

// copiedColumns gives the nth copy of a row ids, times, an order number and a site of its own.
func copiedColumns(tb testing.TB, db *sql.DB, table string, tasks int) (names, values string) {
	tb.Helper()
	columns, err := db.Query("SELECT name, type FROM pragma_table_info(?) WHERE name <> 'seq'", table)
	require.NoError(tb, err)
	defer columns.Close()
	for columns.Next() {
		var name, kind string
		require.NoError(tb, columns.Scan(&name, &kind))
		value := name
		switch {
		case slices.Contains([]string{"id", "conversation_id", "last_task_id", "thread_id", "task_id", "subject_id", "workflow_id", "repeat_key"}, name):
			value = fmt.Sprintf("iif(%s = '', '', printf('%%08x', n) || substr(%[1]s, 9))", name)
		case kind == "DATETIME" && name != "expires_at":
			value = fmt.Sprintf("datetime(%d + n * %f, 'unixepoch') || substr(%s, 20)",
				time.Now().Add(-historySpan-time.Minute).Unix(), historySpan.Seconds()/float64(tasks), name)
		case kind == "TEXT" && !strings.HasSuffix(name, "_id"):
			value = fmt.Sprintf("replace(replace(%s, '%d', %[2]d + n), 'shop88', 'shop' || (n %% %d))", name, firstOrder, sitesInUse)
		}
		names, values = names+", "+name, values+", "+value
	}
	require.NoError(tb, columns.Err())
	return names[2:], values[2:]
}

func (h hubProcess) awaitMemoryIndex(tb testing.TB) {
	tb.Helper()
	until(tb, "the memory index", func() bool {
		status := call[search.MemoryStatus](tb, h, http.MethodGet, "/memory/status", nil)
		return status.Indexing == nil && !status.IndexingHistory
	})
}
