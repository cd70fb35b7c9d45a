package goal

import (
	"regexp"
	"strings"
	"unicode"

	"errand/internal/words"
)

const (
	longGoalWords = 45
	manyParts     = 3
)

// Clause is a part of a goal that starts with an order.
type Clause struct {
	Text  string // folded
	Acts  bool   // it cannot be done by looking alone
	Ticks bool   // every box that it names is to be ticked
}

var (
	literal  = regexp.MustCompile(`"[^"]*"|“[^”]*”|«[^»]*»|https?://\S+`)
	listItem = regexp.MustCompile(`(?m)^\s*(\d+[.)]|[-*•])\s`)
	dictated = compile(`(?i)\b{before_quote}\b[ :]*(?:"([^"]+)"|“([^”]+)”|« ?([^»]+?) ?»)`)
)

// These match folded text.
var (
	actingVerbs   = plainWords("acts", "acts_if_first")
	lookingVerbs  = plainWords("looks", "looks_if_first")
	showingVerbs  = plainWords("shows")
	articles      = plainWords("articles")
	afterVerb     = plainWords("after_verb")
	noAction      = plainWords("common", "filler", "commonplace", "shows")
	partBreak     = compile(`\b({then}|{between_orders})\b|{then_unspaced}|[,;.\n，；。]|[?!] |[？！]`)
	thenWord      = compile(`\b{then}\b|{then_unspaced}`)
	request       = compile(`^\W*{before_order} `)
	questionStart = compile(`^\W*({question}|{weak_question})\b`)
	sentenceStop  = regexp.MustCompile(`[.!?;](\s|$)|[。！？；\n]`)
	orderForWords = compile(`\b{order_for_words}\b`)
	ticking       = compile(`^\W*{tick}`)
	negation      = compile(`{negation}`)
)

// clausesIn splits a goal at its orders. Quoted text and addresses are never split.
func clausesIn(folded string) (clauses []Clause) {
	masked := literal.ReplaceAllStringFunc(folded, func(found string) string { return strings.Repeat("x", len(found)) })
	gaps := append(partBreak.FindAllStringIndex(masked, -1), []int{len(masked), len(masked)})
	start, clauseStart := 0, 0
	for _, gap := range gaps {
		part := masked[start:gap[0]]
		order := request.ReplaceAllString(part, "")
		verb := verbOf(order)
		acts := actingVerbs[verb] || start == 0 && standsAsVerb(order)
		if (acts || lookingVerbs[verb]) && !inQuestion(masked, start) {
			clauses = append(clauses, Clause{Acts: acts && !orderForWords.MatchString(part)})
			clauseStart = start
		}
		if len(clauses) > 0 {
			clauses[len(clauses)-1].Text = folded[clauseStart:gap[1]]
		}
		start = gap[1]
	}
	for i, clause := range clauses {
		clauses[i].Ticks = ticking.MatchString(clause.Text) && !negation.MatchString(clause.Text)
	}
	return clauses
}

// standsAsVerb knows an order by its grammar, since every application has verbs of its own.
func standsAsVerb(text string) bool {
	all := words.Split(text)
	return len(all) > 2 && afterVerb[all[1]] && !lookingVerbs[all[0]] && !noAction[all[0]] && !wantsWords.MatchString(all[0])
}

func plainOrder(orders []Clause) bool {
	if len(orders) != 1 {
		return len(orders) > 1
	}
	text := orders[0].Text
	all := words.Split(text)
	return request.MatchString(text) || literal.MatchString(text) || len(all) > 2 && (afterVerb[all[1]] || articles[all[1]])
}

// inQuestion reports whether the sentence around a place asks something. Its verbs are then no orders, and often no
// verbs: "Order status?". "Can you click Save?" asks nothing.
func inQuestion(text string, place int) bool {
	from, to := 0, len(text)
	for _, stop := range sentenceStop.FindAllStringIndex(text, -1) {
		if stop[1] > place {
			to = stop[1]
			break
		}
		from = stop[1]
	}
	sentence := strings.TrimSpace(text[from:to])
	if request.MatchString(sentence) {
		return false
	}
	return asks(sentence) || questionStart.MatchString(sentence) && !strings.Contains(sentence, ",") && !thenWord.MatchString(sentence)
}

// verbOf returns a text's first word. In a script without spaces, that is its first two characters.
func verbOf(text string) string {
	all := words.Split(text)
	if len(all) == 0 {
		return ""
	}
	if letters := []rune(all[0]); len(letters) > 2 && unicode.Is(unicode.Han, letters[0]) {
		return string(letters[:2])
	}
	return all[0]
}

func quotesIn(text string) (quotes []string) {
	matches := dictated.FindAllStringSubmatch(text, -1)
	if len(matches) < len(literal.FindAllString(text, -1)) {
		return nil
	}
	for _, match := range matches {
		byMarks := match[len(match)-3:] // earlier groups are the word files'
		quotes = append(quotes, strings.Join(byMarks, ""))
	}
	return quotes
}

// needsPlan does not count quoted text, so a long message to be typed is no reason for a plan.
func needsPlan(text string, clauses int) bool {
	prose := words.Fold(literal.ReplaceAllString(text, "x"))
	parts := max(clauses, len(thenWord.FindAllString(prose, -1))+1, len(listItem.FindAllString(prose, -1)))
	long := len(strings.Fields(prose)) >= longGoalWords
	asks := strings.HasSuffix(strings.TrimSpace(prose), "?")
	return parts >= manyParts || long && !asks
}
