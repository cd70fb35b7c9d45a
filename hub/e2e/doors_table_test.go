package e2e

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"errand/agent/ask"
	"errand/agent/tasks"
	"errand/hub/api"
	"errand/hub/auth"
)

// door says who may use a route. A name in braces, in the path or the body, stands for one of adasThings; the {id} of
// a path is named by the segment before it.
type door struct {
	least rank
	body  any    // a request that Ada could make
	query string // likewise
	// status is what the rightful caller gets, where that is no success.
	status int
}

// doors has a row for every route.
var doors = map[string]door{
	"GET /healthz":          {least: anyone},
	"GET /setup":            {least: anyone},
	"POST /setup":           {least: anyone, body: object{"secret": "wrong", "password": goodPassword}, status: http.StatusUnauthorized},
	"POST /setup/owner":     {least: anyone, body: object{"secret": "wrong"}, status: http.StatusUnauthorized},
	"POST /login":           {least: anyone, body: object{"name": "Ada", "password": goodPassword}},
	"POST /login/link":      {least: anyone, body: object{"secret": "wrong"}, status: http.StatusUnauthorized},
	"POST /pairings/redeem": {least: anyone, body: object{"secret": "wrong"}, status: http.StatusUnauthorized},

	"GET /me":             {least: aBrowser},
	"POST /me/password":   {least: aPerson, body: object{"current": "wrong", "password": goodPassword}, status: http.StatusUnprocessableEntity},
	"POST /logout":        {least: aPerson},
	"GET /tokens":         {least: aPerson},
	"POST /tokens":        {least: aPerson, body: object{"name": "script"}},
	"DELETE /tokens/{id}": {least: aPerson},

	"GET /people":            {least: anAdmin},
	"POST /people":           {least: anAdmin, body: object{"name": "Cy"}},
	"PATCH /people/{id}":     {least: anAdmin, body: object{"admin": true}},
	"POST /people/{id}/link": {least: anAdmin},
	"DELETE /people/{id}":    {least: anAdmin},

	"GET /extension":                   {least: aBrowser},
	"GET /browsers":                    {least: aBrowser},
	"PATCH /browsers/{id}":             {least: aPerson, body: object{"name": private}},
	"DELETE /browsers/{id}":            {least: aBrowser},
	"POST /browsers/{id}/tools/{tool}": {least: aPerson, body: object{}},
	"POST /pairings":                   {least: aPerson},
	"POST /pairings/extension":         {least: aPerson},

	"GET /backends":           {least: aBrowser},
	"POST /backends":          {least: anAdmin, body: object{"name": "other", "url": "{model}", "model": "scripted"}},
	"PATCH /backends/{id}":    {least: anAdmin, body: object{"name": "renamed"}},
	"DELETE /backends/{id}":   {least: anAdmin},
	"GET /backends/presets":   {least: anAdmin},
	"POST /backends/models":   {least: anAdmin, body: object{"id": "{backends}"}},
	"POST /backends/test":     {least: anAdmin, body: object{"id": "{backends}"}},
	"POST /backends/discover": {least: anAdmin},

	"GET /local-model":    {least: anAdmin},
	"POST /local-model":   {least: anAdmin, body: object{"model": "none"}, status: http.StatusUnprocessableEntity},
	"DELETE /local-model": {least: anAdmin},

	"GET /settings":             {least: aBrowser},
	"PATCH /settings":           {least: aPerson, body: object{"step_limit": 20}},
	"DELETE /settings/backends": {least: aPerson},

	"GET /policy":          {least: aBrowser},
	"PATCH /policy":        {least: aBrowser, body: object{"block": []string{"other.test"}}},
	"GET /grants":          {least: aBrowser},
	"DELETE /grants/{id}":  {least: aBrowser},
	"GET /secrets":         {least: aBrowser},
	"POST /secrets":        {least: aBrowser, body: object{"name": "door", "site": "site.test", "value": "open sesame"}},
	"DELETE /secrets/{id}": {least: aBrowser},

	"GET /tasks":                {least: aBrowser},
	"POST /tasks":               {least: aBrowser, body: object{"goal": private, "browser_id": "{browsers}"}},
	"GET /tasks/{id}":           {least: aBrowser},
	"GET /tasks/{id}/messages":  {least: aBrowser},
	"POST /tasks/{id}/stop":     {least: aBrowser},
	"POST /tasks/{id}/continue": {least: aBrowser},
	"GET /activity":             {least: aBrowser},
	"GET /approvals":            {least: aBrowser},
	"POST /approvals/{id}":      {least: aBrowser, body: object{"approve": true, "answer": private}},
	"GET /events":               {least: aBrowser},

	"GET /conversations":             {least: aBrowser, query: "?q=" + private},
	"GET /conversations/{id}":        {least: aBrowser},
	"PATCH /conversations/{id}":      {least: aBrowser, body: object{"title": private}},
	"DELETE /conversations/{id}":     {least: aBrowser},
	"GET /conversations/{id}/export": {least: aBrowser},
	"POST /tasks/{id}/remarks":       {least: aBrowser, body: object{"text": private}, status: http.StatusConflict},
	"POST /tasks/{id}/retry":         {least: aBrowser},
	"GET /files/{id}/preview":        {least: aBrowser, status: http.StatusUnprocessableEntity},

	"GET /activity/filters": {least: aBrowser},
	"GET /activity/export":  {least: aBrowser},
	"GET /tasks/{id}/trace": {least: aBrowser},
	"GET /usage":            {least: aBrowser},

	"GET /schedules":          {least: aBrowser},
	"POST /schedules":         {least: aBrowser, body: object{"name": private, "browser_id": "{browsers}", "goal": private, "every": "1d"}},
	"POST /schedules/preview": {least: aBrowser, body: object{"cron": "@daily"}},
	"POST /schedules/watch-preview": {
		least: aBrowser,
		body:  object{"browser_id": "{browsers}", "start_url": "http://127.0.0.1/", "watch": object{}},
	},
	"POST /workflows/propose":     {least: aBrowser, body: object{"goal": "Put tea on my list"}},
	"POST /schedules/propose":     {least: aBrowser, body: object{"text": "every day at 8"}},
	"GET /schedules/{id}":         {least: aBrowser},
	"PUT /schedules/{id}":         {least: aBrowser, body: object{"name": private, "browser_id": "{browsers}", "goal": private, "every": "2d"}},
	"DELETE /schedules/{id}":      {least: aBrowser},
	"POST /schedules/{id}/pause":  {least: aBrowser},
	"POST /schedules/{id}/resume": {least: aBrowser},
	"POST /schedules/{id}/seen":   {least: aBrowser},
	"GET /schedules/{id}/runs":    {least: aBrowser},
	"POST /schedules/{id}/runs":   {least: aBrowser},
	"GET /webhooks":               {least: aBrowser},
	"POST /webhooks":              {least: aPerson, body: object{"url": "{model}"}},
	"PATCH /webhooks/{id}":        {least: aPerson, body: object{"language": "fr"}},
	"POST /webhooks/{id}/test":    {least: aPerson},
	"DELETE /webhooks/{id}":       {least: aPerson},
	"GET /memories":               {least: aBrowser, query: "?q=" + private},
	"POST /memories":              {least: aBrowser, body: object{"type": "conversation", "text": "a note"}},
	"GET /memories/{id}":          {least: aBrowser},
	"PATCH /memories/{id}":        {least: aBrowser, body: object{"pinned": true}},
	"DELETE /memories/{id}":       {least: aBrowser},
	"POST /memories/{id}/undo":    {least: aBrowser},
	"GET /memory/status":          {least: aBrowser},
	"GET /memory/settings":        {least: aBrowser},
	"PATCH /memory/settings":      {least: aBrowser, body: object{"capture_sites": []string{"example.com"}}},
	"GET /memory/sites":           {least: aBrowser},
	"DELETE /memory/sites/{host}": {least: aBrowser},
	"POST /memory/captures":       {least: aBrowser, body: object{"url": "https://off.example/", "title": "", "text": private, "fingerprint": ""}, status: http.StatusConflict},
	"GET /memory/export":          {least: aBrowser},
	"POST /memory/import":         {least: aBrowser, body: []byte(`{"format": "errand-memories", "version": 1, "memories": []}`)},

	"GET /workflows":                         {least: aBrowser},
	"GET /workflows/{id}":                    {least: aBrowser},
	"PATCH /workflows/{id}":                  {least: aBrowser, body: object{"name": private}},
	"DELETE /workflows/{id}":                 {least: aBrowser},
	"GET /workflows/{id}/versions":           {least: aBrowser},
	"GET /workflows/{id}/export":             {least: aBrowser},
	"GET /workflows/{id}/secrets":            {least: aBrowser},
	"GET /workflows/{id}/consent":            {least: aBrowser},
	"GET /workflows/{id}/dates":              {least: aBrowser},
	"POST /workflows/{id}/proposals":         {least: aBrowser, body: object{}, status: http.StatusUnprocessableEntity},
	"GET /workflows/{id}/finished":           {least: aBrowser},
	"DELETE /workflows/{id}/finished":        {least: aBrowser},
	"DELETE /workflows/{id}/finished/{item}": {least: aBrowser, status: http.StatusNotFound},
	"POST /workflows/{id}/finished/settle":   {least: aBrowser, body: object{"unconfirmed": "taken"}},
	"GET /tasks/{id}/report":                 {least: aBrowser, status: http.StatusConflict},
	"GET /workflows/{id}/runs":               {least: aBrowser},
	"POST /workflows/{id}/runs":              {least: aBrowser, body: object{"browser_id": "{browsers}"}},
	"POST /workflows/items":                  {least: aBrowser, body: object{"browser_id": "{browsers}", "target": object{"role": "link", "name": "Open"}}},
	"POST /workflows/import":                 {least: aBrowser, body: workflowFile("shared")},
	"POST /workflows/recordings":             {least: aBrowser, body: object{"name": "shared", "start_url": "http://site.test/", "deeds": []object{{"do": "read", "before": "http://site.test/"}}}},
	"POST /workflows/steps":                  {least: aBrowser, body: object{"start_url": "http://site.test/", "deeds": []object{{"do": "read", "before": "http://site.test/"}}}},
	"POST /workflows/{id}/sheet":             {least: aBrowser, body: []byte("item\ntea")},
	"GET /workflows/{id}/batches":            {least: aBrowser},
	"POST /workflows/{id}/batches":           {least: aBrowser, body: object{"browser_id": "{browsers}", "rows": []object{{}}}},
	"GET /batches/{id}":                      {least: aBrowser},
	"DELETE /batches/{id}":                   {least: aBrowser},
	"GET /batches/{id}/rows":                 {least: aBrowser},
	"GET /batches/{id}/export":               {least: aBrowser},
	"POST /batches/{id}/pause":               {least: aBrowser},
	"POST /batches/{id}/resume":              {least: aBrowser},
	"PUT /batches/{id}/rows/{number}":        {least: aBrowser, body: object{"params": object{}}},
	"POST /batches/{id}/rerun":               {least: aBrowser},
	"GET /auto-runs":                         {least: aBrowser},
	"POST /auto-runs":                        {least: aBrowser, body: object{"browser_id": "{browsers}", "url": "http://site.test/"}},

	"GET /standing-files":         {least: aBrowser},
	"GET /standing-files/{id}":    {least: aBrowser},
	"DELETE /standing-files/{id}": {least: aBrowser},

	"GET /files":         {least: aBrowser},
	"POST /files":        {least: aBrowser, body: []byte(private), query: "?name=note.txt"},
	"GET /files/{id}":    {least: aBrowser},
	"DELETE /files/{id}": {least: aBrowser},
}

func workflowFile(name string) []byte {
	return []byte(`{"kind": "errand-workflow", "format": 1, "name": "` + name + `", "start_url": "http://site.test/", "steps": [{"do": "screenshot"}]}`)
}

// adasThings each make a new thing of Ada's, with the word private in it, and return its id.
var adasThings = map[string]func(*testing.T, *household) string{
	"browsers": func(_ *testing.T, h *household) string { return h.adasBrowser.BrowserID },
	"tokens":   func(t *testing.T, h *household) string { return h.ada.create(t, "/tokens", object{"name": private}) },
	"files": func(t *testing.T, h *household) string {
		return h.ada.create(t, "/files?name="+private, []byte(private))
	},
	"memories": func(t *testing.T, h *household) string {
		return h.ada.create(t, "/memories", object{"type": "conversation", "text": private, "url": "https://" + private + ".example/"})
	},
	"tasks": func(t *testing.T, h *household) string { return h.stoppedTask(t).ID },
	"schedules": func(t *testing.T, h *household) string {
		return h.ada.create(t, "/schedules", object{"name": private, "browser_id": h.adasBrowser.BrowserID, "goal": private, "every": "1d"})
	},
	"standing-files": func(t *testing.T, h *household) string {
		steps := []object{{"do": "append", "value": private + ".csv", "with": []object{{"name": "Note", "value": private}}}}
		h.ada.runSteps(t, h.adasBrowser.BrowserID, steps)
		return fetch[api.List[object]](t, h.ada, http.MethodGet, "/standing-files", nil).Items[0]["id"].(string)
	},
	"webhooks": func(t *testing.T, h *household) string {
		return h.ada.create(t, "/webhooks", object{"url": h.model.server.URL})
	},
	"workflows": func(t *testing.T, h *household) string {
		return h.ada.create(t, "/workflows/import", workflowFile(private))
	},
	"batches": func(t *testing.T, h *household) string {
		path := "/workflows/" + h.ada.create(t, "/workflows/import", workflowFile(private)) + "/batches"
		return h.ada.create(t, path, object{"browser_id": h.adasBrowser.BrowserID, "rows": []object{{}, {}}, "try_first": true})
	},
	"conversations": func(t *testing.T, h *household) string {
		return h.stoppedTask(t).ConversationID
	},
	"grants": func(t *testing.T, h *household) string { return h.grant(t) },
	"secrets": func(t *testing.T, h *household) string {
		return h.ada.create(t, "/secrets", object{"name": private, "site": "site.test", "value": "open sesame"})
	},
	"approvals": func(t *testing.T, h *household) string { return h.question(t).ID },
}

// hubsThings are nobody's own.
var hubsThings = map[string]func(*testing.T, *household) string{
	"tool":   func(*testing.T, *household) string { return "list_tabs" },
	"number": func(*testing.T, *household) string { return "2" },
	"item":   func(*testing.T, *household) string { return "none" },
	"host":   func(*testing.T, *household) string { return "example.com" },
	"model":  func(_ *testing.T, h *household) string { return h.model.server.URL },
	"people": func(t *testing.T, h *household) string {
		return h.admin().create(t, "/people", object{"name": auth.NewSecret()})
	},
	"backends": func(t *testing.T, h *household) string {
		return h.admin().create(t, "/backends", object{"name": "spare", "url": h.model.server.URL, "model": "scripted"})
	},
}

// question starts a task of Ada's, and returns what it asks her.
func (h *household) question(t *testing.T) (asked ask.Approval) {
	t.Helper()
	id := h.ada.create(t, "/tasks", object{"goal": private, "browser_id": h.adasBrowser.BrowserID, "mode": "autonomous"})
	until(t, "the task's question", func() bool {
		task := fetch[tasks.Task](t, h.ada, http.MethodGet, "/tasks/"+id, nil)
		require.False(t, task.Status.Ended(), "%s: %v", task.Status, task.Error)
		for _, asked = range fetch[api.List[ask.Approval]](t, h.ada, http.MethodGet, "/approvals", nil).Items {
			if asked.TaskID == id {
				return true
			}
		}
		return false
	})
	return asked
}

func (h *household) stoppedTask(t *testing.T) tasks.Task {
	t.Helper()
	return fetch[tasks.Task](t, h.ada, http.MethodPost, "/tasks/"+h.question(t).TaskID+"/stop", nil)
}
