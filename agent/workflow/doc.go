// Package workflow turns what a task or a person did into steps, and replays them without a model.
//
// Its files, by what they are for:
//
//   - A definition: workflow (the types), kind and kinds* (the table of steps), walk, format, check*, callees, file*,
//     difference, amend*, words.
//   - Making one: recording, journal and task give actions to draft; tidy, fold, parameters, choice, effect and carry*
//     make them general.
//   - Playing it: player moves a Progress on; step, arguments and act do one step; watch, observe, receipt, evidence,
//     verdict and complete find out what came of it.
//   - Finding a target: locate, match, rename, mend, chooser, row, where*.
//   - Values: text and address (format 1), scope and naming (format 2), capture, rows, reading.
//   - Steering: branch, for, way, tabs, call, optional, recover, skip.
//   - Lists: table, pages, pager, turn, partial and join pull one; repeat, survey and item act on its items.
//   - Logins: login*, session, door, secret*, tokens.
//   - Doing a thing once, and with leave: sent, ledger*, claim*, left, grant, addition, stakes, dataflow, consenting.
//   - What a run gives: output, result*, report*, and rehearsal* for a dry run.
//
// What needs no Player is in a package of its own: formula (expressions), named (a run's values), pull (joining
// pages), sheet (CSV and xlsx), logbook (standing files) and token (sessions' tokens in addresses).
package workflow
