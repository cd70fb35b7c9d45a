package goal

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"errand/internal/words"
)

const maxMentionRunes = 400

// Intent is what a statement is to do to the user's preferences.
type Intent string

// The intents.
const (
	Keep    Intent = "keep"    // "Remember that I am vegetarian"
	Mention Intent = "mention" // "I am vegetarian": it may be offered, and nothing more
	Forget  Intent = "forget"  // "Forget that I am vegetarian"
	End     Intent = "end"     // "I am no longer vegetarian"

	ForgetLast Intent = "forget_last" // "Forget that": whatever was kept just before
	ForgetAll  Intent = "forget_all"  // "Forget all my preferences": it may be offered, and nothing more
)

// Statement is something that the user has said of themselves, which may hold beyond this task.
type Statement struct {
	Intent  Intent
	Text    string  // in the user's own words, whole
	Shorter string  // the same without its end, where that may be an order for this task alone
	Unsure  bool    // it may be about this task alone, so forgetting may only be offered
	Replies Replies // empty unless the user has asked for nothing else
}

// Replies are the answers, in the user's language, to a goal that is only about a preference.
type Replies struct {
	Kept, Secret, Forgotten, Which, Unknown string
}

var (
	clauseBreak   = compile(`(?i)(?:[,，;] ?(?:{and} )?(?:{so} )?| {and} (?:{so} )?| {so} )(?:{now} )?`)
	laterQuestion = compile(`(?is),(?: {so}| {and})? (?:{question}|{weak_question}|{before_order}|{asks_where})\b.*[?？]\s*$`)
	joined        = compile(`(?i),|，| (?:{and}|{when}) |\?|？`)
)

// These match folded text.
var (
	pointing     = compile(`{pointing}`)
	aboutMe      = compile(`^\W*{about_me}\b`)
	wish         = compile(`\b{wish}\b`)
	passing      = compile(`\b{passing}\b`)
	dictation    = compile(`^\W*(\w+ ){0,2}{dictates}\b`)
	aboutReplies = compile(`\b{about_replies}\b`)
)

// AboutReplies reports whether a preference is about the replies themselves, and so bears on every task.
func AboutReplies(preference string) bool { return aboutReplies.MatchString(words.Fold(preference)) }

// SaysSeveral reports whether a preference may hold more than one thing.
func SaysSeveral(preference string) bool {
	parts := strings.Split(preference, ",")
	for i, part := range parts {
		if joined.MatchString(part) || i > 0 && !extendsValue(parts[0], strings.TrimSpace(part)) {
			return true
		}
	}
	return false
}

// extendsValue tells the rest of an address or a date after its comma, as in "14 Elm Rd., Leeds", from a new clause.
func extendsValue(start, part string) bool {
	folded, count := words.Fold(part), len(strings.Fields(part))
	if aboutMe.MatchString(folded) || standing.MatchString(folded) {
		return false
	}
	first, _ := utf8.DecodeRuneInString(part)
	named := unicode.IsUpper(first) || unicode.IsDigit(first)
	return named && count <= 4 || count == 1 && strings.ContainsFunc(start, unicode.IsDigit)
}

// statementsIn returns what the user's own words say of their preferences. What they quote, dictate or hand over
// after a colon is somebody else's, or meant for somebody else.
func statementsIn(said string) (statements []Statement) {
	pieces := piecesOf(strings.TrimSpace(said))
	for i := 0; i < len(pieces); i++ {
		first, sentence := i, pieces[i]
		if i+1 < len(pieces) && confirms(sentence, pieces[i+1]) {
			i++
			sentence += pieces[i]
		}
		if opening := statementIn(sentence, false); opening.Intent == "" {
			if handsOver(sentence) {
				break
			}
			continue
		}
		for i+1 < len(pieces) && goesOn(sentence, pieces[i+1]) && !isRequest(pieces[i+1]) {
			i++
			sentence += pieces[i]
		}
		statement := statementIn(sentence, first == 0 && onlyThanks(pieces[i+1:]))
		if statement.Text != "" {
			statements = append(statements, statement)
		}
		if statement.Intent != Keep && handsOver(sentence) {
			break
		}
	}
	return statements
}

// confirms recognises "Remember that." after the sentence that it means.
func confirms(sentence, next string) bool {
	for _, p := range phrasings {
		if p.rememberAfter.MatchString("x. "+next) && p.rememberAfter.MatchString(sentence+next) && !p.rememberAfter.MatchString(next) {
			return true
		}
	}
	return false
}

func isRequest(piece string) bool {
	intent := statementIn(piece, true).Intent
	return intent != "" && intent != Mention
}

func onlyThanks(pieces []string) bool {
	rest := words.Fold(strings.Join(pieces, ""))
	return len(words.Split(thanks.ReplaceAllString(rest, ""))) == 0
}

// statementIn has no intent if the sentence states nothing. alone says that the user has said nothing else.
func statementIn(sentence string, alone bool) Statement {
	sentence = strings.ReplaceAll(strings.TrimSpace(sentence), ":\n", ": ") + " "
	if shorter := laterQuestion.ReplaceAllString(sentence, " "); shorter != sentence {
		sentence, alone = shorter, false
	}
	for _, read := range []func(phrasing, string, bool) Statement{phrasing.keeping, phrasing.forgettingUnnamed, phrasing.forgetting, phrasing.ending, phrasing.mentioning} {
		for _, p := range phrasings {
			if statement := read(p, sentence, alone); statement.Intent != "" {
				return statement
			}
		}
	}
	return Statement{}
}

var (
	plainWord = regexp.MustCompile(`^[a-z]+$`)
	// leadingWords make an order, a question or a condition of what follows them.
	leadingWords = plainWords("acts", "acts_if_first", "looks", "looks_if_first", "shows", "handles", "dictates",
		"common", "commonplace", "supposing")
)

// isInterjection reports whether a sentence says the same without its first word, as with "fyi" or "honestly".
func isInterjection(word string) bool {
	word = words.Fold(word)
	return plainWord.MatchString(word) && !leadingWords[word]
}

func mention(text string) Statement {
	if at := handedOver.FindStringIndex(withoutQuotations(text)); at != nil {
		text = tidy(text[:at[0]])
	}
	if text = withoutOrder(text); !lasting(text) {
		return Statement{}
	}
	return Statement{Intent: Mention, Text: text}
}

// withoutOrder ends a statement before its first clause that begins with an order.
func withoutOrder(text string) string {
	for _, gap := range clauseBreak.FindAllStringIndex(withoutQuotations(text), -1) {
		next := words.Fold(text[gap[1]:])
		if verb := verbOf(next); gap[0] > 0 && (actingVerbs[verb] || lookingVerbs[verb] || showingVerbs[verb] || request.MatchString(next)) {
			return text[:gap[0]]
		}
	}
	return text
}

// lasting is false for what makes sense only with the page in view, such as "I prefer the blue one".
func lasting(text string) bool {
	if text == "" || utf8.RuneCountInString(text) > maxMentionRunes {
		return false
	}
	folded := words.Fold(text)
	return !pointing.MatchString(folded) && !wish.MatchString(folded)
}
