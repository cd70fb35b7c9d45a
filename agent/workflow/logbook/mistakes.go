package logbook

import "errand/internal/failure"

var mistake = failure.Mistakes("logbook_")

// Why a file takes no row.
var (
	noRoom    = mistake("no_room", "there is no room")
	badEnding = mistake("bad_ending", "{name} is not a name such as orders.csv or orders.xlsx")
	badName   = mistake("bad_name", `{name} cannot name a file; use up to {count} characters, and none of / \ : * ? " < > |`)
	longCell  = mistake("long_cell", "a cell takes {count} characters, and {column} has more")
	fullFile  = mistake("full_file", "a file takes {rows} rows, {columns} columns and {megabytes} MB; download and remove it, or append to another")
)
