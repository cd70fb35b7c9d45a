package phrase

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func FuzzRead(f *testing.F) {
	for _, seed := range []string{
		"Every weekday at 8:30 pm, check my orders", "todos os dias às 9h verifique o saldo", "Chaque lundi à 7h, télécharge la facture",
		"Tell me when shop.example/kettle drops below 20", "Download the report tomorrow at noon", "every 15 minutes İ check it",
	} {
		f.Add(seed)
	}
	now := time.Date(2027, time.March, 27, 12, 0, 0, 0, time.UTC)
	f.Fuzz(func(t *testing.T, written string) {
		proposal, asked := Read(written, now)
		if !asked {
			return
		}
		times, err := proposal.Parse(now)
		require.NoError(t, err)
		assert.NotNil(t, times.Next(now), "it proposes a time that never comes: %+v", proposal)
	})
}
