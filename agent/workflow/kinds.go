package workflow

import "errand/agent/tools"

// The kinds of step. Where one takes a Value, the comment says what that is.
const (
	Click      Kind = "click"
	Fill       Kind = "fill"   // the text; true or false for a checkbox
	Select     Kind = "select" // the option
	Press      Kind = "press"  // the key
	Hover      Kind = "hover"
	Drag       Kind = "drag"
	Upload     Kind = "upload"     // the name of a file that the hub keeps
	Scroll     Kind = "scroll"     // the direction
	Accept     Kind = "accept"     // the answer to a prompt
	Dismiss    Kind = "dismiss"    // a dialog
	Wait       Kind = "wait"       // the text to wait for
	Open       Kind = "open"       // the address, or back, forward or reload
	OpenTab    Kind = "open_tab"   // the address
	SwitchTab  Kind = "switch_tab" // the address that the tab shows
	CloseTab   Kind = "close_tab"
	Read       Kind = "read"
	Find       Kind = "find" // the words
	Extract    Kind = "extract"
	Screenshot Kind = "screenshot"
	Each       Kind = "each"  // its steps run for every control like its target
	Pages      Kind = "pages" // its steps run on every page of a list; its target was seen to lead to the next
	Ask        Kind = "model" // what the model is to write from the run's output

	DoubleClick Kind = "double_click"
	RightClick  Kind = "right_click"
	MiddleClick Kind = "middle_click"
)

func pageKinds() []kindSpec {
	return []kindSpec{{
		KindInfo: KindInfo{Kind: Click, Words: "click {target}", Target: Required, Commits: true},
		tool:     tools.Click, draft: (*drafter).draftClick,
	}, {
		KindInfo: KindInfo{Kind: DoubleClick, Words: "double-click {target}", Target: Required, Commits: true},
		tool:     tools.Click, arguments: fixed("count", 2),
	}, {
		KindInfo: KindInfo{Kind: RightClick, Words: "right-click {target}", Target: Required, Commits: true},
		tool:     tools.Click, arguments: fixed("button", "right"),
	}, {
		KindInfo: KindInfo{Kind: MiddleClick, Words: "middle-click {target}", Target: Required, Commits: true},
		tool:     tools.Click, arguments: fixed("button", "middle"),
	}, {
		KindInfo: KindInfo{Kind: Fill, Words: "enter {value} in {target}", Target: Required, Value: Optional},
		tool:     tools.Fill, valueArg: "value", enters: true, arguments: (*Player).fillArguments, draft: (*drafter).draftFill,
	}, {
		KindInfo: KindInfo{Kind: Select, Words: "choose {value} in {target}", Target: Required, Value: Optional},
		tool:     tools.Select, valueArg: "option", enters: true, draft: (*drafter).draftValue,
	}, {
		KindInfo: KindInfo{Kind: Press, Words: "press {value}", Target: Optional, Value: Required, Commits: true},
		tool:     tools.Press, valueArg: "key", waits: true,
	}, {
		KindInfo: KindInfo{Kind: Hover, Words: "point at {target}", Target: Required},
		tool:     "hover",
	}, {
		KindInfo: KindInfo{Kind: Drag, Words: "drag {target} to {to}", Target: Required, To: Required, Commits: true},
		tool:     "drag", arguments: (*Player).dragArguments,
	}, {
		KindInfo: KindInfo{Kind: Upload, Words: "upload {value} to {target}", Target: Required, Value: Required},
		tool:     "upload_file", valueArg: "file", enters: true, draft: (*drafter).draftValue,
	}, {
		KindInfo: KindInfo{Kind: Scroll, Words: "scroll the page", Target: Optional, Value: Optional, Passive: true},
		tool:     tools.Scroll, valueArg: "direction",
	}, {
		KindInfo: KindInfo{Kind: Accept, Words: "accept the dialog", Value: Optional, Commits: true, Addable: true},
		tool:     tools.HandleDialog, valueArg: "text", enters: true,
		arguments: fixed("accept", true), draft: (*drafter).draftAnswer,
	}, {
		KindInfo: KindInfo{Kind: Dismiss, Words: "dismiss the dialog"},
		tool:     tools.HandleDialog, arguments: fixed("accept", false),
	}, {
		KindInfo: KindInfo{Kind: Wait, Words: "wait", Value: Optional, Limit: "seconds", Passive: true, Addable: true},
		tool:     tools.Wait, valueArg: "text", arguments: (*Player).waitArguments, draft: (*drafter).draftWords,
	}, {
		KindInfo: KindInfo{Kind: Open, Words: "open {value}", Value: Required},
		tool:     tools.Navigate, valueArg: "url", address: true,
		arguments: (*Player).visitArguments, draft: (*drafter).draftVisit,
	}, {
		KindInfo: KindInfo{Kind: OpenTab, Words: "open {value} in a new tab", Value: Required},
		tool:     tools.OpenTab, valueArg: "url", address: true,
		arguments: (*Player).visitArguments, draft: (*drafter).draftVisit,
	}, {
		KindInfo: KindInfo{Kind: SwitchTab, Words: "switch to the tab at {value}", Value: Required},
		tool:     "switch_tab", address: true, arguments: (*Player).switchArguments, draft: (*drafter).draftAddress,
	}, {
		KindInfo: KindInfo{Kind: CloseTab, Words: "close the tab"},
		tool:     tools.CloseTab,
	}, {
		KindInfo: KindInfo{Kind: Read, Words: "read the page", Output: true, Passive: true, Addable: true},
		tool:     tools.ReadPage, waits: true, run: readWhole,
	}, {
		KindInfo: KindInfo{Kind: Find, Words: "find {value}", Value: Required, Output: true, Passive: true},
		tool:     tools.Find, valueArg: "query", waits: true, draft: (*drafter).draftWords,
	}, {
		KindInfo: KindInfo{
			Kind: Extract, Words: "extract the table", Target: Optional, Limit: "rounds",
			Output: true, Passive: true, Addable: true, Name: Optional, With: Optional, WithIs: Headings,
		},
		tool: "extract_data", arguments: (*Player).extractArguments, run: extractAsRecorded,
		begin: (*Player).beginExtract, end: (*Player).endPage, draft: (*drafter).draftExtract,
	}, {
		KindInfo: KindInfo{Kind: Screenshot, Words: "take a screenshot", Passive: true, Addable: true},
		tool:     "take_screenshot",
	}, {
		KindInfo: KindInfo{
			Kind: Each, Words: "repeat for each {target}", Target: Required, Limit: "rounds", Holds: true, Repeats: true,
		},
		begin: (*Player).beginEach, end: (*Player).endItem,
	}, {
		KindInfo: KindInfo{
			Kind: Pages, Words: "repeat while there is {target}", Target: Required, Limit: "rounds", Holds: true, Repeats: true,
		},
		begin: (*Player).beginPages, end: (*Player).endPage,
	}, {
		KindInfo: KindInfo{
			Kind: Ask, Words: "have the model answer {value}", Value: Required, Passive: true, Last: true, Model: true,
		},
		begin: (*Player).passOver, // the output is written once every step is done
	}}
}
