package e2e

import (
	"encoding/csv"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/agent/act"
	"errand/agent/browser"
)

func TestAnUploadComesBackAsADownloadOnly(t *testing.T) {
	t.Parallel()
	admin := newRig(t).admin()
	page := []byte("<script>alert(1)</script>\x00\xff")
	file := fetch[act.FileInfo](t, admin, http.MethodPost, "/files?name="+url.QueryEscape(`C:\notes\..\"été".html`), page)
	assert.Equal(t, `"été".html`, file.Name)
	reply := admin.expect(t, http.StatusOK, http.MethodGet, "/files/"+file.ID, nil)
	assert.Equal(t, string(page), reply.body)
	assert.Equal(t, "attachment; filename*=utf-8''%22%C3%A9t%C3%A9%22.html", reply.header.Get("Content-Disposition"))
	assert.Equal(t, "nosniff", reply.header.Get("X-Content-Type-Options"))

	admin.expect(t, http.StatusUnprocessableEntity, http.MethodPost, "/files?name=..", page)
	admin.expect(t, http.StatusNoContent, http.MethodDelete, "/files/"+file.ID, nil)
	admin.expect(t, http.StatusNotFound, http.MethodGet, "/files/"+file.ID, nil)
}

func TestATablesTextIsNeverAFormula(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	paired := r.admin().pairByHand(t, "")
	r.browserID = paired.BrowserID
	r.guest().connect(t, paired.Token).obey(browser.Result{Table: &browser.Table{
		Name: "Prices / May", Columns: []string{"=Item", "Cost", "Cost"},
		Rows: [][]string{{"=1+1", "-3.50", "+5%"}, {" @SUM(A1)", "-1+2", "\t=1"}, {"＝1", "say \"hi\",\nZoë", "a;=1+1"}},
	}})
	path := "/files/" + r.tool(t, "extract_data", nil).Files[0].ID

	reply := r.admin().expect(t, http.StatusOK, http.MethodGet, path, nil)
	rows, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(reply.body, "\uFEFF"))).ReadAll()
	require.NoError(t, err)
	assert.Equal(t, [][]string{
		{"'=Item", "Cost", "Cost"}, {"'=1+1", "-3.50", "+5%"}, {"' @SUM(A1)", "'-1+2", "'\t=1"}, {"'＝1", "say \"hi\",\nZoë", "a;'=1+1"},
	}, rows)
	assert.Contains(t, reply.header.Get("Content-Disposition"), "Prices-May.csv")

	objects := fetch[[]map[string]string](t, r.admin(), http.MethodGet, path+"?format=json", nil)
	assert.Equal(t, map[string]string{"=Item": "=1+1", "Cost": "-3.50", "Cost 3": "+5%"}, objects[0])
}
