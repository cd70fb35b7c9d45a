// Package offer finds the kept workflows that may do what a goal asks.
package offer

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"errand/agent/goal"
	"errand/agent/workflow"
	"errand/internal/site"
	"errand/internal/words"
	"errand/search"
)

const longestFittedGoal = 500 // bytes

// Fit is a workflow that may do what a goal asks.
type Fit struct {
	Workflow workflow.Workflow `json:"workflow"`
	Params   workflow.Values   `json:"params" doc:"The values that the goal has in the place of the defaults."`
}

// OnSite returns the workflows that start on a page's site, those first whose names share most words with the goal.
func OnSite(kept []workflow.Workflow, pageURL, asked string) []workflow.Workflow {
	here := slices.DeleteFunc(slices.Clone(kept), func(saved workflow.Workflow) bool { return !startsOn(saved, pageURL) })
	slices.SortStableFunc(here, func(a, b workflow.Workflow) int { return cmp.Compare(SharedWords(b, asked), SharedWords(a, asked)) })
	return here
}

func startsOn(w workflow.Workflow, pageURL string) bool {
	return site.Of(pageURL) != "" && site.Of(w.StartURL) == site.Of(pageURL)
}

// SharedWords counts the words of substance that the workflow's name has in common with a goal.
func SharedWords(w workflow.Workflow, asked string) int {
	terms := search.Terms(asked)
	return len(slices.DeleteFunc(search.Terms(w.Name), func(term string) bool { return !slices.Contains(terms, term) }))
}

// FitFor returns the workflow whose name says what a goal says, or nil. A draft is named after its goal, so the goal may
// have other values where the name has the defaults. One on the page's site comes first.
func FitFor(kept []workflow.Workflow, pageURL, asked string) *Fit {
	asked = bareSentence(asked)
	if len(asked) > longestFittedGoal {
		return nil
	}
	for _, saved := range slices.Concat(OnSite(kept, pageURL, asked), kept) {
		if values, fits := valuesIn(saved, asked); fits {
			return &Fit{Workflow: saved, Params: values}
		}
	}
	return nil
}

// blankFor is the pattern of a value that may stand for a default. Only a figure stands for a figure.
func blankFor(value string) string {
	if strings.Trim(value, "0123456789.,") == "" {
		return `(\d[\d.,]*)`
	}
	return `(.+?)`
}

func bareSentence(text string) string {
	return strings.TrimRight(words.Line(text), ".!? ")
}

// valuesIn reads a goal as the workflow's name with a blank for each default.
func valuesIn(w workflow.Workflow, asked string) (workflow.Values, bool) {
	const mark = "\x00"
	name := bareSentence(w.Name)
	places := map[string]int{}
	blanks := map[string]string{}
	for _, param := range w.Params {
		written := regexp.MustCompile(`(?i)(?:^|[^\pL\pN])(` + regexp.QuoteMeta(strings.ToValidUTF8(param.Default, "")) + `)(?:$|[^\pL\pN])`)
		if at := written.FindStringSubmatchIndex(name); at != nil && at[3] > at[2] {
			places[param.Name] = at[2]
			blanks[param.Name] = blankFor(param.Default)
			name = name[:at[2]] + strings.Repeat(mark, at[3]-at[2]) + name[at[3]:] // the other places hold
		}
	}
	fixed := regexp.MustCompile(mark+"+").Split(name, -1)
	if len(search.Terms(strings.Join(fixed, " "))) == 0 || len(fixed) != len(places)+1 {
		return nil, false
	}
	inOrder := slices.SortedFunc(maps.Keys(places), func(a, b string) int { return places[a] - places[b] })
	written := regexp.QuoteMeta(fixed[0])
	for i, param := range inOrder {
		written += blanks[param] + regexp.QuoteMeta(fixed[i+1])
	}
	pattern, err := regexp.Compile(`(?i)^` + written + `$`)
	if err != nil {
		return nil, false
	}
	match := pattern.FindStringSubmatch(asked)
	if match == nil {
		return workflow.Values{}, goal.SameGist(asked, w.Name)
	}
	if len(goal.Parse(asked).Clauses) > len(goal.Parse(w.Name).Clauses) { // a blank has swallowed a second job
		return nil, false
	}
	values := workflow.Values{}
	for i, param := range inOrder {
		values[param] = match[i+1]
	}
	return values, true
}
