package store

import (
	"context"
	"database/sql"
	"database/sql/driver"

	"modernc.org/sqlite" // SQLite without cgo
)

// preparingSQLite names a driver that keeps its statements, since parsing one costs SQLite more than running it. GORM's
// own cache needs a second connection during a transaction, which the writer does not have.
const preparingSQLite = "sqlite-preparing"

const (
	keptStatements = 64 // for each connection
	maxKeptValues  = 64 // a statement with more is a list of some length, and will hardly come again
)

func init() { sql.Register(preparingSQLite, preparingDriver{}) }

type preparingDriver struct{}

type sqliteConn interface {
	driver.Conn
	driver.ConnBeginTx
	driver.ConnPrepareContext
	driver.ExecerContext
	driver.QueryerContext
	driver.SessionResetter
	driver.Validator
	driver.Pinger
}

type statement interface {
	driver.Stmt
	driver.StmtExecContext
	driver.StmtQueryContext
}

func (preparingDriver) Open(address string) (driver.Conn, error) {
	conn, err := (&sqlite.Driver{}).Open(address)
	if err != nil {
		return nil, err
	}
	return &preparingConn{conn.(sqliteConn), map[string]statement{}}, nil
}

// preparingConn needs no lock: database/sql makes one call on a connection at a time.
type preparingConn struct {
	sqliteConn
	idle map[string]statement // one whose rows are being read is not here, so the same query may run inside it
}

func worthKeeping(values []driver.NamedValue) bool {
	return len(values) > 0 && len(values) <= maxKeptValues
}

func (c *preparingConn) take(ctx context.Context, query string) (statement, error) {
	if kept := c.idle[query]; kept != nil {
		delete(c.idle, query)
		return kept, nil
	}
	prepared, err := c.PrepareContext(ctx, query)
	if err != nil {
		return nil, err
	}
	return prepared.(statement), nil
}

// keep makes room by chance, which seldom hits one of the few that run all the time.
func (c *preparingConn) keep(query string, used statement) {
	c.drop(query)
	for other := range c.idle {
		if len(c.idle) < keptStatements {
			break
		}
		c.drop(other)
	}
	c.idle[query] = used
}

func (c *preparingConn) drop(query string) {
	if kept := c.idle[query]; kept != nil {
		delete(c.idle, query)
		_ = kept.Close() // it could only repeat the error of its last run
	}
}

func (c *preparingConn) ExecContext(ctx context.Context, query string, values []driver.NamedValue) (driver.Result, error) {
	if !worthKeeping(values) {
		return c.sqliteConn.ExecContext(ctx, query, values)
	}
	prepared, err := c.take(ctx, query)
	if err != nil {
		return nil, err
	}
	defer c.keep(query, prepared)
	return prepared.ExecContext(ctx, values)
}

func (c *preparingConn) QueryContext(ctx context.Context, query string, values []driver.NamedValue) (driver.Rows, error) {
	if !worthKeeping(values) {
		return c.sqliteConn.QueryContext(ctx, query, values)
	}
	prepared, err := c.take(ctx, query)
	if err != nil {
		return nil, err
	}
	rows, err := prepared.QueryContext(ctx, values)
	if err != nil {
		c.keep(query, prepared)
		return nil, err
	}
	return preparedRows{rows.(sqliteRows), func() { c.keep(query, prepared) }}, nil
}

func (c *preparingConn) Close() error {
	for query := range c.idle {
		c.drop(query)
	}
	return c.sqliteConn.Close()
}

type sqliteRows interface {
	driver.RowsColumnTypeDatabaseTypeName
	driver.RowsColumnTypeScanType
}

type preparedRows struct {
	sqliteRows
	done func()
}

func (r preparedRows) Close() error {
	defer r.done()
	return r.sqliteRows.Close()
}
