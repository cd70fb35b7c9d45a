package workflow

import (
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The file is never edited: it stands for every export that somebody has kept.
func secondFormat(t testing.TB) string {
	t.Helper()
	data, err := os.ReadFile("testdata/format-2.json")
	require.NoError(t, err)
	return string(data)
}

func TestTheSecondFormatStaysReadable(t *testing.T) {
	file, err := Import([]byte(secondFormat(t)))
	require.NoError(t, err)
	called := file.Called[0]
	exported := Workflow{Name: file.Name, Definition: file.Definition}.Export(Workflow{ID: called.ID, Name: called.Name, Definition: called.Definition})
	assert.JSONEq(t, secondFormat(t), string(exported))
}

func TestAMistakeIsNamedWithItsStep(t *testing.T) {
	for _, c := range []struct{ old, now, step, problem string }{
		{`${sum + number`, `${summ + number`, "5.2.2", `nothing is called "summ"`},
		{`number(least)}`, `number(least}`, "5.2", "it ends too early"},
		{`${row.No} was not`, `${rows.No} was not`, "5.2.else.1.error.1", `"rows"`},
		{`"row": ["${row.No}"]`, `"row": ["${No}"]`, "5.2.else.1", `"No"`},
		{`"value": "${0}"`, `"value": "${sum}"`, "4", `uses "sum" before step 4 has named it`},
		{`"value": "${sum}"`, `"value": "${row.No}"`, "6", `outside the loop of step 5`},
		{`"label": "Shop"`, `"label": "Shop", "skip": true`, "5.2.1", "step 2, which names it, is switched off"},
		{`"value": "${orders}"`, `"value": "orders"`, "5", "needs a list"},
		{`"${row.Amount != ''}"`, `"row.Amount != ''"`, "5.1", "needs a condition"},
		{`"${row.Amount != ''}"`, `"${row.Amount} != ${least}"`, "5.1", "needs a condition"},
		{`"key": "${row.No}"`, `"key": "row.No"`, "5", "the same for every item"},
		{`"name": "shop"`, `"name": "in"`, "2", `cannot name a value "in"`},
		{`"name": "row"`, `"name": "orders"`, "5", "already the name of a value"},
		{`"name": "sum", "value": "${sum +`, `"name": "row", "value": "${sum +`, "5.2.2", "the item of a loop around it"},
		{`"name": "sum", `, ``, "4", "needs a name"},
		{`"optional": true`, `"on_error": "skip"`, "1", "is in no loop"},
		{`"optional": true`, `"on_error": "retry"`, "1", `the on_error "retry"`},
		{`"optional": true`, `"key": "a"`, "1", "cannot have a key"},
		{`"on_error": "steps",`, ``, "5.2.else.1", "has recovery steps"},
		{`"name": "Amount"`, `"name": "No"`, "3", `the field "No" twice`},
		{`"format": 2`, `"format": 1`, "1", `needs "format": 2`},
	} {
		require.Contains(t, secondFormat(t), c.old)
		_, err := Import([]byte(strings.Replace(secondFormat(t), c.old, c.now, 1)))
		if mistake, is := errors.AsType[*Mistake](err); assert.True(t, is, "%s: %v", c.now, err) {
			assert.Equal(t, c.step, mistake.Step, c.now)
			assert.Contains(t, mistake.Problem, c.problem)
		}
	}
}

func TestWhatOneBranchNamesTheOtherDoesNotHave(t *testing.T) {
	choice := Step{Do: If, Value: "${true}", Steps: []Step{{Do: Set, Name: "x"}}}
	definition := Definition{Format: 2, StartURL: "https://a.test", Steps: []Step{choice, typing("${x}")}}
	require.NoError(t, definition.Check())

	definition.Steps[0].Else = []Step{typing("${x}")}
	assert.ErrorContains(t, definition.Check(), `step 1.else.1 uses "x" before step 1.1`)
}

func TestAnEditRaisesTheFormatOnlyWhereItMustAndChangesNoMeaning(t *testing.T) {
	const written = "${1st} ${in} ${date} ${1 + 1} $${ {"
	before := Definition{StartURL: "https://a.test", Params: []Parameter{{Name: "1st"}, {Name: "in"}, {Name: "date"}}, Steps: []Step{typing(written)}}
	edit := func(format int, added Step) Definition {
		edited := Definition{Format: format, StartURL: before.StartURL, Params: before.Params, Steps: []Step{typing(written), added}}
		edited = edited.InFormatAfter(before)
		require.NoError(t, edited.Check())
		assert.Equal(t, "a b c ${1 + 1} $${ {", edited.scopeWith(Values{"1st": "a", "in": "b", "date": "c"}).in(edited.Steps[0].Value))
		return edited
	}

	assert.Zero(t, edit(2, typing("${in}")).Format)
	assert.Zero(t, edit(0, typing("${today()}")).Format)
	assert.Equal(t, 2, edit(0, Step{Do: Set, Name: "x"}).Format)
	raised := edit(2, typing("${today()}"))
	assert.Equal(t, 2, raised.Format)

	restored := before
	restored.Format = 1
	assert.Equal(t, before, restored.InFormatAfter(raised))

	byOlderProgram := Definition{StartURL: raised.StartURL, Params: raised.Params, Steps: raised.Steps}
	assert.Equal(t, raised, byOlderProgram.InFormatAfter(raised))
}

func TestAnExportHasTheOldestFormatThatWillDo(t *testing.T) {
	for value, format := range map[string]string{"${name}": `"format": 1`, "${upper(name)}": `"format": 2`} {
		definition := Definition{Format: 2, Params: []Parameter{{Name: "name"}}, Steps: []Step{typing(value)}}
		assert.Contains(t, string(Workflow{Definition: definition}.Export()), format)
	}
}

func TestAParameterThatOnlyAnExpressionUsesIsNoOrphan(t *testing.T) {
	before := Definition{Format: 2, Params: []Parameter{{Name: "a"}, {Name: "b"}}, Steps: []Step{typing("${a} ${upper(b)}")}}
	edited := before
	edited.Steps = []Step{{Do: If, Value: "${true}", Else: []Step{{Do: Verify, Value: "${true}", Message: "${upper(a)}"}}}}
	assert.Equal(t, []Parameter{{Name: "a"}}, edited.WithoutOrphans(before).Params)
}

func TestAStepThatMovesToAnotherBranchIsADifference(t *testing.T) {
	changes := Difference([]Step{{Do: If, Steps: []Step{typing("a")}}}, []Step{{Do: If, Else: []Step{typing("a")}}})
	assert.Equal(t, []StepChange{{Step: typing("a"), Number: "1.1"}, {Added: true, Step: typing("a"), Number: "1.else.1"}}, changes)
}

func TestCallsHaveNoCycleAndABoundedDepth(t *testing.T) {
	calling := func(id, other string) Workflow {
		return Workflow{ID: id, Name: id, Definition: Definition{Steps: []Step{{Do: Call, Value: other}}}}
	}
	kept := []Workflow{calling("a", "b"), calling("b", "c"), calling("c", "d"), calling("d", "e"), {ID: "e"}}

	require.NoError(t, kept[0].CheckCalls("a", kept))
	require.ErrorContains(t, calling("z", "a").CheckCalls("z", kept), "is a call inside 4 others")
	assert.ErrorContains(t, calling("c", "a").CheckCalls("c", kept), `step 1 calls "a", whose step 1 calls "b", whose step 1 calls a workflow that is already under way`)
}
