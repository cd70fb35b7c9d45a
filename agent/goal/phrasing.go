package goal

import (
	"regexp"
	"strings"

	"errand/internal/words"
)

// phrasing is how one language states a preference. Each pattern's group "rest" is the statement.
type phrasing struct {
	remember, remind, rememberAfter *regexp.Regexp
	forget, forgetAbout, noLonger   *regexp.Regexp
	forgetLast, forgetAll           *regexp.Regexp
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
			forgetLast:    regexp.MustCompile(asking + l.expand(`(?P<rest>{forget_last})(?:,? {please})?\W*$`)),
			forgetAll:     regexp.MustCompile(asking + l.expand(`(?P<rest>{forget_all})(?:,? {please})?\W*$`)),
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

// forgettingUnnamed reads a request that names no preference.
func (p phrasing) forgettingUnnamed(sentence string, alone bool) Statement {
	statement := Statement{Intent: ForgetLast}
	m, found := find(p.forgetLast, sentence)
	if !found {
		statement.Intent = ForgetAll
		m, found = find(p.forgetAll, sentence)
	}
	if !found {
		return Statement{}
	}
	statement.Text = m.rest
	statement.Unsure = !alone
	if alone {
		statement.Replies = p.replies
	}
	return statement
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
