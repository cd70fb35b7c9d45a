package plan

import (
	"regexp"
	"slices"
	"strings"

	"errand/internal/words"
)

const (
	longGoalWords = 45
	manyParts     = 3
)

const sequence = `then|after that|afterwards|finally|lastly|depois|em seguida|entao|por fim|finalmente|puis|ensuite|apres cela|enfin`

// These match folded text, in English, Portuguese and French.
var (
	quoted    = regexp.MustCompile(`"[^"]*"|“[^”]*”|«[^»]*»|https?://\S+`)
	listItem  = regexp.MustCompile(`(?m)^\s*(\d+[.)]|[-*•])\s`)
	partBreak = regexp.MustCompile(`\b(` + sequence + `|and|e|et|please|por favor)\b|[,;.\n]`)
	thenWord  = regexp.MustCompile(`\b(` + sequence + `)\b`)

	// An order for something that an answer can be.
	inWords = regexp.MustCompile(`\b(add up|confirm(e|ez)? (that|whether|if|que|se|si)|(create|crie|cree) (me )?(an?|uma?|une?) (\w+ )?(summary|list|table|overview|resumo|lista|resume|liste)|pick (out|the \w+est))\b`)

	// What these ask for may need nothing but a look at the page.
	lookingVerbs = strings.Fields(`
		go visit find look read compare check summarise summarize list tell extract write solve use switch
		va acesse encontre leia verifique resuma liste diga escreva
		allez visite trouve trouvez lis lisez comparez verifie verifiez resume resumez dis ecris ecrivez`)
	actingVerbs = strings.Fields(`
		open click press hit tap select choose pick tick untick enter type fill set expand close scroll search submit send reply
		forward post add put buy book order pay download upload copy save create delete remove log sign subscribe turn change
		accept reject decline dismiss confirm cancel archive sort filter mark star move rename share apply uncheck toggle unsubscribe
		abra abre abrir clique pressione aperte selecione escolha marque digite preencha feche procure pesquise busque envie mande
		responda adicione coloque compre reserve baixe copie salve crie exclua apague entre
		aceite rejeite recuse confirme cancele arquive ordene filtre desmarque mova renomeie compartilhe encaminhe
		ouvre ouvrez cliquez appuie appuyez selectionne selectionnez choisis choisissez coche cochez saisis saisissez tape tapez
		remplis remplissez ferme fermez cherche cherchez recherche envoie envoyez reponds ajoute ajoutez achete achetez reservez
		telecharge enregistre cree supprime accepte acceptez refuse refusez confirmez annule annulez archivez trie triez decoche
		decochez deplace deplacez renomme renommez partage partagez transfere transferez`)
)

// Clause is a part of a goal that starts with an order.
type Clause struct {
	Text string // folded
	Acts bool   // it cannot be done by looking alone
}

var (
	ticking  = regexp.MustCompile(`^\W*(tick|select|choose|marque|selecione|escolha|coche|selectionne|choisis)`)
	negation = regexp.MustCompile(`\b(not|no|nothing|none|except|but|without|leave|nao|menos|exceto|sem|mas|pas|sauf|sans|mais)\b|n['’]t\b`)
)

// Ticks reports whether every box that the clause names is to be ticked.
func (c Clause) Ticks() bool {
	return ticking.MatchString(c.Text) && !negation.MatchString(c.Text)
}

// Clauses splits a goal at its orders. Quoted text and addresses are never split.
func Clauses(goal string) []Clause {
	text := words.Fold(goal)
	masked := quoted.ReplaceAllStringFunc(text, func(literal string) string { return strings.Repeat("x", len(literal)) })
	var clauses []Clause
	start := 0
	for _, gap := range append(partBreak.FindAllStringIndex(masked, -1), []int{len(text), len(text)}) {
		first := append(words.Split(masked[start:gap[0]]), "")[0]
		if acts := slices.Contains(actingVerbs, first); acts || slices.Contains(lookingVerbs, first) {
			clauses = append(clauses, Clause{Acts: acts && !inWords.MatchString(masked[start:gap[0]])})
		}
		if len(clauses) > 0 {
			clauses[len(clauses)-1].Text += text[start:gap[1]]
		}
		start = gap[1]
	}
	return clauses
}

// What follows one of these is something to type, not the name of something to find.
var dictation = regexp.MustCompile(`(?i)\b(?:enter|type|write|with the (?:text|message)|saying|digite|escreva|dizendo|saisis|saisissez|tape|tapez|disant)\b[ :]*(?:"([^"]+)"|“([^”]+)”|« ?([^»]+?) ?»)`)

// Quotes returns the texts that a goal dictates in quotation marks.
func Quotes(goal string) (texts []string) {
	if len(dictation.FindAllString(goal, -1)) < len(quoted.FindAllString(goal, -1)) {
		return nil // another quotation may be meant for a field too
	}
	for _, found := range dictation.FindAllStringSubmatch(goal, -1) {
		texts = append(texts, found[1]+found[2]+found[3])
	}
	return texts
}

// Needed reports whether a goal is long or has several parts. Quoted text does not count, so a long message to be typed
// is no reason for a plan.
func Needed(goal string) bool {
	text := words.Fold(quoted.ReplaceAllString(goal, "x"))
	parts := max(len(Clauses(goal)), len(thenWord.FindAllString(text, -1))+1, len(listItem.FindAllString(text, -1)))
	return parts >= manyParts || len(strings.Fields(text)) >= longGoalWords && !strings.HasSuffix(strings.TrimSpace(text), "?")
}
