// Package memory decides what a task is told of earlier ones, and what is kept of it. It goes by rules and asks no
// model, so it costs a small machine nothing and a page cannot talk it round.
package memory

import (
	"regexp"
	"slices"
	"strings"

	"errand/internal/words"
	"errand/search"
)

const maxStatementRunes = 400

// Statement is something that the user has said of themselves, to hold beyond this task.
type Statement struct {
	Text string
	// Kept and Secret are the answers, in the user's language, to a goal that asks only to remember this. They are
	// empty for any other goal.
	Kept, Secret string
}

type language struct {
	asked        *regexp.Regexp // "remember that", before the statement
	told         *regexp.Regexp // the start of a statement that needs no such words
	kept, secret string
}

func languageOf(asked, told, kept, secret string) language {
	const polite = `^(?:(?:please|also|and|by the way|btw|actually|por favor|s['’]il (?:te|vous) pla[iî]t),? )*`
	return language{
		regexp.MustCompile(`(?i)` + polite + `(?:` + asked + `)(?P<rest>.+)`),
		regexp.MustCompile(`(?i)(?:` + polite + `|[,，] ?(?:and |but |mas |mais )?)(?P<rest>(?:` + told + `).*)`),
		kept, secret,
	}
}

var languages = []language{
	languageOf(`(?:remember|keep in mind|don['’]?t forget)(?: that |[:,] )`,
		`I (?:now |really |usually |actually )?(?:prefer|always|never|hate|dislike|like|love|live in|no longer|do(?:n['’]?t| not) (?:like|eat|drink)) |`+
			`I(?:['’]m| am) (?:a )?(?:vegetarian|vegan|allergic)|my (?:favou?rite|preferred|usual|default) [\w -]+ (?:is|are) |`+
			`my (?:\w+ )?(?:name|address|size) is |call me |from now on|always (?:answer|reply|respond|use|show) `,
		"I will remember that.", "That holds a secret, so I have not put it in memory. Store it under Secrets in Settings."),
	languageOf(`(?:lembre(?:-se)?|lembra|n[aã]o (?:se )?esque[cç]a|memorize)(?: (?:de )?que |: )`,
		`(?:eu )?(?:agora )?(?:prefiro|odeio|detesto|(?:n[aã]o )?gosto d\w+|moro (?:em|n[oa])) |eu (?:sempre|nunca) |(?:eu )?sou (?:veg|al[eé]rgic)|`+
			`(?:meu|minha) \S+ (?:favorit|preferid)[oa] [eé] |me chame de |(?:de agora em diante|a partir de agora)|(?:responda sempre|sempre responda) `,
		"Vou me lembrar disso.", "Isso contém um segredo, por isso não o guardei na memória. Guarde-o em Segredos, nas Configurações."),
	languageOf(`(?:(?:souviens|rappelle)-toi|(?:souvenez|rappelez)-vous|retiens|retenez|n['’]oubliez? pas)(?: que | qu['’]| ?: )`,
		`je (?:pr[eé]f[eè]re|d[eé]teste|n['’]aime pas) |j['’](?:aime|adore|habite) |je suis (?:v[eé]g|allergique)|(?:mon|ma) \S+ pr[eé]f[eé]r[eé]e? est |`+
			`appelle-moi |d[eé]sormais|[aà] partir de maintenant|r[eé]ponds toujours `,
		"Je m’en souviendrai.", "Cela contient un secret, je ne l’ai donc pas mémorisé. Enregistrez-le dans Secrets, dans les Paramètres."),
	languageOf(`(?:recuerda|no olvides)(?: que |: )`, `(?:yo )?(?:prefiero|odio|(?:no )?me gustan?|vivo en) |de ahora en adelante`,
		"Lo recordaré.", "Eso contiene un secreto, así que no lo he guardado en la memoria."),
	languageOf(`请?记住[，,：:]?`, `我(?:更|不)?喜欢|我总是|我住在`, "我会记住的。", "其中含有机密，所以没有存入记忆。"),
}

var (
	quoted      = regexp.MustCompile(`"[^"]*("|$)|“[^”]*(”|$)|«[^»]*(»|$)|(?m:^>.*)|` + "```[^`]*(```|$)")
	rememberI   = regexp.MustCompile(`(?i)^((?:please )?remember) (I\b|my [\w -]+ (?:is|are) )`)
	handedOver  = regexp.MustCompile(`(?s)(:\s|：).*`)
	sentenceEnd = regexp.MustCompile(`[.!?;]+(?:\s+|$)|[。！？；\n]`)
	nextJob     = regexp.MustCompile(`(?i)(?:,| and| e| et| y)? (?:so|then|please|então|depois|donc|puis)\b.*|(?:,| and| e| et| y) (?:now )?(?:` + actions + `)\b.*|，.*`)
	joined      = regexp.MustCompile(`(?i),|，| (?:and|e|et|y|when|while|quando|quand) |\?|？`)
	// These match folded text.
	pointing  = regexp.MustCompile(`\b(this|these|those|that one|the \w+ one|it|here|above|isso|isto|est[ea]|ess[ea]|aqui|ceci|cela|ca|ce|cet|cette|ici|esto)\b|这|那`)
	wish      = regexp.MustCompile(`\b(never|always) (\w+[^e]ed|got|had|sent|saw|paid|bought)\b|\b(like|love|want) (you )?to (know|see|find|get)\b|\b(what|where|how|why)\b`)
	dictation = regexp.MustCompile(`^\W*(\w+ ){0,2}(write|reply|send|tell|type|post|translate|rewrite|summari[sz]e|proofread|correct|explain|` +
		`escreva|responda|envie|traduza|resuma|ecris|reponds|envoie|traduis|resume)\b`)
)

// StatedIn returns the preferences in the user's own words. What they quote, dictate or hand over after a colon is
// somebody else's, or meant for somebody else.
func StatedIn(said string) []Statement {
	text := rememberI.ReplaceAllString(strings.TrimSpace(said), "$1 that $2")
	sentences := slices.DeleteFunc(sentenceEnd.Split(quoted.ReplaceAllStringFunc(text, disarmed), -1), func(s string) bool { return strings.TrimSpace(s) == "" })
	var statements []Statement
	for _, sentence := range sentences {
		statement, found := statementIn(strings.TrimSpace(sentence))
		if len(sentences) > 1 || strings.ContainsAny(text, "?？") {
			statement.Kept, statement.Secret = "", ""
		}
		if found {
			statements = append(statements, statement)
		} else if handedOver.MatchString(sentence+" ") || dictation.MatchString(words.Fold(sentence)) {
			break
		}
	}
	return statements
}

// disarmed keeps a short quotation, which is a name, and drops a longer one.
func disarmed(quotation string) string {
	if len(strings.Fields(quotation)) <= 3 && !strings.ContainsAny(quotation, ".,;!?\n") {
		return quotation
	}
	return ": \n"
}

func statementIn(sentence string) (Statement, bool) {
	for _, l := range languages {
		var statement Statement
		if match := l.asked.FindStringSubmatch(sentence); match != nil {
			statement.Text = match[l.asked.SubexpIndex("rest")]
			if !joined.MatchString(statement.Text) && !nextJob.MatchString(statement.Text) {
				statement.Kept, statement.Secret = l.kept, l.secret
			}
		} else if at := l.told.FindStringSubmatchIndex(handedOver.ReplaceAllString(sentence, "")); at != nil {
			if start := at[2*l.told.SubexpIndex("rest")]; !dictation.MatchString(words.Fold(sentence[:start])) {
				statement.Text = sentence[start:at[1]]
			}
		}
		statement.Text = strings.TrimSpace(nextJob.ReplaceAllString(statement.Text, ""))
		if lasting(statement.Text) {
			return statement, true
		}
	}
	return Statement{}, false
}

// lasting is false for what makes sense only with the page in view, such as "I prefer the blue one".
func lasting(statement string) bool {
	folded := strings.ReplaceAll(words.Fold(statement), " est ", " ") // French "is", not Portuguese "this"
	return len(search.Topic(statement)) > 0 && len([]rune(statement)) <= maxStatementRunes &&
		!strings.HasSuffix(statement, ":") && !pointing.MatchString(folded) && !wish.MatchString(folded)
}

// Backed returns the user's own sentence that says what a model wants to remember, or "" if they said no such thing.
// The model's wording is never kept, since a page may have chosen it.
func Backed(claim, said string) string {
	topic := search.Topic(claim)
	for _, sentence := range sentenceEnd.Split(handedOver.ReplaceAllString(quoted.ReplaceAllStringFunc(said, disarmed), ""), -1) {
		if len(topic) > 0 && shared(topic, search.Terms(sentence)) == len(topic) && lasting(sentence) {
			if stated := StatedIn(sentence); len(stated) > 0 {
				return stated[0].Text
			}
			return strings.TrimSpace(sentence)
		}
	}
	return ""
}

func shared(terms, others []string) (count int) {
	for _, term := range terms {
		if slices.Contains(others, term) {
			count++
		}
	}
	return count
}
