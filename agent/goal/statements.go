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

// phrasing is how one language states a preference. Each pattern's group "rest" is the statement.
type phrasing struct {
	remember, remind, rememberAfter *regexp.Regexp
	forget, forgetAbout, noLonger   *regexp.Regexp
	told                            *regexp.Regexp
	elided                          *regexp.Regexp // may be nil
	restored                        string
	replies                         Replies
}

var phrasings = compilePhrasings()

func compilePhrasings() (all []phrasing) {
	start := anyLanguage.expand(`^(?:{aside},? )*`)
	comma := anyLanguage.expand(`[,，] ?(?:{after_comma} )?`)
	asking := anyLanguage.expand(`(?is)(?:` + start + `(?P<asks>{before_order} )?|(?:` + comma + `| {and} )(?:{aside} )*)`)
	for _, l := range languages {
		if len(l.vocabulary["remember"]) == 0 {
			continue
		}
		p := phrasing{
			remember:      regexp.MustCompile(asking + l.expand(`{remember}(?P<rest>.*)`)),
			remind:        regexp.MustCompile(asking + l.expand(`{remind}(?P<rest>.*)`)),
			rememberAfter: regexp.MustCompile(`(?is)` + start + l.expand(`(?P<rest>.+?)[,.;!] ?(?:{so} |{please} )*{remember_after}\W*$`)),
			forget:        regexp.MustCompile(asking + l.expand(`{forget}(?P<rest>.+)`)),
			forgetAbout:   regexp.MustCompile(asking + l.expand(`{forget_about}(?P<rest>.+)`)),
			noLonger:      regexp.MustCompile(`(?is)(?:` + start + `|` + comma + `)` + l.expand(`(?P<rest>{no_longer}.*)`)),
			told:          regexp.MustCompile(`(?is)(?:` + start + `|` + comma + `)` + l.expand(l.expand(`(?P<rest>{preference}.*)`))),
			replies:       Replies{l.text("kept"), l.text("secret"), l.text("forgotten"), l.text("forget_which"), l.text("not_kept")},
		}
		if rule := l.vocabulary["remember_elided"]; rule != nil {
			p.elided = regexp.MustCompile(rule[0])
			p.restored = rule[1]
		}
		all = append(all, p)
	}
	return all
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
	for _, read := range []func(phrasing, string, bool) Statement{phrasing.keeping, phrasing.forgetting, phrasing.ending, phrasing.mentioning} {
		for _, p := range phrasings {
			if statement := read(p, sentence, alone); statement.Intent != "" {
				return statement
			}
		}
	}
	return Statement{}
}

// match is a pattern's match among the user's own words.
type match struct {
	lead, rest string
	late       bool // it follows another clause
}

// find passes over a question, unless that is a polite request.
func find(pattern *regexp.Regexp, sentence string) (m match, found bool) {
	at := pattern.FindStringSubmatchIndex(withoutQuotations(sentence))
	if at == nil {
		return m, false
	}
	has := func(group string) bool {
		return pattern.SubexpIndex(group) > 0 && at[2*pattern.SubexpIndex(group)] >= 0
	}
	rest := at[2*pattern.SubexpIndex("rest"):]
	m = match{lead: strings.TrimSpace(sentence[:rest[0]]), rest: tidy(sentence[rest[0]:rest[1]]), late: at[0] > 0}
	dictated := m.late && handsOver(sentence[:at[0]+1])
	return m, !dictated && (has("asks") || !asks(sentence))
}

func (p phrasing) keeping(sentence string, alone bool) Statement {
	if p.elided != nil {
		sentence = p.elided.ReplaceAllString(sentence, p.restored)
	}
	m, plainly := find(p.remember, sentence)
	if !plainly {
		m, plainly = find(p.rememberAfter, sentence)
		plainly = plainly && p.personal(m.rest) && !handsOver(m.rest)
	}
	if !plainly {
		var reminds bool
		if m, reminds = find(p.remind, sentence); !reminds {
			return Statement{}
		}
	}
	folded, personal := words.Fold(m.rest), p.personal(m.rest)
	afterMark := strings.HasSuffix(m.lead, ":") || strings.HasSuffix(m.lead, ",")
	if !personal && (pointing.MatchString(joined.Split(folded, 2)[0]) || afterMark && actingVerbs[verbOf(folded)]) {
		return Statement{} // "Remember that this page is slow", "Don't forget: tick the box"
	}
	statement := Statement{Intent: Keep, Text: m.rest}
	if shorter := withoutOrder(m.rest); shorter != m.rest {
		statement.Shorter = shorter
	}
	alone = alone && !m.late
	switch {
	case !plainly && (!alone || !personal), !personal && (m.late || strings.HasSuffix(m.lead, ",")):
		return mention(m.rest) // "Book a table, and keep in mind that I am late"
	case alone && !joined.MatchString(m.rest) && statement.Shorter == "" && (personal || !afterMark):
		statement.Replies = p.replies
	}
	return statement
}

func (p phrasing) personal(text string) bool {
	folded := words.Fold(text)
	return aboutMe.MatchString(folded) || standing.MatchString(folded) || p.told.MatchString(text)
}

func (p phrasing) forgetting(sentence string, alone bool) Statement {
	m, plainly := find(p.forget, sentence)
	statement := Statement{Intent: Forget, Replies: p.replies}
	if !plainly {
		var found bool
		if m, found = find(p.forgetAbout, sentence); !found {
			return Statement{}
		}
		statement.Replies.Unknown = "" // "Forget my card" may be a job on a page
	}
	statement.Text = withoutOrder(m.rest)
	folded := words.Fold(m.lead + " " + statement.Text)
	statement.Unsure = !plainly && !aboutMe.MatchString(words.Fold(m.rest)) || pointing.MatchString(folded)
	if !alone || m.late || statement.Unsure || statement.Text != m.rest {
		statement.Replies = Replies{}
	}
	return statement
}

func (p phrasing) ending(sentence string, alone bool) Statement {
	m, found := find(p.noLonger, sentence)
	if !found {
		return Statement{}
	}
	statement := Statement{Intent: End, Text: withoutOrder(m.rest)}
	statement.Unsure = !lasting(statement.Text) || passing.MatchString(words.Fold(statement.Text))
	if alone && !m.late && statement.Text == m.rest {
		statement.Replies.Forgotten = p.replies.Forgotten
	}
	return statement
}

func (p phrasing) mentioning(sentence string, _ bool) Statement {
	m, found := find(p.told, sentence)
	if opener, rest, _ := strings.Cut(sentence, " "); !found && isInterjection(opener) && aboutMe.MatchString(words.Fold(rest)) {
		m, found = find(p.told, rest)
	}
	if !found {
		return Statement{}
	}
	return mention(m.rest)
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
