package store

import (
	"database/sql/driver"
	"errors"
	"strings"
	"syscall"

	"github.com/jackc/pgx/v5/pgconn"
	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"
)

const (
	diskFull    = "The hub's disk is full. Free some space."
	diskFailing = "The hub cannot write to its disk, which may be full. Free some space, or check the disk."
	unavailable = "The hub's database is busy or away."
)

// Outage says, in words for the user, why the database takes no writes for now. It is "" for any other error.
func (*Store) Outage(err error) string {
	if errors.Is(err, syscall.ENOSPC) {
		return diskFull
	}
	if failure, is := errors.AsType[*sqlite.Error](err); is {
		const primary = 0xff // the bits that an extended code shares with its kind
		switch failure.Code() & primary {
		case codes.SQLITE_FULL:
			return diskFull
		case codes.SQLITE_IOERR:
			return diskFailing
		case codes.SQLITE_BUSY:
			return unavailable
		}
	}
	if _, away := errors.AsType[*pgconn.ConnectError](err); away || errors.Is(err, driver.ErrBadConn) || errors.Is(err, errClaimed) {
		return unavailable
	}
	var postgres interface{ SQLState() string }
	if errors.As(err, &postgres) {
		switch state := postgres.SQLState(); {
		case state == "53100":
			return diskFull
		case strings.HasPrefix(state, "08"), strings.HasPrefix(state, "53"), strings.HasPrefix(state, "57P"):
			return unavailable // a lost connection, a lack of resources, a shutdown
		}
	}
	return ""
}
