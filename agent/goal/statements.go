package goal

import (
	"regexp"
	"slices"
	"strings"

	"errand/internal/words"
)

const maxStatementRunes = 400

// Statement is something that the user has said of themselves, to hold beyond this task.
type Statement struct {
	Text string
	// Kept and Secret are the answers, in the user's language, to a goal that asks only to remember this. They are
	// empty for any other goal.
	Kept, Secret string
	// HandsOver is set if its sentence could also introduce somebody else's words. Whoever rejects this statement
	// must reject the later ones too.
	HandsOver bool
}

// phrasing is how one language states a preference.
type phrasing struct {
	asked        *regexp.Regexp // "remember that", before the statement
	told         *regexp.Regexp // the start of a statement that needs no such words
	elided       *regexp.Regexp // may be nil
	restored     string
	kept, secret string
}

var phrasings = compilePhrasings()

func compilePhrasings() (all []phrasing) {
	start := anyLanguage.expand(`^(?:{aside},? )*`)
	comma := anyLanguage.expand(`[,，] ?(?:{after_comma} )?`)
	for _, l := range languages {
		if len(l.vocabulary["remember"])+len(l.vocabulary["preference"]) == 0 {
			continue
		}
		p := phrasing{
			asked:  regexp.MustCompile(`(?i)` + start + l.expand(`{remember}(?P<rest>.+)`)),
			told:   regexp.MustCompile(`(?i)(?:` + start + `|` + comma + `)` + l.expand(`(?P<rest>{preference}.*)`)),
			kept:   l.text("kept"),
			secret: l.text("secret"),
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
	quotation   = regexp.MustCompile(`"[^"]*("|$)|“[^”]*(”|$)|«[^»]*(»|$)|(?m:^>.*)|` + "```[^`]*(```|$)")
	handedOver  = regexp.MustCompile(`(?s)(:\s|：).*`)
	sentenceEnd = regexp.MustCompile(`[.!?;]+(?:\s+|$)|[。！？；\n]`)
	nextJob     = compile(`(?i)(?:,| {and})? {so}\b.*|(?:,| {and}) (?:{now} )?` + anyVerb + `\b.*|，.*`)
	joined      = compile(`(?i),|，| (?:{and}|{when}) |\?|？`)
)

// These match folded text.
var (
	pointing     = compile(`{pointing}`)
	aboutMe      = compile(`^\W*{about_me}\b`)
	wish         = compile(`\b{wish}\b`)
	dictation    = compile(`^\W*(\w+ ){0,2}{dictates}\b`)
	aboutReplies = compile(`\b{about_replies}\b`)
)

// AboutReplies reports whether a preference is about the replies themselves, and so bears on every task.
func AboutReplies(preference string) bool { return aboutReplies.MatchString(words.Fold(preference)) }

// statementsIn returns the preferences in the user's own words. What they quote, dictate or hand over after a colon is
// somebody else's, or meant for somebody else.
func statementsIn(said string) (statements []Statement) {
	text := strings.TrimSpace(said)
	for _, p := range phrasings {
		if p.elided != nil {
			text = p.elided.ReplaceAllString(text, p.restored)
		}
	}
	sentences := sentencesOf(quotation.ReplaceAllStringFunc(text, disarmed))
	asksMore := len(sentences) > 1 || strings.ContainsAny(text, "?？")
	for _, sentence := range sentences {
		statement, found := statementIn(strings.TrimSpace(sentence))
		statement.HandsOver = handedOver.MatchString(sentence+" ") || dictation.MatchString(words.Fold(sentence))
		if asksMore {
			statement.Kept, statement.Secret = "", ""
		}
		if found {
			statements = append(statements, statement)
		} else if statement.HandsOver {
			break
		}
	}
	return statements
}

func lastingSentences(said string) (sentences []string) {
	own := handedOver.ReplaceAllString(quotation.ReplaceAllStringFunc(said, disarmed), "")
	for _, sentence := range sentencesOf(own) {
		if lasting(sentence) {
			sentences = append(sentences, strings.TrimSpace(sentence))
		}
	}
	return sentences
}

func sentencesOf(text string) []string {
	return slices.DeleteFunc(sentenceEnd.Split(text, -1), func(s string) bool { return strings.TrimSpace(s) == "" })
}

// disarmed keeps a short quotation, which is a name, and drops a longer one.
func disarmed(quoted string) string {
	if len(strings.Fields(quoted)) <= 3 && !strings.ContainsAny(quoted, ".,;!?\n") {
		return quoted
	}
	return ": \n"
}

func statementIn(sentence string) (Statement, bool) {
	for _, p := range phrasings {
		statement := p.read(sentence)
		statement.Text = strings.TrimSpace(nextJob.ReplaceAllString(statement.Text, ""))
		if lasting(statement.Text) {
			return statement, true
		}
	}
	return Statement{}, false
}

func (p phrasing) read(sentence string) Statement {
	if match := p.asked.FindStringSubmatch(sentence); match != nil {
		rest := match[p.asked.SubexpIndex("rest")]
		// After a colon may come a reminder of what to do: "Don't forget: tick the box".
		lead := strings.TrimSpace(strings.TrimSuffix(sentence, rest))
		reminds := strings.ContainsAny(lead[len(lead)-1:], ":,") && !aboutMe.MatchString(words.Fold(rest)) && !p.told.MatchString(rest)
		if reminds && actingVerbs[verbOf(words.Fold(rest))] {
			return Statement{}
		}
		if reminds || joined.MatchString(rest) || nextJob.MatchString(rest) {
			return Statement{Text: rest}
		}
		return Statement{Text: rest, Kept: p.kept, Secret: p.secret}
	}
	at := p.told.FindStringSubmatchIndex(handedOver.ReplaceAllString(sentence, ""))
	if at == nil {
		return Statement{}
	}
	start := at[2*p.told.SubexpIndex("rest")]
	if dictation.MatchString(words.Fold(sentence[:start])) {
		return Statement{}
	}
	return Statement{Text: sentence[start:at[1]]}
}

// lasting is false for what makes sense only with the page in view, such as "I prefer the blue one".
func lasting(text string) bool {
	if text == "" || len([]rune(text)) > maxStatementRunes || strings.HasSuffix(text, ":") {
		return false
	}
	folded := words.Fold(text)
	return !pointing.MatchString(folded) && !wish.MatchString(folded)
}
