package evidence

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestUnseen(t *testing.T) {
	shown := []string{"Which invoices over 500 are open?", "Today is Thursday 2027-03-04 (Europe/Lisbon).", `Invoices (https://books.acmecorp.test/)
INV-2041 | Ana Sousa | Lisboa | 1.250,00 € | due yesterday
INV-2042 | Björn Müller | Porto | 349,90 € | 10.05.2027
INV-2043 | Chen Wei | Braga | 87,45 € | 5:30 pm
Followers 1.2k, views 3,456,789. Call 21 345 678, or write to help@acme.test. Version 10.4.1`}

	for answer, want := range map[string]string{
		"Ana Sousa owes €1,250.":                                        "",
		"It is 1 250 euros, from Bjorn Muller in Lisbon.":               "",
		"There are 3 invoices over 500, and 12 rows in all.":            "",
		"About 350 € are due on May 10th, 2027, a Monday.":              "",
		"It was due on 2027-03-03, and the other at 17:30.":             "",
		"349.90 and 87.45 come to €437.35.":                             "",
		"It has 1,200 followers and 3.5 million views.":                 "",
		"Call 21 345 678 or write to Help@acme.test about INV-2042.":    "",
		"This is version 10.4.1 of Acmecorp, as a PDF.":                 "",
		"## Open Items\n1. **Grand Total:** €87.45\n2. Nothing else.":   "",
		"| Customer Name | Balance |\n|---|---|\n| Chen Wei | 87.45 |":  "",
		"Die Rechnung von Ana ist nicht bezahlt, und das ist die Höhe.": "",
		"Sorry. Nothing matched: Please try again.":                     "",

		"Ana Sousa owes €1,520.":              "1,520",
		"It costs 80 euros.":                  "80",
		"Invoice INV-2099b is for $87.54.":    "87.54",
		"The open one is INV-7731.":           "7731",
		"It is from Mia.":                     "Mia",
		"Ana Ferreira sent it, from Coimbra.": "Ana Ferreira; Coimbra",
		"Write to billing@acme.test.":         "billing@acme.test",
		"It closes at 19:00.":                 "19:00",
	} {
		assert.Equal(t, want, Unseen(answer, shown), answer)
	}
}
