package dates

import "errand/internal/failure"

var mistake = failure.Mistakes("date_")

// Why a text gives no date, or a pattern writes none. Some follow the text in a sentence.
var (
	noSuchLanguage = mistake("no_such_language", "{name} is not one of the languages {names}")
	badPattern     = mistake("bad_pattern", `{pattern} is not a pattern such as "dd/MM/yyyy HH:mm", where MM is the month and mm the minute`)
	badLetters     = mistake("bad_letters", `{letters} means nothing in a date's pattern; put words in single quotes, as in "d 'de' MMMM"`)
	noDate         = mistake("no_date", "is not a date; to take one out of a longer text, use match(…)")
	twoDates       = mistake("two_dates", `could mean two dates; say the order of day, month and year, as in date(…, "DMY")`)
	unlikePattern  = mistake("unlike_pattern", "{text} is not a date like {pattern}")
	badOrder       = mistake("bad_order", `{order} is not an order of day, month and year; write "DMY", "MDY" or "YMD"`)
	noSuchTime     = mistake("no_such_time", "has a time that does not exist")
)
