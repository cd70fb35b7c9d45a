package tools

import "errand/agent/browser"

// The names of tools that the loop refers to.
const (
	ReadPage   = "read_page"
	Find       = "find_in_page"
	Extract    = "extract_data"
	Screenshot = "take_screenshot"
)

func readingTools() Set {
	return Set{
		{
			Name: ReadPage, Description: "Read the page's text and controls.", Risk: Safe, Core: true,
			Params: []Param{{Name: "part", Aliases: []string{"page"}, Type: Integer}},
			Record: RecordedAs("read", ""),
			Run: sends(func(c *Call) browser.Op {
				return browser.Op{Read: &browser.Read{Part: max(c.Args.Int("part"), 1)}}
			}),
		},
		{
			Name: Find, Description: "Search the whole page for words.", Risk: Safe, Core: true,
			Params: []Param{{Name: "query", Aliases: []string{"text", "q"}, Type: String, Required: true}},
			Record: RecordedAs("find", "query"),
			Run: sends(func(c *Call) browser.Op {
				return browser.Op{Find: &browser.Find{Query: c.Args.String("query"), Sweep: true}}
			}),
		},
		{
			Name: Extract, Description: "Save a table or list as rows that the user can download.", Risk: Safe,
			Params: targeted(optionalRef), Targets: elementIfGiven, Record: RecordedAs("extract", ""),
			Run: sends(func(c *Call) browser.Op {
				return browser.Op{Extract: &browser.Extract{Ref: c.Ref(), Sweep: true}}
			}),
		},
		{
			Name: "get_console_logs", Description: "Get the page's last 50 console messages.", Risk: Safe,
			Record: NotRecorded("it only helps a model to understand a page"),
			Run:    sends(func(*Call) browser.Op { return browser.Op{Console: &browser.Empty{}} }),
		},
		{
			Name: Screenshot, Description: "Save a screenshot for the user.", Risk: Safe,
			Record: RecordedAs("screenshot", ""),
			Run:    sends(func(*Call) browser.Op { return browser.Op{Screenshot: &browser.Empty{}} }),
		},
	}
}
