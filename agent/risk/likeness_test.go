package risk

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestCompareNames(t *testing.T) {
	for wanted, pairs := range map[Likeness][][2]string{
		Alike: {{"Save", "Save changes"}, {"Add to basket", "Add to cart"}, {"Search", "Find"}, {"Salvar", "Guardar"}},
		Contrary: {
			{"Save", "Delete"}, {"Save", "Save draft"}, {"Follow", "Unfollow"}, {"Approve", "Reject"}, {"Pay 10", "Pay 20"},
			{"Turn on", "Turn off"}, {"Mark as read", "Mark as unread"}, {"Reply", "Reply all"}, {"Valider", "Annuler"},
		},
		Unrelated: {{"Flag", "Star"}, {"Add to list", "List"}, {"Move to Work", "Move to Family"}},
	} {
		for _, pair := range pairs {
			assert.Equal(t, wanted, Compare(pair[0], pair[1]), pair)
			assert.Equal(t, wanted, Compare(pair[1], pair[0]), pair)
		}
	}
}
