// Package workflow turns what a task or a person did into steps, and replays them without a model.
//
// A drafter makes a Definition of RecordedActions. A Player runs one: Player.Run is the way in, Player.next takes one
// move, and all that a run must remember is in its Progress. The table in kinds.go ties each kind of step to both.
//
// The start of a file's name says which part it belongs to:
//
//	workflow, kind*, traits   the types, the table of kinds, and what a step is known to do
//	check*, callees, mistakes what keeps a definition from being saved
//	file*, format, tokens     exports, the two formats, and sessions' tokens in addresses
//	text, address, scope      reading ${…} in a step's texts
//	amend*, proposal          changes asked for in words; difference compares versions
//	data                      copying, comparing and digesting plain data
//	batch, autorun            rows that name a workflow
//	draft*                    making steps of a recording or of a task's journal
//	lesson*                   finding in a task the values that it carried, and its loops
//	player*                   the run: one step after another, going back, errors, named values
//	target*                   finding a step's element: by meaning, by row, renamed, or mended by a model
//	outcome*                  whether a step worked, failed or is unconfirmed
//	step*                     the kinds that call no browser tool: if, for, call, capture, results, a model's values
//	pull*                     extracting every page of a list
//	each*                     repeating for each control like an example
//	login*                    saved logins, accounts and secrets
//	ledger*                   doing each item of a loop once, over all runs
//	consent*                  one approval for many steps, and where data goes
//	rehearsal*                dry runs
//	output*, report*          a run's answer, and what the editor shows of it
//
// What needs no Player is in a package of its own: formula (expressions), named (a run's values), moving (periods), pull
// (joining pages), sheet (CSV and xlsx), logbook (files that runs append to), token (sessions' tokens in addresses) and
// offer (workflows that fit a goal).
package workflow
