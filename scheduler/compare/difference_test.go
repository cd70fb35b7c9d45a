package compare

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestADifferenceIsRightForAnyNumberOfChanges(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, count := range []int{0, 1, 70, 900, 2000} {
		before := make([]string, 2000)
		for i := range before {
			before[i] = fmt.Sprint("Item ", i, ": open")
		}
		after := slices.Clone(before)
		var want []string
		for _, i := range random.Perm(len(before))[:count] {
			after[i] = fmt.Sprint("Item ", i, ": closed")
			want = append(want, "-"+before[i], "+"+after[i])
		}
		got := Reading{Lines: Bare(after)}.Since(Reading{Lines: Bare(before)}, nil).Changes()
		assert.True(t, slices.Equal(slices.Sorted(slices.Values(want)), slices.Sorted(slices.Values(got))), count)
	}
}

func TestEditsAmongRepeatedLinesAreFewAndGiveTheNewText(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, size := range []int{1, 2, 30, 3000} {
		before := make([]string, size)
		for i := range before {
			before[i] = fmt.Sprint(random.IntN(5))
		}
		after := slices.Clone(before)
		changes := 1 + size/10
		for range changes {
			after[random.IntN(size)] = fmt.Sprint(random.IntN(5))
		}
		patched := slices.Clone(before)
		for _, edit := range slices.Backward(hunks(before, after)) {
			patched = slices.Replace(patched, edit.start, edit.end, after[edit.newStart:edit.newEnd]...)
		}
		require.Equal(t, after, patched)
		assert.LessOrEqual(t, len(Between(before, after).Changes()), 2*changes)
	}
}

func TestACutCountsTheChangesThatItDrops(t *testing.T) {
	kept, more := Between([]string{"a", "b", "c", "d"}, []string{"a", "B", "c", "D"}).Cut(9)
	assert.Equal(t, Difference{" a", "-b", "+B"}, kept)
	assert.Equal(t, 2, more)
}

func TestADifferenceShowsTheEndOfALongLine(t *testing.T) {
	start := strings.Repeat("word ", 500)
	difference := Between([]string{"Title", start + "old"}, []string{"Title", start + "new"})
	assert.Regexp(t, `^ Title\n-….*old\n\+….*new$`, difference.String())
}
