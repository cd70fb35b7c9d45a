package workflow

import (
	"slices"

	"errand/internal/failure"
	"errand/internal/words"
)

// phrase is a sentence of a run's answer or log. It has no code, since nothing has failed.
func phrase(key, english string) failure.Kind { return sentence("", key, english) }

// How a run ended.
var (
	ranToEnd       = phrase("ran_to_end", "Done: the workflow ran to its end.")
	ranForSome     = phrase("ran_for_some", "The workflow ran to its end, but not for every item.")
	modelLeftOut   = phrase("model_left_out", "The model step was left out: {problem}.")
	writtenByModel = phrase("written_by_model", "Written by the model, from what this run read.")
	partsUnread    = phrase("parts_unread", "Parts {first} to {last} of the page were not read.")
	nothingFound   = phrase("nothing_found", `Nothing on the page matches "{words}".`)
	unsearched     = phrase("unsearched", "A list that draws only a part at a time could not be searched to its end, so there may be more.")
	rowsInAll      = phrase("rows_in_all", "{count} rows in all; the saved table has them.")
	downloaded     = phrase("downloaded", `Downloaded "{name}".`)
	recovered      = phrase("recovered", "{cause} Other steps were done in its place.")
)

// What it did with lists.
var (
	joinedTables  = phrase("joined_tables", "Joined {tables} tables into {rows} rows.")
	itemsToDo     = phrase("items_to_do", "Items to do: {count} of the {all} on the list. {names}")
	noItemLike    = phrase("no_item_like", "The page had no item like {target}.")
	didFirstItems = phrase("did_first_items", "It was done for the first {count} items, which is the step's limit. The list has more.")
	didSomeItems  = phrase("did_some_items", `It was done for {count} of the list's {all} items: those with "{words}".`)
	didEveryItem  = phrase("did_every_item", "It was done for every item of the list: {count}.")
	loopAtLimit   = phrase("loop_at_limit", "Step {number} ended after {count} items, which is its limit. The list has more.")
	loopPassed    = phrase("loop_passed", "Step {number} went through {count} of {all} items, and passed over {passed} by their key.")
	loopWent      = phrase("loop_went", "Step {number} went through {count} of {all} items.")
	keyRepeated   = phrase("key_repeated", `The list has "{key}" more than once. It counts once.`)
	itemResumed   = phrase("item_resumed", `"{key}" was begun by an earlier run. This one went on after what that had sent.`)
	noPager       = phrase("no_pager", `"{name}" was not taken for a pager, since a step clicks it.`)
	noNewPage     = phrase("no_new_page", `After page {page}, "{name}" brought no new page.`)
	equalRowsKept = phrase("equal_rows_kept", "Equal rows at the end of a page and the start of the next were kept: {count}.")
	listGoesOn    = phrase("list_goes_on", "The list goes on after page {page}, where this workflow ends it.")
	chosenFromTop = phrase("chosen_from_top", `The list is in the order of "{column}", so the row was chosen from its first {count} rows.`)
)

// What it gave a model and its outlets.
var (
	readInPart    = phrase("read_in_part", `A text for "{name}" was too long for the model, which read only a part of it.`)
	modelFilled   = phrase("model_filled", `A model filled "{name}".`)
	rowsAppended  = phrase("rows_appended", `Rows appended to "{file}": {count}.`)
	postsTaken    = phrase("posts_taken", `Posts that the webhook "{name}" took: {count}.`)
	notified      = phrase("notified", "Notified: {words}")
	notifiedInAll = phrase("notified_in_all", "Notifications in all: {count}.")
	capturedValue = phrase("captured", "Captured {name}: {words}")
)

// say returns a sentence in English, and keeps it for the translation of the text that it goes into.
func (p *Progress) say(kind failure.Kind, pairs ...any) string {
	return p.Phrases.Add(kind.New(pairs...))
}

// aside is say, in brackets.
func (p *Progress) aside(kind failure.Kind, pairs ...any) string {
	return "(" + p.say(kind, pairs...) + ")"
}

// note adds an aside to the end of the run's answer, once.
func (p *Player) note(kind failure.Kind, pairs ...any) {
	if note := p.aside(kind, pairs...); !slices.Contains(p.Notes, note) {
		p.Notes = append(p.Notes, note)
	}
}

// brief is a failure whose English fits a line of a list.
func brief(reason *failure.Failure) *failure.Failure {
	short := *reason
	short.Message = words.Shorten(reason.Message, maxMessageRunes)
	return &short
}
