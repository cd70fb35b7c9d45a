// Package workflow turns what a task or a person did into steps, and replays them without a model.
//
// Its files, by what they are for:
//
//   - A definition: workflow (the types), kind and kinds* (the table of steps), nature (what a step is known to do), walk,
//     format, check*, mistakes, callees, file*, difference, amend*, proposal, words. batch and autorun are rows that name one.
//   - Making one: recording, journal and task give actions to draft; asides, tidy, fold, parameters, choice, effect,
//     carry* and moving_dates make them general, and lesson* finds a task's values and loops.
//   - Playing it: player moves a Progress on; step, arguments and act do one step; watch, observe, receipt, evidence,
//     verdict and complete find out what came of it; stop and place say why and where a run ended.
//   - Finding a target: locate, match, rename, mend, chooser, row, where*.
//   - Values: text and address (format 1), scope and naming (format 2), capture, rows, reading.
//   - Steering: branch, for, way, tabs, call, optional, recover, skip; course and from (step by step, and from a step).
//   - Lists: table, pages, pager, turn, partial and join pull one; repeat, survey, count and item act on its items.
//   - Logins: login*, session, door, secret*, second_factor, tokens.
//   - Doing a thing once, and with leave: sent, ledger*, claim*, left, grant, addition, stakes, dataflow, consenting.
//   - What a run gives: output, notes, result*, report*, and rehearsal* for a dry run.
//
// What needs no Player is in a package of its own: formula (expressions), named (a run's values), moving (periods), pull
// (joining pages), sheet (CSV and xlsx), logbook (standing files), token (sessions' tokens in addresses) and offer
// (workflows that fit a goal).
package workflow
