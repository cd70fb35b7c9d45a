package eval

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"
	"time"
)

// Report is the results of a run.
type Report struct {
	Setup   Setup
	Results []Result
}

// Count returns how many episodes had an outcome.
func (r Report) Count(outcome Outcome) int {
	return len(slices.DeleteFunc(slices.Clone(r.Results), func(result Result) bool { return result.Outcome != outcome }))
}

// String writes a table with a row for each task, and the totals.
func (r Report) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s\n\n", r.Setup)
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "task\tsuccess\tpartial\tturns\tprompt tokens\tcached\treply tokens\tseconds")
	var tasks []string
	byTask := map[string][]Result{}
	for _, result := range r.Results {
		if byTask[result.Task] == nil {
			tasks = append(tasks, result.Task)
		}
		byTask[result.Task] = append(byTask[result.Task], result)
	}
	for _, task := range tasks {
		Report{Results: byTask[task]}.writeRow(table, task)
	}
	r.writeRow(table, "all")
	_ = table.Flush() // it writes to memory
	fmt.Fprintf(&text, "\nSuccess: %d of %d (%.0f%%). Turns, tokens and seconds are means for an episode.\n",
		r.Count(Success), len(r.Results), 100*float64(r.Count(Success))/float64(len(r.Results)))
	return text.String()
}

func (r Report) writeRow(table io.Writer, label string) {
	var sum Result
	for _, result := range r.Results {
		sum.Turns += result.Turns
		sum.PromptTokens += result.PromptTokens
		sum.CachedTokens += result.CachedTokens
		sum.CompletionTokens += result.CompletionTokens
		sum.Seconds += result.Seconds
	}
	n := len(r.Results)
	fmt.Fprintf(table, "%s\t%d/%d\t%d\t%.1f\t%d\t%d\t%d\t%.1f\n", label, r.Count(Success), n, r.Count(Partial),
		float64(sum.Turns)/float64(n), sum.PromptTokens/n, sum.CachedTokens/n, sum.CompletionTokens/n, sum.Seconds/float64(n))
}

const barWidth = 20

// progressLine is a bar with the latest result. It is a line of its own, so that it reads well in a log too.
func (r Report) progressLine(total int) string {
	done, last := len(r.Results), r.Results[len(r.Results)-1]
	var seconds float64
	for _, result := range r.Results {
		seconds += result.Seconds
	}
	left := time.Duration(seconds/float64(done)*float64(total-done)) * time.Second
	filled := barWidth * done / total
	return strings.TrimSuffix(fmt.Sprintf("[%s%s] %d/%d, %d solved, %s left  %s, seed %d: %s, %s",
		strings.Repeat("#", filled), strings.Repeat("-", barWidth-filled), done, total, r.Count(Success), left, last.Task, last.Seed, last.Outcome, last.Reason), ", ")
}
