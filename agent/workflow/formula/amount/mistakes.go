package amount

import "errand/internal/failure"

var mistake = failure.Mistakes("amount_")

// Why a text gives no amount. Most follow the text in a sentence.
var (
	noAmount      = mistake("no_amount", "is not an amount; to take one out of a longer text, use match(…)")
	twoAmounts    = mistake("two_amounts", `could mean two amounts; say which mark is the decimal one, as in number(…, ",")`)
	tooManyDigits = mistake("too_many_digits", "has more than {count} digits, so use it as a text")
	badMark       = mistake("bad_mark", `{mark} is not a decimal mark; write "." or ","`)
)
