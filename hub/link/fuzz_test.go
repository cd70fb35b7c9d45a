package link

import (
	"encoding/json"
	"testing"

	"github.com/coder/websocket"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/agent/browser"
)

// A message of this protocol leaves the socket working, and any other closes it with a reason.
func FuzzMessage(f *testing.F) {
	for _, seed := range []string{
		`{"beat":true}`, `{"reply":{"id":"1","result":{"ok":true,"image":{"data":"AA=="}}}}`, `{"stop":{"session":"s"},"hello":{}}`, `{"new":1}`, `null`, `[1`,
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, message []byte) {
		withBrowser(t, func(t *testing.T, links *Links, conn *websocket.Conn) {
			require.NoError(t, conn.Write(t.Context(), websocket.MessageText, message))
			if json.Unmarshal(message, new(browser.ExtensionMessage)) != nil {
				_, _, err := conn.Read(t.Context())
				assert.Equal(t, websocket.StatusInvalidFramePayloadData, websocket.CloseStatus(err))
				assert.False(t, online(links))
				return
			}
			require.NoError(t, conn.Write(t.Context(), websocket.MessageText, []byte(`{"beat":true}`)))
			assert.True(t, hear(t, conn).Beat)
		})
	})
}
