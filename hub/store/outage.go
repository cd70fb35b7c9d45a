package store

import (
	"database/sql/driver"
	"errors"
	"strings"
	"syscall"

	"errand/agent/tasks"
	"errand/internal/failure"

	"github.com/jackc/pgx/v5/pgconn"
	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"
)

var (
	diskFull    = failure.Define(tasks.CodeStorage, "disk_full", "The hub's disk is full. Free some space.")
	diskFailing = failure.Define(tasks.CodeStorage, "disk_failing",
		"The hub cannot write to its disk, which may be full. Free some space, or check the disk.")
	unavailable = failure.Define(tasks.CodeStorage, "database_away", "The hub's database is busy or away.")
)

// Outage says, in words for the user, why the database takes no writes for now. It is nil for any other error.
func (*Store) Outage(err error) *failure.Failure {
	if errors.Is(err, syscall.ENOSPC) {
		return diskFull.New()
	}
	if fault, is := errors.AsType[*sqlite.Error](err); is {
		const primary = 0xff // the bits that an extended code shares with its kind
		switch fault.Code() & primary {
		case codes.SQLITE_FULL:
			return diskFull.New()
		case codes.SQLITE_IOERR:
			return diskFailing.New()
		case codes.SQLITE_BUSY:
			return unavailable.New()
		}
	}
	if _, away := errors.AsType[*pgconn.ConnectError](err); away || errors.Is(err, driver.ErrBadConn) || errors.Is(err, errClaimed) {
		return unavailable.New()
	}
	var postgres interface{ SQLState() string }
	if errors.As(err, &postgres) {
		switch state := postgres.SQLState(); {
		case state == "53100":
			return diskFull.New()
		case strings.HasPrefix(state, "08"), strings.HasPrefix(state, "53"), strings.HasPrefix(state, "57P"):
			return unavailable.New() // a lost connection, a lack of resources, a shutdown
		}
	}
	return nil
}
