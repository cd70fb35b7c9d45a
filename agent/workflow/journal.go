package workflow

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"errand/agent/act"
	"errand/agent/browser"
	"errand/agent/risk"
	"errand/agent/tools"
	"errand/internal/site"
	"errand/internal/words"
)

// toolOf names the tool that does each verb.
var toolOf = map[Kind]string{
	Click: "click_element", Fill: "fill_input", Select: "select_option", Press: "press_key", Hover: "hover", Drag: "drag",
	Upload: "upload_file", Scroll: "scroll_page", Accept: tools.HandleDialog, Dismiss: tools.HandleDialog, Wait: "wait",
	Open: tools.Navigate, OpenTab: "open_tab", SwitchTab: "switch_tab", CloseTab: tools.CloseTab,
	Read: tools.ReadPage, Find: "find_in_page", Extract: "extract_data", Screenshot: "take_screenshot",
}

// valueOf names the argument of that tool which is the step's value.
var valueOf = map[Kind]string{
	Fill: "value", Select: "option", Press: "key", Upload: "file", Scroll: "direction", Accept: "text", Wait: "text",
	Open: "url", OpenTab: "url", Find: "query",
}

const summarizeTool = "summarize_page"

// Finished is a task that has succeeded.
type Finished struct {
	Goal     string
	StartURL string
	Actions  []act.Action // oldest first
	Tools    tools.Set
	// Seek looks at the page where the task ended.
	Seek func(browser.Seek) browser.Result
}

// asksForWords tells a goal whose answer the model writes from one that is only to do something.
var asksForWords = regexp.MustCompile(`\?|^(what|which|who|when|how|qua(l|is|nt[oa]s?)|o que|quel(le)?s?|combien)\b|` +
	`\b(summar|tell me|explain|translat|compar|resum|diz-me|diga-me|dis-moi|tradu)`)

// FromTask makes a name and a Definition of a task's journal. It reports false if the task neither acted nor
// extracted, or did something that no step can do again.
func FromTask(task Finished) (name string, definition Definition, ok bool) {
	deeds, start, ok := deedsOf(task)
	lastActed := -1
	for i, deed := range deeds {
		if !slices.Contains([]Kind{Read, Find, Extract, Screenshot, Wait, Scroll}, deed.Do) {
			lastActed = i
		}
	}
	extracts := slices.ContainsFunc(deeds, func(deed Deed) bool { return deed.Do == Extract })
	if !ok || lastActed < 0 && !extracts {
		return "", definition, false
	}
	answers := asksForWords.MatchString(words.Fold(task.Goal)) ||
		slices.ContainsFunc(task.Actions, func(action act.Action) bool { return action.Tool == summarizeTool })
	// A model reads to find its way. Only where its answer is the point are its last readings output.
	var kept []Deed
	for i, deed := range deeds {
		if deed.Do != Read && deed.Do != Find || answers && i > lastActed {
			kept = append(kept, deed)
		}
	}
	if last := kept[len(kept)-1]; answers && !last.Do.givesOutput() {
		kept = append(kept, Deed{Do: Read, Before: last.After})
	}
	if last := len(kept) - 1; len(kept[last].Elements) == 0 {
		login := task.Seek(browser.Seek{}).Login
		for i := range kept {
			kept[i].Login = login && site.Parse(kept[i].Before).Path == site.Parse(kept[last].After).Path
		}
	}
	d := newDrafter(start, kept)
	d.foldPages(func(next *Target) bool {
		found := next.amongPagers(task.Seek(browser.Seek{Role: next.Role, Name: next.Name}).Elements)
		return len(found) > 0 && !meaningOf(found[0]).Off
	})
	if answers {
		d.Steps = append(d.Steps, Step{Do: Ask, Value: words.Shorten(d.values.out(task.Goal), maxValueRunes)})
	}
	definition, ok = d.finish()
	return words.Shorten(d.withoutSecrets(task.Goal), MaxNameRunes), definition, ok
}

// deedsOf leaves out every action that failed.
func deedsOf(task Finished) (deeds []Deed, start string, ok bool) {
	start, at := task.StartURL, task.StartURL
	seen := map[string]bool{}
	for _, action := range task.Actions {
		before := at
		if action.Page != nil {
			if at = action.Page.URL; start == "" {
				start, before = at, at
			}
		}
		shows := freshLines(action.Text, seen)
		if action.State != act.Done || strings.HasSuffix(action.ID, ".on") { // a redirect, which its navigation follows again
			continue
		}
		made, ok := deedsIn(action, task.Tools)
		if !ok {
			return nil, "", false
		}
		for i := range made {
			deed := &made[i]
			if deed.Before, deed.After, deed.concerns = before, at, action.Concerns; len(deed.Elements) > 0 {
				deed.Before = meaningOf(deed.Elements[0]).Page
			}
			if i == len(made)-1 {
				deed.Shows, deed.changed, deed.dialog = shows, action.Changed, action.Page != nil && action.Page.Dialog
			}
			if len(made) > 1 && !meaningOf(deed.Elements[0]).Secret && !deed.Submit {
				deed.concerns = slices.DeleteFunc(slices.Clone(deed.concerns), func(c risk.Concern) bool { return c == risk.Password || c == risk.Card })
			}
		}
		deeds = append(deeds, made...)
	}
	return deeds, start, true
}

func deedsIn(action act.Action, set tools.Set) (deeds []Deed, ok bool) {
	var args tools.Args
	if tool, known := set.Find(action.Tool); known {
		args, _ = tool.Parse(action.Arguments) // it was parsed before it was done
	}
	deed := Deed{Elements: action.Elements, Submit: args.Bool("submit")}
	for verb, tool := range toolOf {
		if tool == action.Tool && verb != Dismiss {
			deed.Do, deed.Value = verb, args.String(valueOf[verb])
		}
	}
	if slices.ContainsFunc(action.Elements, func(element browser.Element) bool { return element.Meaning == nil }) {
		return nil, false
	}
	switch {
	case action.Tool == "fill_form":
		for i, field := range args.List("fields") {
			deeds = append(deeds, Deed{Do: Fill, Elements: action.Elements[i : i+1], Value: field.String("value"), Submit: deed.Submit && i == len(action.Elements)-1})
		}
		return deeds, true
	case action.Tool == "vision_click": // a place on a canvas has nothing to be found by
		deed.Do = Click
		return []Deed{deed}, action.Elements[0].Name != ""
	case action.Tool == summarizeTool:
		deed.Do = Read
	case action.Tool == ReplayTool, deed.Do == CloseTab && args.Int("tab") != 0:
		return nil, deed.Do == CloseTab
	case deed.Do == "", deed.Do == Click && action.Elements[0].Role == "select", deed.Do == Scroll && len(action.Elements) > 0 && deed.Value == "":
		return nil, true
	case deed.Do == Accept && !args.Bool("accept"):
		deed.Do, deed.Value = Dismiss, ""
	case deed.Do == Wait:
		deed.seconds = int(math.Ceil(min(args.Number("seconds"), tools.MaxWaitSeconds)))
	case deed.Do == SwitchTab && action.Page != nil:
		deed.Value = action.Page.URL
	case deed.Do == Open || deed.Do == OpenTab:
		if address, _ := tools.Destination(args); address != "" {
			deed.Value = address
		}
	case deed.Do == Extract:
		if lines := strings.Split(action.Text, "\n"); len(lines) > 1 {
			deed.columns = strings.Split(lines[1], " | ")
		}
	}
	return []Deed{deed}, true
}

var (
	control    = regexp.MustCompile(`\[\d+\] [\w-]+ "([^"\n]*)"`)
	engineLine = regexp.MustCompile(`^(Gone( \(\d+ lines\))?: |Now shown:$|Since the last reply:$|Nothing changed on the page\.$|\(.*\)$)|\) part \d+ of \d+$`)
)

// freshLines returns the lines of page text in a reply that no reply has held before. Its first line is the engine's.
func freshLines(reply string, seen map[string]bool) (fresh []string) {
	for _, line := range strings.Split(reply, "\n")[1:] {
		line = strings.TrimLeft(line, "# ")
		if !seen[line] && !engineLine.MatchString(line) && !control.MatchString(line) {
			fresh = append(fresh, line)
		}
		seen[line] = true
	}
	return fresh
}
