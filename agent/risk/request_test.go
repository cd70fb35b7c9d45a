package risk

import (
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestRequests(t *testing.T) {
	for want, requests := range map[Concern][]string{
		Delete: {
			"DELETE /api/notes/7", "POST /notes/7 _method=DELETE", "POST /notes/7/delete/", "POST /api/deleteNote",
			"POST /admin/invoices/ action=delete_selected", "POST /?_task=mail&_action=purge", "GET /posts/7/delete",
			"POST /edit.php action2=trash", "POST /wiki do[delete]=Go", "POST /invoice/3 lines-0-DELETE=on",
			"POST /graphql query=mutation+M{deleteIssue(id:1){id}}", "POST /account/close-account",
		},
		Pay:    {"POST /pay", "POST /api/payments", "POST /checkout/complete", "POST /shop op=placeOrder", "PUT /orders/7/pay"},
		Remove: {"POST /team/members/7/remove"},
		"": {
			"POST /notes/7", "GET /pay", "GET /docs/delete", "GET /mail/trash?page=2", "DELETE /cart/items/3", "DELETE /session",
			"POST /checkout/address", "POST /checkout/payment", "POST /payments/search", "POST /admin/payments/add/",
			"POST /search q=delete", "POST /notes title=delete&can_delete=1", "POST /invoice/3 lines-0-DELETE=",
			"POST /blog/why-you-should-delete-old-mail/comments", "OPTIONS /notes/7/delete", "POST /trash/7/restore",
		},
	} {
		for _, request := range requests {
			parts := append(strings.Fields(request), "")
			fields, _ := url.ParseQuery(parts[2])
			assert.Equal(t, want, Request(parts[0], "https://a.test"+parts[1], fields), request)
		}
	}
}
