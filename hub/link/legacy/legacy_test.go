package legacy

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"errand/agent/browser"
)

func TestReading(t *testing.T) {
	result := FromText(`Clicked link "Join".
Sign up (https://shop.example/join) part 1 of 2
(In front:)
# Sign up
[1] textbox "Name" = "Ada" invalid
[2] select "Plan" = "Free" (2 options)
A member? [5] link "Log in"
(1 more part: read_page part 2)
Since the last reply:
Gone: Loading
Now shown:
Welcome`)
	assert.Equal(t, []int{1, 2}, []int{result.Part, result.Parts})
	assert.Equal(t, "Sign up\nName\nPlan\nA member? Log in\nWelcome", result.Lines.Plain())
	assert.Contains(t, result.Lines.Markdown(), "# Sign up\nName = \"Ada\" invalid\n")
	assert.Equal(t, []string{"Welcome"}, result.Lines.Appeared())
	assert.Len(t, result.Controls, 3)
	assert.True(t, result.Controls[0].Holds(" Ada"))
}

func TestTabs(t *testing.T) {
	list := func(text string) browser.Result {
		return Typed(browser.Op{ListTabs: &browser.Empty{}}, browser.Result{OK: true, Text: text})
	}
	result := list(`Tab 1 (current): "Shop" https://shop.example/long…
Tab 2: "Account" https://bank.example/
Tab 3 (busy): "Cut" https://www.very-long.ban…`)
	result.HideTabs(func(address string) bool { return address == "https://bank.example/" })
	assert.Equal(t, "Tab 1 (current): \"Shop\" https://shop.example/long…\nTab 2: blocked\nTab 3 (busy): blocked", result.Text)
	assert.Equal(t, browser.Tab{Number: 2, Line: "Tab 2: blocked"}, result.Tabs[1])

	unread := list(`2. Account at https://bank.example/`)
	assert.False(t, unread.OK)
	assert.NotContains(t, unread.Text, "bank")
}

func TestProblems(t *testing.T) {
	for text, problem := range map[string]browser.Problem{
		`Not done: button "Save" is covered by a layer "Cookies", which has [3] button "OK".`: {Key: browser.ProblemCovered, Target: "Save", Detail: "Cookies"},
		`There is no option "XL". The options are: "S", "L".`:                                 {Key: browser.ProblemNoOption, Value: "XL", Options: []string{"S", "L"}},
		`Not done: button "Save" keeps moving.`:                                               {Key: browser.ProblemNotReady},
	} {
		assert.Equal(t, &problem, Typed(browser.Op{}, browser.Failure(browser.FaultNotReady, "%s", text)).Why())
	}
}

func TestExactChoice(t *testing.T) {
	choose := func(option string) browser.Result {
		op := browser.Op{Select: &browser.Select{Option: option, Exact: true}}
		return Typed(op, browser.Result{OK: true, Text: `Chose "Non-Legal" in select "Unit".`})
	}
	assert.True(t, choose("non-legal").OK)
	assert.Equal(t, browser.ProblemNoOption, choose("Legal").Why().Key)
	assert.Nil(t, choose("Legal").Receipt)
}
