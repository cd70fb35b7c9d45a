package store

import (
	"database/sql"
	"fmt"
	"math"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/pressly/goose/v3"
	"gorm.io/driver/postgres"
	"gorm.io/gorm"
	"gorm.io/gorm/clause"
	"gorm.io/gorm/schema"
)

// Times are compared as text, so all are written in UTC.
const sqliteOptions = "_pragma=busy_timeout(5000)&_pragma=journal_mode(WAL)&_pragma=foreign_keys(1)" +
	"&_pragma=synchronous(FULL)&_time_format=sqlite&_timezone=UTC"

// sqliteFile is the absolute path of a SQLite database.
type sqliteFile string

func (f sqliteFile) String() string { return string(f) }

func (f sqliteFile) address() string {
	path := (&url.URL{Path: filepath.ToSlash(string(f))}).EscapedPath()
	if strings.HasPrefix(path, "//") {
		path = "//" + path // SQLite would take a share's server for the address's host, and refuse it
	}
	return "file:" + path + "?" + sqliteOptions
}

func (f sqliteFile) pool(purpose role) (*sql.DB, error) {
	if purpose == reading {
		return sql.Open(preparingSQLite, f.address()+"&_pragma=query_only(1)")
	}
	if err := f.create(); err != nil {
		return nil, err
	}
	// Without an immediate lock, a transaction that reads and then writes fails at once when another is writing.
	return sql.Open(preparingSQLite, f.address()+"&_txlock=immediate")
}

// create makes the file unless it is there. SQLite itself would let everyone read it.
func (f sqliteFile) create() error {
	file, err := os.OpenFile(string(f), os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if os.IsExist(err) {
		return nil
	} else if err != nil {
		return err
	}
	return file.Close()
}

func (sqliteFile) spelling() spelling {
	return spelling{goose.DialectSQLite3, []string{
		"{{blob}}", "BLOB",
		"{{time}}", "DATETIME",
		"{{serial}}", "INTEGER PRIMARY KEY AUTOINCREMENT",
		"{{sqlite}}", "",
		"{{postgres}}", "--",
	}}
}

func (sqliteFile) dialector(pool *sql.DB) gorm.Dialector {
	return sqliteDialector{postgres.Dialector{Config: &postgres.Config{Conn: pool}}}
}

// sqliteDialector writes PostgreSQL's SQL but for three details. GORM's own driver for SQLite would compile a second
// SQLite, with cgo.
type sqliteDialector struct{ postgres.Dialector }

func (sqliteDialector) Name() string { return "sqlite" }

func (sqliteDialector) BindVarTo(sql clause.Writer, _ *gorm.Statement, _ any) {
	_ = sql.WriteByte('?')
}

func (sqliteDialector) DefaultValueOf(*schema.Field) clause.Expression {
	return clause.Expr{SQL: "NULL"}
}

func (d sqliteDialector) Initialize(db *gorm.DB) error {
	db.ClauseBuilders["LIMIT"] = func(c clause.Clause, sql clause.Builder) {
		window, _ := c.Expression.(clause.Limit)
		rows := math.MaxInt // SQLite takes no OFFSET without a LIMIT
		if window.Limit != nil && *window.Limit >= 0 {
			rows = *window.Limit
		}
		_, _ = sql.WriteString(fmt.Sprintf("LIMIT %d OFFSET %d", rows, max(window.Offset, 0)))
	}
	return d.Dialector.Initialize(db)
}
