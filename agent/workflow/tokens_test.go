package workflow_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	. "errand/agent/agenttest"
	"errand/agent/browser"
	"errand/agent/workflow"
)

const spent, fresh = "9f86d081884c7d659a2feaa0c55ad015", "60303ae22b998861bce3b28f33eec1be"

func visit(address string) Call { return Call{Tool: "navigate", Args: map[string]any{"url": address}} }

func lastAddress(r *Rig) (address string) {
	r.Store.With(func(rows *Rows) { address = rows.Actions[len(rows.Actions)-1].Page.URL })
	return address
}

func linkInRow(address, row string) *Control {
	return meaning(Link("Open", address).InRow(row), func(m *browser.Meaning) { m.Identity = &browser.Identity{Href: address} })
}

func TestALinksTokenIsNotKeptAndThePresentOneIsUsed(t *testing.T) {
	for _, link := range []string{
		"/mail?_uid=ID&_token=TOKEN", "/post?post=ID&_wpnonce=TOKEN", "/item;jsessionid=TOKEN?item=ID", "/item?id=ID&guard=TOKEN",
		"/items/ID/open/TOKEN", "/file/ID?Expires=1790000000&Signature=TOKEN", "/file?_token=TOKENID", "/item?stock=ID&token=TOKEN",
	} {
		t.Run(link, func(t *testing.T) {
			Run(t, func(t *testing.T, r *Rig) {
				to := func(id, token string) string {
					return office + strings.NewReplacer("ID", id, "TOKEN", token).Replace(link)
				}
				serveGuests(r, func() []*Control { return []*Control{linkInRow(to("7", spent), "Ada")} })
				saved := teach(t, r, guests+"?csrf="+spent, Click("Open"))
				assert.NotContains(t, string(saved.Export()), spent)

				withoutModel(r)
				serveGuests(r, func() []*Control {
					return []*Control{linkInRow(to("6", fresh), "Bo"), linkInRow(to("7", fresh), "Ada")}
				})
				r.Done(r.Replay(saved.ID, nil))
				assert.Equal(t, to("7", fresh), lastAddress(r))

				serveGuests(r, func() []*Control { return []*Control{linkInRow(to("6", fresh), "Bo")} })
				r.Fails(r.Replay(saved.ID, nil), workflow.CodeNoTarget)
			})
		})
	}
}

func TestAnIDThatLooksLikeATokenStillFindsItsRecord(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		report := func(id string) *Control { return Link("Report", office+"/view?doc="+id) }
		serveGuests(r, func() []*Control { return []*Control{report(spent)} })
		id := teach(t, r, guests, Click("Report")).ID
		serveGuests(r, func() []*Control { return []*Control{report(fresh), report(spent)} })
		r.Done(r.Replay(id, nil))
		assert.Equal(t, office+"/view?doc="+spent, lastAddress(r))
	})
}

func TestAnOpenedAddressGetsThePagesToken(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		const export = office + "/export?id=7&sectok="
		serveGuests(r, func() []*Control { return []*Control{Link("Export", export+spent)} })
		saved := teach(t, r, guests, visit(export+spent), visit(guests), Click("Export"), visit(export+spent))
		assert.Equal(t, guests, saved.StartURL)
		assert.Equal(t, export+"{token}", saved.Steps[0].Value)
		assert.NotContains(t, string(saved.Export()), spent)

		serveGuests(r, func() []*Control { return []*Control{Link("Export", export+fresh)} })
		r.Done(r.Replay(imported(r, guests, step{Do: workflow.Open, Value: export + spent}), nil))
		assert.Equal(t, export+fresh, lastAddress(r))
	})
}
