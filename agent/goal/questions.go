package goal

// anyVerb is a verb that is known for an order wherever it stands.
const anyVerb = `(?:{acts}|{looks}|{shows})`

// These match folded text.
var (
	wantsPart     = compile(`\b{part_of_list}\b`)
	wantsAll      = compile(`\b{whole_list}\b`)
	wantsWords    = compile(`\?|^{question}\b|\b{wants_words}`)
	wantsSummary  = compile(`{summary}`)
	question      = compile(`^\W*({question}|{weak_question})\b|[?？]\s*$`)
	needsControls = compile(`(^|[,.] ?|\b{before_verb} )` + anyVerb + `\b|\b{about_controls}\b`)
	ownDoings     = compile(`\b{own_doings}\b`)
	login         = compile(`\b{login}\b`)
)

func onlyAsks(folded string, wantsSummary bool) bool {
	return (wantsSummary || question.MatchString(folded)) && !needsControls.MatchString(folded)
}

func asksWhatWasDone(folded string) bool {
	return question.MatchString(folded) && ownDoings.MatchString(folded) && !request.MatchString(folded)
}
