// Package phrase finds a wish for a schedule in what the user typed, in English, Portuguese or French. It uses rules
// alone, so it costs no model call and no page can put words in it.
package phrase

import (
	"cmp"
	"regexp"
	"strings"
	"time"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"errand/internal/words"
	"errand/scheduler/timing"
)

const maxRunes = 2000

// Proposal is a schedule for the user to confirm.
type Proposal struct {
	timing.Rule
	Goal      string `json:"goal,omitempty" doc:"The words without the time. Absent when they mean the task before, or a watch."`
	Watch     bool   `json:"watch,omitempty"`
	StartURL  string `json:"start_url,omitempty" doc:"The page to watch, if the words name it."`
	Condition string `json:"condition,omitempty"`
}

var (
	opening = regexp.MustCompile(`^(?:(?:please|can you|could you|por favor|s.il (?:te|vous) plait|peux-tu|pouvez-vous),? )?`)
	leading = regexp.MustCompile(`^(` + when + `)(?:[,:;]? (?:- )?|[.!]?$)(?:please )?`)
	ending  = regexp.MustCompile(`,? (` + when + `)(?:,? (?:please|por favor|s.il (?:te|vous) plait))?[.!?]?$`)

	// A time at the end says when to do it only after the verb of a chore. After "find" or "book" it describes a thing.
	chore = regexp.MustCompile(`^(?:check|download|export|extract|pull|save|fetch|collect|copy|send|email|summari[sz]e|read|open|visit|go|refresh|run|do|repeat|` +
		`tell me|give me|remind me|back up|log|sign|clock|submit|fill|post|archive|update|` +
		`verifi\w+|confira|confere|baix[ae]r?|export\w+|extrai\w*|salv[ae]r?|guard[ae]r?|envi[ae]r?|mand[ae]r?|resum\w+|leia|abr[ae]|execut\w+|faca|faz|repita|repete|me (?:diga|avise|envie|lembre)|` +
		`telecharg\w+|enregistr\w+|envo[iy]e\w?|li[st]|lisez|ouvre\w?|lance\w?|fai(?:s|tes)|refais|repetez|consulte\w?|releve\w?|dis-moi)\b`)
	// Nor does it after a clause that it may belong to.
	clause = regexp.MustCompile(`\b(?:that|which|who|whether|if|saying|about|says?|is|are|available|opens|closed|leaving|departing|running|held|` +
		`que|quem|se|dizendo|sobre|abert[oa]s?|qui|si|s.il|disant|ouverte?s?|est|sont)\b|["“«]|\b(?:him|her|them) `)
	// A time at the start is followed by an order, not by a statement about it.
	statement = regexp.MustCompile(`^(?:is|are|was|were|has|have|i|we|he|she|it|they|there|the|my|our|a|an|of|in|on|that|this|counts|` +
		`eu|nos|o|os|as|um|uma|meu|minha|ha|tem|sao|e|de|d[oa]s?|que|je|j.ai|nous|ils?|elles?|le|la|les|mon|ma|mes|une?|du|sont|est|` +
		`what|when|where|which|who|why|how|qual|quando|onde|quel\w*|quand|ou)\b`)
	taskBefore = regexp.MustCompile(`^(?:(?:do|run|repeat) (?:this|that|it)(?: again)?|repeat|(?:faca|faz|repita|repete|execute) iss?[ot]o?|(?:re)?fais(?:-le| ca| cela)|repete ca)?[.!]?$`)

	watching = regexp.MustCompile(`^(?:(?:tell|notify|alert|warn|ping) me|let me know|me avis[ae]|avis[ae]-me|(?:previens|prevenez|avertis|alerte|dis)-moi) ` +
		`(?:when(?:ever)?|as soon as|quando|assim que|quand|lorsque|des que) (.+?)[.!]?$`)
	justChanges = regexp.MustCompile(`^(?:(?:this|it|that|(?:this|the) (?:page|site)|isto|isso|(?:est|ess)a pagina|a pagina|ca|cela|(?:cette|la) page) )?` +
		`(?:changes|is updated|mudar|for atualizad[oa]|change(?:ra)?)$`)
	// "Tell me when the shop opens" is a question. A watch speaks of a change.
	becomes = regexp.MustCompile(`\b(?:changes|is updated|drops|falls|rises|goes (?:up|down|below|above|under|over|on sale)|becomes|appears|is back|comes back|is (?:below|above|under|over|in stock)|` +
		`mudar|baixar|cair|subir|aparecer|voltar|ficar|estiver|houver|change(?:ra)?|baisse(?:ra)?|augmente(?:ra)?|apparait|devient|revient|passe sous|est de retour)\b`)
	address = regexp.MustCompile(`(?:\b(?:on|at|em|sur) )?(https?://\S*[^\s.,;!?])`)
)

// text is the user's words beside a folded copy in which each of their characters is one byte.
type text struct {
	runes  []rune
	folded string
}

func textOf(written string) text {
	runes := []rune(norm.NFC.String(words.Line(written)))
	folded := make([]byte, len(runes))
	for i, r := range runes {
		folded[i] = '_'
		if plain := words.Fold(string(r)); len(plain) == 1 {
			folded[i] = plain[0]
		} else if strings.ContainsRune("“«", r) {
			folded[i] = '"'
		}
	}
	return text{runes, string(folded)}
}

func (t text) cut(from, to int) text { return text{t.runes[from:to], t.folded[from:to]} }
func (t text) from(start int) text   { return t.cut(start, len(t.runes)) }

// Read reports whether the words ask for a schedule or a watch. Now is in the user's time zone.
func Read(written string, now time.Time) (proposal Proposal, asked bool) {
	if utf8.RuneCountInString(written) > maxRunes {
		return proposal, false
	}
	all := textOf(written)
	rest := all.from(len(opening.FindString(all.folded)))
	var phrase string
	if at := leading.FindStringSubmatchIndex(rest.folded); at != nil {
		adjective := !strings.Contains(rest.folded[:at[1]-1], " ") && rest.folded[at[3]:at[1]] == " " // as in "Daily Mail"
		phrase, rest = rest.folded[at[2]:at[3]], rest.from(at[1])
		asked = chore.MatchString(rest.folded) || !adjective && !statement.MatchString(rest.folded) && !strings.HasSuffix(all.folded, "?")
	} else if at := ending.FindStringSubmatchIndex(rest.folded); at != nil {
		phrase, rest = rest.folded[at[2]:at[3]], rest.cut(0, at[0])
		// "Check the trains tomorrow at 8" is about tomorrow's trains.
		asked = taskBefore.MatchString(rest.folded) || chore.MatchString(rest.folded) && !clause.MatchString(rest.folded) && !once.MatchString(phrase)
	}
	proposal.Watch = proposal.readWatch(rest)
	if proposal.Watch {
		asked, phrase = true, cmp.Or(phrase, "hourly")
	} else if !taskBefore.MatchString(rest.folded) {
		proposal.Goal = string(rest.runes)
	}
	if !asked {
		return Proposal{}, false
	}
	proposal.Rule = ruleOf(phrase, now)
	_, err := proposal.Parse(now)
	return proposal, err == nil
}

func (p *Proposal) readWatch(said text) bool {
	at := watching.FindStringSubmatchIndex(said.folded)
	if at == nil || !becomes.MatchString(said.folded[at[2]:at[3]]) {
		return false
	}
	condition := string(said.cut(at[2], at[3]).runes)
	if named := address.FindStringSubmatch(condition); named != nil {
		p.StartURL, condition = named[1], strings.Replace(condition, named[0], "", 1)
	}
	if left := textOf(condition); !justChanges.MatchString(left.folded) {
		p.Condition = string(left.runes)
	}
	return true
}
