package reword

import "errand/internal/failure"

var mistake = failure.Mistakes("reword_")

// Why no change is proposed.
var (
	failedTwice     = mistake("failed_twice", "the model's edits had a mistake twice. Say it in other words, or use the editor")
	failedTwiceWith = mistake("failed_twice_with", "the model's edits had a mistake twice ({cause}). Say it in other words, or use the editor")
	noChange        = mistake("no_change", "no change to propose")
	tooLong         = mistake("too_long", "the workflow is too long for the context of {name}; use the editor, or a larger context")
	modelSays       = mistake("model_says", "the model says: {words}")
	changesNothing  = mistake("changes_nothing", "the edits change nothing")
	otherSite       = mistake("other_site", "{address} is not on a site that the workflow opens or that the user has named")
	otherSecret     = mistake("other_secret", "the user has not asked for the secret {name}")
	noSuchColumn    = mistake("no_such_column", "{name} has no column {column}; it has {columns}")
)
