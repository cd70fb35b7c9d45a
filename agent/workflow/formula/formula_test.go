package formula

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func scope(t testing.TB) Scope {
	zone, err := time.LoadLocation("America/Sao_Paulo")
	require.NoError(t, err)
	rows := []map[string]string{
		{"No": "A-1", "Amount": "$50.10", "Due date": "March 3, 2027"},
		{"No": "A-2", "Amount": "$1,250.20", "Due date": "2027-04-01"},
	}
	return Scope{Now: time.Date(2027, 3, 31, 23, 30, 0, 0, zone), Values: map[string]any{
		"rows": rows, "row": rows[1], "who": "Zoë ${1 + 1}", "total": "12,50 €", "limit": "900", "empty": "", "yes": "true",
		"date": "3 days ago", "count": "4", "in": "inbox", "1st": "first", "none": []any{},
	}}
}

func TestTexts(t *testing.T) {
	for text, want := range map[string]string{
		"${who}: ${number(total) * 2} in ${now().Year()}":                                "Zoë ${1 + 1}: 25 in 2027",
		`$${limit} ${"${"}x} ${ {"a": "}"}.a } ${'\'}'}`:                                 "$900 ${x} } '}",
		"${0.1 + 0.2} ${100.10 - 100} ${1 / 3} ${10 ** 21} ${7 % 4} ${0 * -1.5}":         "0.3 0.1 0.333333333333333 1000000000000000000000 3 0",
		`${round(1.005, 2)} ${round(2.5)} ${fixed(total, 2, ",")} ${fixed(-0.001, 2)}`:   "1.01 3 12,50 0.00",
		`${row["Due date"]} ${row.due_date} ${rows[-1].No} ${row?.Nope ?? "none"}`:       "2027-04-01 2027-04-01 A-2 none",
		`${in} ${1st} ${upper($env["in"])} ${count * 2} ${count(rows, .No != "")}`:       "inbox first INBOX 8 2",
		`${startOfDay(date(date))} ${today()} ${now()}`:                                  "2027-03-28 2027-03-31 2027-03-31 23:30",
		`${addMonths(today(), -1)} ${now().AddDate(0, -1, 0).Day()}`:                     "2027-02-28 28",
		`${format(addMonths(today(), -1), "MMMM 'de' yyyy", "pt-BR")}`:                   "fevereiro de 2027",
		`${endOfMonth(addMonths(today(), 1))} ${startOfWeek(today())}`:                   "2027-04-30 2027-03-29",
		`${daysBetween(rows[0]["Due date"], today())}`:                                   "28",
		`${sum(rows, .Amount)} ${max(map(rows, .Amount))} ${map(rows, .No)}`:             "1300.3 $1,250.20 A-1, A-2",
		`${match("Issue #42: x", "#(\\d+)")} ${who[:3]} ${let limit = limit * 2; limit}`: "42 Zoë 1800",
		`${yes ? "a" : "b"} ${string(0.1 * 3)} ${take(rows, count - 3)[0].No}`:           "a 0.3 A-1",
	} {
		got, err := Text(text, scope(t), nil)
		require.NoError(t, err, text)
		assert.Equal(t, want, got, text)
	}
}

func TestConditions(t *testing.T) {
	for _, text := range []string{
		"number(row.Amount) > 100", "row.Amount > limit", "limit == 900", "0.1 + 0.2 == 0.3", "yes", "yes == true",
		`row["Due date"] > today()`, `rows[0]["Due date"] < row["Due date"]`, `holds(who, "ZOE")`, `not holds(who, "ada")`,
		"now().Month() == 3", `now().Weekday() == "Wednesday"`, `row.No in ["A-2"]`, `"No" in row`, "count in 1..5",
		`row.No not in ["A-1"]`, `row.No matches "^A"`, `now() - today() > duration("23h")`, "1 < count <= 4",
		`any(rows, .No == "A-1") && empty == ""`, "first(none) == nil",
		`same(row.No, " a-2 ")`, "blank(empty) and blank(none) and not blank(0)", `slug("Olá, Mundo! #2") == "ola-mundo-2"`,
	} {
		truth, err := Truth("${"+text+"}", scope(t))
		require.NoError(t, err, text)
		assert.True(t, truth, text)
	}
}

func TestWhatHasNoSureValueFails(t *testing.T) {
	for text, want := range map[string]string{
		"row.Amout":                  `no column "Amout"; the columns are "Amount", "Due date", "No"`,
		`filter(rows, .Sum == "")`:   `no column "Sum"`,
		"rows.No":                    "a list has no column",
		"rows[2]":                    "a list of 2 has no item 2",
		"first(none)":                "it has no value",
		"first(none).No":             "nothing has no column",
		"later":                      `"later" has no value yet`,
		"limit + 1":                  "use number(…) to add",
		"row.No > 1":                 `"A-2" is not an amount`,
		`row.No > "A-10"`:            "cannot be compared",
		"rows == who":                "cannot be compared",
		"empty > 1":                  "is not an amount",
		"1 / 0":                      "divides by zero",
		"holds(who, empty)":          "is empty",
		"who && true":                "neither true nor false",
		"rows && true":               "neither true nor false",
		`number("1,250")`:            "could mean two amounts",
		`date("03/04/2026")`:         "could mean two dates",
		`format(today(), "yyyy-mm")`: "MM is the month",
		"addYears(today(), 99999)":   "between the years",
	} {
		_, err := Value("${"+text+"}", scope(t))
		assert.ErrorContains(t, err, want, text)
	}
}

func TestMistakesAreNamedBeforeARun(t *testing.T) {
	for text, want := range map[string]string{
		"${totl}":                                `nothing is called "totl" here; the names are "in", "row"`,
		"${row":                                  "is not closed",
		"${}":                                    "it is empty",
		"${row.No >}":                            "ends too early",
		"${row.No = 1}":                          "write ==",
		"${row.Due date}":                        `row["Due date"]`,
		"${numbr(row)}":                          `no function "numbr"`,
		"${addMonths(today())}":                  "addMonths(date, months)",
		"${len()}":                               "takes one value",
		"${row.toLowerCase()}":                   "only dates have functions",
		"${$env}":                                "nothing is called",
		"${" + strings.Repeat("1+", 2000) + "1}": "longer than",
	} {
		assert.ErrorContains(t, Check(text, []string{"row", "in"}), want, text)
	}
	assert.NoError(t, Check("${in} ${let x = row.No; x} ${today()}", []string{"row", "in"}))
	assert.Equal(t, []string{"date", "1st", "in"}, Names(`${date(date)} ${1st} ${let x = 1; x + $env["in"]} ${date}`))
}

func TestWorkAndSizeAreBounded(t *testing.T) {
	for _, text := range []string{
		"1..2000000000", `repeat("x", 999999999)`, "reduce(1..99, #acc + #acc, who)", "reduce(1..99, [#acc, #acc], 1)",
		"let a = 1..9999; all(a, all(a, all(a, true)))", `join(1..9999, repeat("x", 99999))`,
		`replace(repeat("x", 99999), "x", repeat("y", 99999))`, `repeat("a", 99999) matches "(a?){900}b"`,
	} {
		_, err := Value("${"+text+"}", scope(t))
		assert.Regexp(t, "too large|too much work", err, text)
	}
}

func TestALargeTableIsWithinTheBounds(t *testing.T) {
	var rows []any
	for i := range 10000 {
		rows = append(rows, map[string]any{"No": fmt.Sprint("A-", i), "Amount": "$1.10", "Customer": "Ada Lovelace", "State": "open"})
	}
	total, err := Value(`${sum(filter(rows, .State == "open" && .Amount > 1), .Amount)}`, Scope{Values: map[string]any{"rows": rows}})
	require.NoError(t, err)
	assert.Equal(t, 11000, total)
}

func TestAnyTextSurvivesAsALiteralAValueAndAColumn(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"$", "{", "}", "${", `"`, "'", "`", `\`, " ", "1 + 1", "é", "\n", "in", "a", "\u00a0"}
	for range 2000 {
		text := ""
		for range random.IntN(8) + 1 {
			text += pieces[random.IntN(len(pieces))]
		}
		s := Scope{Values: map[string]any{"v": text, "row": map[string]any{text: text}}}
		for _, written := range []string{Literal(text), "${v}", "${" + Path("row", text) + "}"} {
			got, err := Text(written, s, nil)
			require.NoError(t, err, written)
			require.Equal(t, text, got, written)
		}
	}
}

func TestStoredValuesComeBackAsTheyWere(t *testing.T) {
	s := scope(t)
	encoded, err := json.Marshal(Stored{"row": map[string]any{"due": s.Now, "n": 2, "text": "2027-03-31T00:00:00Z"}})
	require.NoError(t, err)
	var back Stored
	require.NoError(t, json.Unmarshal(encoded, &back))
	got, err := Text("${addDays(row.due, row.n)} ${row.text}", Scope{Values: back}, nil)
	require.NoError(t, err)
	assert.Equal(t, "2027-04-02 23:30 2027-03-31T00:00:00Z", got)
}

func FuzzText(f *testing.F) {
	f.Add("${sum(rows, number(.Amount)) > 1 ? date(date) : who[1:]}")
	f.Fuzz(func(t *testing.T, text string) {
		_, _ = Text(text, scope(t), nil)
	})
}
