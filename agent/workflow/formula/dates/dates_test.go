package dates

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func zone(t *testing.T, name string) *time.Location {
	zone, err := time.LoadLocation(name)
	require.NoError(t, err)
	return zone
}

// aWednesday is in summer time, three days after the change.
func aWednesday(t *testing.T) time.Time {
	return time.Date(2027, 3, 31, 10, 0, 0, 0, zone(t, "Europe/Paris"))
}

func TestDates(t *testing.T) {
	for want, texts := range map[string][]string{
		"2027-03-04": {
			"2027-03-04", "2027/3/4", "March 4, 2027", "Thursday, 4th of March 2027", "4-Mar-27", "Mar. 4", "04.03.2027", "4. März 2027",
			"quinta-feira, 4 de março de 2027", "jeu. 4 mars 2027", "4 de marzo del 2027", "2027年3月4日", "2027年3月4日 星期四", "20270304",
		},
		"2027-03-25": {"25/03/2027", "03/25/2027", "3/25/27", "25.03.27"},
		"2027-03-01": {"March 2027", "2027-03", "03/2027", "1er mars 2027", "1º de março de 2027"},
		"2026-12-28": {"Dec 28", "28 déc."},
		"2027-08-03": {"mar. 3 août 2027", "3 ago 2027", "3 de ago. de 2027"},
		"2027-03-04 15:05": {
			"2027-03-04T14:05:00Z", "2027-03-04T09:05:00.123-05:00", "2027-03-04 15:05", "March 4, 2027, 3:05 p.m.", "Mar 4, 2027 at 3:05\u202fPM",
			"Thu, 04 Mar 2027 14:05:00 +0000", "Thu Mar 4 14:05:00 UTC 2027", "4 mars 2027 à 15h05", "4 de março de 2027 às 15:05",
			"Mar 4, 2027, 11:05 AM GMT-3", "2027-03-04 14:05:00 +0000 UTC", "15:05 04.03.2027", "4. März 2027 um 15:05 Uhr",
		},
		"2027-03-04 12:00": {"March 4, 2027, noon", "March 4, 2027, 12 p.m."},
		"2027-03-30":       {"yesterday", "Ontem", "hier", "昨天", "Yesterday 12:00 AM"},
		"2027-03-29":       {"avant-hier", "前天"},
		"2027-03-31 09:15": {"09:15", "Today 09:15", "aujourd’hui à 9h15", "45 minutes ago", "há 45 min"},
		"2027-03-29 14:30": {"Mon 14:30", "lundi 14:30"},
		"2027-03-28 10:00": {"3 days ago", "3d ago", "há 3 dias", "3 dias atrás", "il y a 3 jours", "vor 3 Tagen", "hace 3 días", "3 giorni fa", "3天前"},
		"2027-02-28 10:00": {"last month", "a month ago", "mês passado", "le mois dernier", "il y a un mois"},
		"2026-03-31 10:00": {"an year ago", "il y a un an", "l’an dernier"},
		"2027-03-30 08:00": {"1 day, 2 hours ago"},
		"2027-04-14 10:00": {"in 2 weeks", "dans 2 semaines", "daqui a 2 semanas"},
		"2027-03-31 10:00": {"just now"},
	} {
		for _, text := range texts {
			got, err := Read(text, aWednesday(t), "")
			assert.NoError(t, err, text)
			assert.Equal(t, want, Print(got), text)
		}
	}
}

func TestWhatIsNotSureIsRefused(t *testing.T) {
	for _, text := range []string{"03/04/2026", "3-4-2026", "03/04/26", "25-12-26", "3/4"} {
		_, err := Read(text, aWednesday(t), "")
		assert.ErrorIs(t, err, errUnsure, text)
	}
	for _, text := range []string{
		"", "soon", "12", "2027", "March", "Monday", "2027-02-30", "31/31/2027", "3 days", "a few days ago", "5m ago", "days ago", "12.50", "1 2 3",
		"March 4 to March 6", "March 4-6", "before March 4", "2027-03-04 25:00", "2027-03-04 10:00 CST", "4 jui 2027", "1.5 hours ago", "1.2.3",
		"in 3 days ago", "last Friday", "-3 days ago",
	} {
		got, err := Read(text, aWednesday(t), "")
		assert.Error(t, err, "%q was read as %v", text, got)
	}
}

func TestTheOrderIsToldOrSeenInAColumn(t *testing.T) {
	for order, want := range map[string]string{"DMY": "2026-04-03", "MM/dd/yyyy": "2026-03-04", "02/01/2006": "2026-04-03"} {
		got, err := Read("03/04/2026", aWednesday(t), order)
		require.NoError(t, err)
		assert.Equal(t, want, Print(got))
	}
	column, err := ReadAll([]string{"03/04/2026", "25/04/2026", "today"}, aWednesday(t))
	require.NoError(t, err)
	assert.Equal(t, "2026-04-03", Print(column[0]))
	_, err = ReadAll([]string{"03/04/2026", "05/04/2026"}, aWednesday(t))
	assert.ErrorIs(t, err, errUnsure)
}

func TestWhatIsWrittenIsReadBackInEveryLanguage(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	now := aWednesday(t)
	for _, language := range []string{"en", "pt", "fr", "de", "es", "it", "nl"} {
		for range 300 {
			want := time.Date(2000, 1, 1+random.IntN(14000), 4+random.IntN(20), random.IntN(60), 0, 0, now.Location())
			for _, pattern := range []string{"EEEE, d MMMM yyyy HH:mm", "EEE d MMM yy, h:mm a", "MMM d, yyyy H:mm", "yyyy-MM-ddTHH:mm:ss"} {
				text, err := Format(want, pattern, language)
				require.NoError(t, err)
				got, err := Read(text, now, "")
				require.NoError(t, err)
				require.Equal(t, want, got, text)
			}
		}
	}
}

// Santiago and Havana have days with no midnight.
func TestMonthsAndDaysMoveOnTheCalendar(t *testing.T) {
	for _, name := range []string{"America/Santiago", "America/Havana", "Europe/Lisbon", "Pacific/Auckland"} {
		day := StartOfDay(time.Date(2026, 1, 1, 12, 0, 0, 0, zone(t, name)))
		for i := range 1100 {
			want := time.Date(2026, 1, 1+i, 0, 0, 0, 0, time.UTC)
			require.Equal(t, want.Format(time.DateOnly), Print(day), name)
			lastMonth := want.AddDate(0, 0, -want.Day())
			require.Equal(t, lastMonth.Format(time.DateOnly), Print(EndOfMonth(AddMonths(day, -1))), name)
			require.Equal(t, min(want.Day(), lastMonth.Day()), AddMonths(day, -1).Day(), name)
			day = AddDays(day, 1)
		}
	}
}

func TestAWeekIsWrittenWithItsOwnYear(t *testing.T) {
	text, err := Format(time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC), "yyyy-'W'ww 'Q'Q", "")
	require.NoError(t, err)
	assert.Equal(t, "2026-W53 Q1", text)
}
