package risk

import (
	"regexp"
	"strings"

	"errand/internal/words"
)

// The terms, which words/en.yaml explains.
var (
	heads = newTerm("heads")
	joins = newTerm("joins")

	paysFinally   = newTerm("pays_finally")
	pays          = newTerm("pays")
	notPaying     = newTerm("not_paying")
	seals         = newTerm("seals")
	deals         = newTerm("deals")
	acquires      = newTerm("acquires")
	checkoutSteps = newTerm("checkout_steps")
	stages        = newTerm("stages")
	pages         = newTerm("pages")

	deletes     = newTerm("deletes")
	deletions   = newTerm("deletions")
	deletesOnly = newTerm("deletes_only")
	cancels     = newTerm("cancels")
	bins        = newTerm("bins")
	ends        = newTerm("ends")
	holdings    = newTerm("holdings")
	clears      = newTerm("clears")
	records     = newTerm("records")
	removes     = newTerm("removes")
	commits     = newTerm("commits")
	passing     = newTerm("passing")
	slight      = newTerm("slight")
	carts       = newTerm("carts")
	maybeCarts  = newTerm("maybe_carts")
	lasting     = newTerm("lasting")

	publishes = newTerm("publishes")
	sends     = newTerm("sends")
	composes  = newTerm("composes")
	replies   = newTerm("replies")
	posts     = newTerm("posts")
	writings  = newTerm("writings")

	assents      = newTerm("assents")
	acknowledges = newTerm("acknowledges")
	submits      = newTerm("submits")
	proceeds     = newTerm("proceeds")
	saves        = newTerm("saves")
	keeps        = newTerm("keeps")
	declines     = newTerm("declines")
	refuses      = newTerm("refuses")
	assists      = newTerm("assists")
	looks        = newTerm("looks")
	searches     = newTerm("searches")

	ofDeleting   = newTerm("of_deleting")
	ofLoss       = newTerm("of_loss")
	ofPaying     = newTerm("of_paying")
	ofCharging   = newTerm("of_charging")
	ofSending    = newTerm("of_sending")
	ofRemoving   = newTerm("of_removing")
	ofReaching   = newTerm("of_reaching")
	exposures    = newTerm("exposures")
	endings      = newTerm("endings")
	consents     = newTerm("consents")
	ofLosing     = newTerm("of_losing")
	means        = newTerm("means")
	forEver      = newTerm("for_ever")
	totals       = newTerm("totals")
	ofGranting   = newTerm("of_granting")
	applications = newTerm("applications")
	powers       = newTerm("powers")
	denials      = newTerm("denials")
	routine      = newTerm("routine")
	asking       = newTerm("asking")
	prices       = newTerm("prices")
	periods      = newTerm("periods")

	messageFields   = newTerm("message_fields")
	recipientFields = newTerm("recipient_fields")
	amountFields    = newTerm("amount_fields")
	accountFields   = newTerm("account_fields")
	roleFields      = newTerm("role_fields")
	actionFields    = newTerm("action_fields")
	passwordFields  = newTerm("password_fields")
	notPasswords    = newTerm("not_passwords")
	cardFields      = newTerm("card_fields")
	otherCards      = newTerm("other_cards")
	cardFrames      = newTerm("card_frames")

	markDeletes = newTerm("mark_deletes")
	markPays    = newTerm("mark_pays")
	markPayment = newTerm("mark_payment")
	markEnters  = newTerm("mark_enters")
	markSends   = newTerm("mark_sends")
	markLooks   = newTerm("mark_looks")

	pathCheckout = newTerm("path_checkout")
	pathErases   = newTerm("path_erases")
	pathHelps    = newTerm("path_helps")
)

var camelHump = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)

// plainKey is words.Plain for an attribute, such as cardNumber.
func plainKey(key string) string { return words.Plain(camelHump.ReplaceAllString(key, "$1 $2")) }

var withSymbol = regexp.MustCompile(`\p{Sc}\p{Zs}?\d|\d\p{Zs}?\p{Sc}`)

// priced reports whether a text, as the page has it, names a sum of money.
func priced(text string) bool {
	return strings.ContainsAny(text, "0123456789") && (withSymbol.MatchString(text) || prices.in(words.Plain(text)))
}
