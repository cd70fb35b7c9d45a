package compare

import (
	"regexp"
	"strings"
	"unicode"

	"errand/internal/words"
)

// The patterns are for folded text, in the languages of the UI. In others, only markup and a second load can tell.
const (
	amount = `(?:\d+ ?|(?:an?|one|a few|a couple of|several|uma?|alguns|algumas|poucos|une?|quelques) )`
	unit   = `(?:(?:second|sec|segundo|seg|seconde|minute|minuto|min|hour|hr|hora|heure|day|dia|jour|week|wk|semana|` +
		`semaine|month|mo|mese|year|yr|ano|annee|an)s?|mes|mois|sem|[smhdjwy])\b`
	about = `(?:(?:about|almost|over|less than|cerca de|mais de|menos de|quase|environ|presque|plus d|moins d)` +
		`(?:e |['’]| ))?`
	span = about + amount + unit + `(?:(?:,| and| e| et)? ?` + amount + unit + `)*`

	past = span + ` (?:ago|atras)|(?:ha|faz|il y a) ` + span + `|just now|(?:a moment|moments|seconds) ago|yesterday|` +
		`last (?:week|month|year)|agora(?: mesmo| ha pouco)|ha (?:pouco|instantes)|(?:ante)?ontem|(?:semana|mes|ano) passad[oa]|` +
		`a l['’]instant|(?:avant-)?hier|(?:la semaine|le mois|l['’]annee) derniere?`
	today  = `today|now|hoje|agora|aujourd['’]hui|maintenant`
	future = `(?:in|em|daqui a|dans) ` + span + `|tomorrow|amanha|demain`

	month = `(?:jan(?:uary|eiro|vier|v)?|fe[bv](?:ruary|ereiro|rier|r)?|mar(?:ch|co|s)?|a[pbv]r(?:il)?|ma(?:y|io|i)|` +
		`ju(?:ne|nho|in|n)|ju(?:ly|lho|illet|il|l)|aug(?:ust)?|ago(?:sto)?|aout|se[pt](?:tember|embro|tembre|t)?|` +
		`o[cu]t(?:ober|ubro|obre)?|nov(?:ember|embro|embre)?|de[cz](?:ember|embro|embre)?)\b`
	weekday = `(?:(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?|` +
		`(?:seg(?:unda)?|ter(?:ca)?|qua(?:rta)?|qui(?:nta)?|sex(?:ta)?)(?:-feira)?|sab(?:ado)?|dom(?:ingo)?|` +
		`(?:lun|mar|mer(?:cre)?|jeu|ven(?:dre)?|sam(?:e)?)(?:di)?|dim(?:anche)?)\.?,? )?`
	day  = `\d\d?(?:st|nd|rd|th|er|º)?`
	date = weekday + `(?:\d{4}[-/]\d\d?[-/]\d\d?|\d\d?[-/.]\d\d?[-/.](?:\d{4}|\d\d)|` +
		`(?:` + day + `[ -](?:de |of )?` + month + `|` + month + `\.? ` + day + `\b)(?:\.?,?[ -](?:de )?\d{4})?)`
	clock = `\d\d?(?::\d\d(?::\d\d(?:[.,]\d+)?)?|h\d\d)(?: ?[ap]\.?m\b)?`
	lapse = `\d+(?:[.,]\d+)? ?(?:ms|[µμ]s|s|secs?|(?:mill?is?)?(?:seconde?s?|segundos?))\b`
	// A number, or a word with a digit in it, such as a request's id.
	number = `[a-z]*\d[a-z\d]*(?:[-.,][a-z]*\d[a-z\d]*)*`
)

// kind is what a figure stands for. The order is that of the pattern's groups.
type kind int

const (
	isPast kind = iota
	isToday
	isFuture
	isDate
	isClock
	isLapse
	isNumber
)

var (
	figurePattern = regexp.MustCompile(`\b(?:(` + past + `)\b|(` + today + `)\b|(` + future + `)\b|(` + date + `)|(` +
		clock + `)|(` + lapse + `)|(` + number + `))`)
	isoTime  = regexp.MustCompile(`(\d{4}-\d\d-\d\d)t(\d\d:)`)
	currency = regexp.MustCompile(`\p{Sc}|\b(?:usd|eur|gbp|brl|chf|euros?|dollars?|reais)\b`)
)

// figure is a piece of a line that time alone might change.
type figure struct {
	kind  kind
	text  string
	money bool
}

// parsed is a line as its figures and the words around them.
type parsed struct {
	shape   string // with a mark for each figure
	figures []figure
}

func parse(text string) (line parsed) {
	text = isoTime.ReplaceAllString(words.Line(words.Fold(text)), "$1 $2")
	var shape strings.Builder
	done := 0
	for _, match := range figurePattern.FindAllStringSubmatchIndex(text, -1) {
		start, end := match[0], match[1]
		found := figure{text: text[start:end]}
		for match[2+2*found.kind] < 0 {
			found.kind++
		}
		found.money = currency.MatchString(text[max(start-4, 0):min(end+8, len(text))])
		line.figures = append(line.figures, found)
		shape.WriteString(text[done:start] + "#")
		done = end
	}
	line.shape = shape.String() + text[done:]
	return line
}

// namesAMoment reports whether a text is a time of day or a date, and not a distance from now.
func namesAMoment(text string) bool {
	for _, found := range parse(text).figures {
		if found.kind == isClock || found.kind == isDate {
			return true
		}
	}
	return !strings.ContainsFunc(text, unicode.IsLetter)
}
