package named

import (
	"encoding/json"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func none() []Ref { return nil }

func TestValuesComeBackFromStorageWithTheirTypes(t *testing.T) {
	day := time.Date(2027, 1, 31, 0, 0, 0, 0, time.UTC)
	row := map[string]any{"time": "2027-01-31T00:00:00Z", "due": day, "note": strings.Repeat("é<", 300)}
	for _, value := range []any{nil, true, "#1", "", 25.0, -0.1, day, time.Hour, []any{}, []any{row, 1.0}, map[string]any{}} {
		var pool, restored Pool
		ref, err := pool.Put(value, none)
		require.NoError(t, err)
		stored, err := json.Marshal(pool)
		require.NoError(t, err)
		require.NoError(t, json.Unmarshal(stored, &restored))
		assert.Equal(t, value, restored.Get(ref))
	}
}

func TestWhatIsNoValueIsRefused(t *testing.T) {
	for _, value := range []any{math.NaN(), math.Inf(1), []any{none}} {
		_, err := new(Pool).Put(value, none)
		assert.Error(t, err)
	}
}

func TestOnlyValuesInUseTakeRoom(t *testing.T) {
	var pool Pool
	first, err := pool.Put(strings.Repeat("a", MaxBytes/2), none)
	require.NoError(t, err)

	_, err = pool.Put(strings.Repeat("b", MaxBytes/2), func() []Ref { return []Ref{first} })
	require.ErrorIs(t, err, ErrTooLarge)

	_, err = pool.Put(strings.Repeat("b", MaxBytes/2), none)
	require.NoError(t, err)
	assert.Len(t, pool.Long, 1)
}
