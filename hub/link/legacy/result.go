package legacy

import (
	"regexp"
	"strings"

	"errand/agent/browser"
	"errand/internal/words"
)

var (
	tabLine  = regexp.MustCompile(`^Tab (\d+)(?: \((current|busy)\))?: "([^"]*)" ?(.*)$`)
	moreTabs = regexp.MustCompile(`^\(\d+ more tabs; switch_tab shows each\)$`)
	// An address that was cut short still tells its host if the path has begun.
	wholeHost = regexp.MustCompile(`^[\w-]+://[^/]*/|[^…]$`)
	chose     = regexp.MustCompile(`^Chose "([^"]*)" in [\w-]+ "([^"]*)"\.`)
	quoted    = regexp.MustCompile(`"([^"]*)"`)
)

// Typed adds to the result of an op what its text tells. It gives no receipt.
func Typed(op browser.Op, result browser.Result) browser.Result {
	if op.ListTabs != nil && result.OK {
		return withTabs(result)
	}
	if result.Content != nil && op.Whole != nil {
		result.Content = typedContent(*op.Whole, *result.Content, result.Page)
	}
	derived := FromText(result.Text)
	result.Controls = derived.Controls
	result.Lines = derived.Lines
	result.Part = derived.Part
	for i := range result.Lines {
		result.Lines[i].Fresh = result.Lines[i].Fresh || result.Navigated
	}
	if asked := dialog.FindStringSubmatch(result.Text); asked != nil && result.Page != nil && result.Page.Dialog {
		result.Page.Question = asked[1]
	}
	if !result.OK {
		result.Problem = problemIn(result.Text)
	} else if op.Select != nil && op.Select.Exact {
		return exactly(op.Select.Option, result)
	}
	return result
}

// withTabs fails on a line that it cannot read, since the block list could not be held against it.
func withTabs(result browser.Result) browser.Result {
	for line := range strings.SplitSeq(result.Text, "\n") {
		if line == "" || moreTabs.MatchString(line) {
			continue
		}
		match := tabLine.FindStringSubmatch(line)
		if match == nil {
			return browser.Failure(browser.FaultOther, "The tabs cannot be listed. Update the extension from the hub's admin page.")
		}
		tab := browser.Tab{
			Number: number(match[1]), Title: match[3], URL: strings.TrimSuffix(match[4], "…"),
			Current: match[2] == "current", Busy: match[2] == "busy", Line: line,
		}
		if !wholeHost.MatchString(match[4]) {
			tab = tab.Hidden()
		}
		result.Tabs = append(result.Tabs, tab)
	}
	return result
}

// exactly fails a choice that only came close. The extension has made it by then, but the form is not sent.
func exactly(option string, result browser.Result) browser.Result {
	match := chose.FindStringSubmatch(result.Text)
	if match == nil {
		return result
	}
	wanted := strings.ToLower(strings.ReplaceAll(words.Line(option), `"`, "'"))
	chosen, wasCut := strings.CutSuffix(strings.ToLower(match[1]), "…")
	if chosen == wanted || wasCut && strings.HasPrefix(wanted, chosen) {
		return result
	}
	result.OK = false
	result.Fault = browser.FaultFill
	result.Text = `There is no option "` + option + `". ` + result.Text
	result.Problem = &browser.Problem{Key: browser.ProblemNoOption, Target: match[2], Value: option, Options: []string{match[1]}}
	return result
}

const notDone = `Not done: [\w-]+ "(?P<target>[^"]*)" `

var problems = []struct {
	key     browser.ProblemKey
	wording *regexp.Regexp
}{
	{browser.ProblemCovered, regexp.MustCompile(notDone + `is covered by [\w -]+ "(?P<detail>[^"]*)"`)},
	{browser.ProblemDisabled, regexp.MustCompile(notDone + `is disabled`)},
	{browser.ProblemHidden, regexp.MustCompile(notDone + `is (not visible|off the screen)`)},
	{browser.ProblemNoOption, regexp.MustCompile(`There is no option "(?P<value>[^"]*)"\. The options are: (?P<options>.*)`)},
	{browser.ProblemSeveralOptions, regexp.MustCompile(`Several options match "(?P<value>[^"]*)": (?P<options>.*)`)},
	{browser.ProblemNotLoaded, regexp.MustCompile(`(?P<value>http\S+) did not load: (?P<detail>net::\w+)`)},
	{browser.ProblemSiteSlow, regexp.MustCompile(`The site did not answer in time`)},
}

func problemIn(text string) *browser.Problem {
	sentences, _, _ := strings.Cut(text, "\n")
	for _, known := range problems {
		match := known.wording.FindStringSubmatch(sentences)
		if match == nil {
			continue
		}
		group := map[string]string{}
		for i, name := range known.wording.SubexpNames() {
			group[name] = match[i]
		}
		problem := &browser.Problem{Key: known.key, Target: group["target"], Value: group["value"], Detail: group["detail"]}
		for _, option := range quoted.FindAllStringSubmatch(group["options"], -1) {
			problem.Options = append(problem.Options, option[1])
		}
		return problem
	}
	return nil
}
