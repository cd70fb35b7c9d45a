package amount

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"golang.org/x/text/number"
)

func TestAmounts(t *testing.T) {
	for want, texts := range map[float64][]string{
		1250:    {"$1,250.00", "$1,250", "1.250 €", "R$ 1.250", "1 250", "USD1250", "1.250,- kr.", "Fr. 1'250.–", "1,250円", "Rs.1250"},
		12.5:    {"12,50 €", " 12.5 ", "Total: US$ 12.50", "+12.5%", "١٢٫٥", "１２．５", "१२.५", "\u200f12,50\u00a0zł", "12·50"},
		1234.56: {"1 234,56", "1\u202f234,56\u00a0€", "1’234.56", "1.234,56", "١٬٢٣٤٫٥٦"},
		123456:  {"1,23,456", "₹1,23,456.00"},
		-12:     {"(12.00)", "($12.00)", "$(12.00)", "(12,00) €", "12.00-", "−12", "-$12", "$-12", "- 12 €", "CHF-12.00", "12- EUR"},
		0.125:   {"0,125", ".125", "$.125"},
		1234567: {"1.234.567", "1,234,567"},
		0:       {"0", "-0.00", "000"},
	} {
		for _, text := range texts {
			got, err := Read(text, "")
			assert.NoError(t, err, text)
			assert.Equal(t, want, got, text)
		}
	}
}

func TestWhatIsNotSureIsRefused(t *testing.T) {
	for _, text := range []string{"1,250", "1.250", "$3.459", "1,859 €", "€1,250"} {
		_, err := Read(text, "")
		assert.ErrorIs(t, err, errUnsure, text)
	}
	for _, text := range []string{
		"", "-", "free", "A-1", "R-12", "1.2k", "$5M", "5 M€", "2 million", "1,2 Mio. €", "3万", "12.00 CR", "10-20", "$5 to $7", "12 34",
		"1,2,3", "1.2.2026", "03/04/2026", "12:30", "1e5", "1,234.567,8", "1 234.567.890", "--5", "(5", "(-5)", "99+", "<5", "1½", "5²",
		"12345678901234567", "NaN", "50¢", "1.5 234", "Discount: up to 5",
	} {
		got, err := Read(text, "")
		assert.Error(t, err, "%q was read as %v", text, got)
	}
}

func TestTheUserCanSayTheDecimalMark(t *testing.T) {
	for mark, want := range map[string]float64{",": 1.25, ".": 1250} {
		got, err := Read("1,250", mark)
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
	_, err := Read("12,50", ".")
	assert.Error(t, err)
}

func TestWhatALocalePrintsIsReadRightOrNotAtAll(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, tag := range []string{"en", "de", "fr", "pt-BR", "de-CH", "en-IN", "sv", "ar-EG", "fa", "bn", "he", "pl", "my"} {
		printer := message.NewPrinter(language.MustParse(tag))
		for range 500 {
			decimals := random.IntN(4)
			var want float64
			_, _ = fmt.Sscan(fmt.Sprintf("%de-%d", random.Int64N(1<<random.IntN(40)+1)*(random.Int64N(2)*2-1), decimals), &want)
			text := printer.Sprint(number.Decimal(want, number.Scale(decimals)))
			got, err := Read(text, "")
			if err != nil && decimals%3 == 0 {
				require.ErrorIs(t, err, errUnsure, tag)
				continue
			}
			require.NoError(t, err, tag)
			require.Equal(t, want, got, "%s: %s", tag, text)
		}
	}
}
