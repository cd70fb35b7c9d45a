package memory

import (
	"regexp"
	"slices"
	"strings"

	"errand/internal/words"
	"errand/search"
)

const actions = `open|go|click|press|find|search|look|fill|type|enter|select|choose|add|put|buy|book|order|pay|send|reply|write|post|download|upload|` +
	`save|delete|remove|sign|log|submit|extract|highlight|scroll|show|get|abra|clique|procure|pesquise|encontre|preencha|adicione|compre|reserve|envie|` +
	`responda|baixe|ouvre|cherche|trouve|remplis|ajoute|achete|envoie|reponds|telecharge`

// These match folded text.
var (
	summaryWanted = regexp.MustCompile(`\b(summar\w+|sum up|tl;?dr|gist|overview|(key|main) points|resum[aoei]\w*|de quoi parle|(do|de|sobre o) que (se )?(trata|fala))\b|` +
		`\b(this|the) (page|article|site|post|document) (about|says?)\b|\bwhat('?s| is) (on )?this( about|\W*$| page\W*$)|总结|摘要`)
	question = regexp.MustCompile(`^\W*(what|who|when|why|which|how|is|are|does|did|tell me|explain|qual|quais|quem|quando|quant[oa]s?|o que|por que|` +
		`quel|quelle|qui|quand|combien|pourquoi|qu.est|est-ce|que)\b|[?？]\s*$`)
	needsControls = regexp.MustCompile(`(^|[,.] ?|\b(and|then|you|please|to|i|e|et|puis) )(` + actions + `)\b|` +
		`\b(where|how (do|can|to)|buttons?|links?|fields?|forms?|menus?|tabs?|onde|como (eu )?faco|botao|campo|comment|bouton|lien|champ)\b`)
)

func wantsSummary(goal string) bool { return summaryWanted.MatchString(words.Fold(goal)) }

// OnlyAsks reports whether a goal is a question that a page's text can answer, with no need of its controls.
func OnlyAsks(goal string) bool {
	folded := strings.TrimSpace(words.Fold(goal))
	return (wantsSummary(goal) || question.MatchString(folded)) && !needsControls.MatchString(folded)
}

// commonplace words are in goals of every sort, so sharing one says nothing.
var commonplace = search.Terms(`open go click find search look tell show give get put make check read see know think say said please page site website
	web can could will would want need like use new one thing time today now remember recall earlier summarise summarize summary help thanks hello hi
	abra procure encontre diga mostre página pode quero lembra ouvre cherche trouve dis montre peux veux souviens com org net www`)

var address = regexp.MustCompile(`https?://\S+`)

func subjectOf(text string) []string {
	return slices.DeleteFunc(search.Topic(address.ReplaceAllString(text, "")), func(term string) bool { return slices.Contains(commonplace, term) })
}
