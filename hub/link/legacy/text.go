// Package legacy derives typed results from the text that extension 0.1.0 writes for a model. That wording is frozen,
// and this is the only code that reads it.
package legacy

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"errand/agent/browser"
)

const states = `(?: (?:multiple|readonly|required|invalid|mixed|pressed|checked|selected|current|expanded|collapsed|disabled|scrollable)\b)*`

var (
	// The groups are the ref, the role, the name, all that follows the name, and the value.
	control = regexp.MustCompile(`\[(\d+)\] ([\w-]+) "([^"\n]*)"((?: = (?:"([^"\n]*)"|\(hidden\)))?` +
		`(?: \((?:\d+ characters in all|\d+ options?(?:: ".*?")?|\S+ to \S+)\))*` + states + `)`)
	header  = regexp.MustCompile(`\) part (\d+) of (\d+)$`)
	found   = regexp.MustCompile(`^\d+ lines? with (words of )?".*":$`)
	aid     = regexp.MustCompile(`^\((\d+ more.*|In front:|The page:|Above the screen:|The page shows no text\.)\)$`)
	heading = regexp.MustCompile(`^(#{1,6}) `)
	dialog  = regexp.MustCompile(`dialog is open: "([^"]*)"\. Answer it with handle_dialog\.`)
)

// FromText is a result with the lines, the controls and the part that a text holds. It also serves for texts that
// were stored before results had types.
func FromText(text string) browser.Result {
	result := browser.Result{Text: text, Controls: controlsIn(text)}
	inPage, fresh := false, false
	for line := range strings.SplitSeq(text, "\n") {
		part := header.FindStringSubmatch(line)
		switch {
		case part != nil && !inPage:
			result.Part = number(part[1])
			result.Parts = number(part[2])
			inPage = true
		case found.MatchString(line) && !inPage:
			inPage = true
		case line == "Since the last reply:":
			inPage = false
		case line == "Now shown:":
			inPage, fresh = true, true
		case inPage && line != "" && !aid.MatchString(line):
			result.Lines = append(result.Lines, lineOf(line, fresh))
		}
	}
	return result
}

func controlsIn(text string) (controls []browser.Control) {
	for _, match := range control.FindAllStringSubmatch(text, -1) {
		ref := number(match[1])
		if !slices.ContainsFunc(controls, func(known browser.Control) bool { return known.Ref == ref }) {
			controls = append(controls, browser.Control{Ref: ref, Role: match[2], Name: match[3], Value: match[5]})
		}
	}
	return controls
}

func lineOf(text string, fresh bool) browser.Line {
	line := browser.Line{Fresh: fresh}
	if hashes := heading.FindStringSubmatch(text); hashes != nil {
		line.Heading = len(hashes[1])
		text = text[len(hashes[0]):]
	}
	line.Text = control.ReplaceAllString(text, "$3")
	if full := control.ReplaceAllString(text, "$3$4"); full != line.Text {
		line.Full = full
	}
	for _, listed := range controlsIn(text) {
		line.Refs = append(line.Refs, listed.Ref)
	}
	return line
}

// number is zero for digits that do not fit.
func number(digits string) int {
	n, err := strconv.Atoi(digits)
	if err != nil {
		return 0
	}
	return n
}

// FromPage is FromText for a captured page, which has no header, and 0 for every ref.
func FromPage(text string) browser.Result {
	ref := 0
	text = control.ReplaceAllStringFunc(text, func(written string) string {
		ref++
		_, rest, _ := strings.Cut(written, "]")
		return "[" + strconv.Itoa(ref) + "]" + rest
	})
	return FromText("Now shown:\n" + text)
}
