package mcp

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"path"
	"regexp"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/hub/client"
)

var errNoHub = errors.New("the call got as far as the hub")

func connected(t *testing.T) *sdk.ClientSession {
	t.Helper()
	ours, theirs := sdk.NewInMemoryTransports()
	_, err := newServer(func(context.Context) (*client.Client, error) { return nil, errNoHub }).Connect(t.Context(), ours, nil)
	require.NoError(t, err)
	session, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, nil).Connect(t.Context(), theirs, nil)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, session.Close()) })
	return session
}

// Gemini answers a list with "Proto field is not repeating, cannot start list".
func TestNoArgumentHasAListOfTypes(t *testing.T) {
	listed, err := connected(t).ListTools(t.Context(), nil)
	require.NoError(t, err)
	require.NotEmpty(t, listed.Tools)
	for _, tool := range listed.Tools {
		schema, err := json.Marshal(tool.InputSchema)
		require.NoError(t, err)
		assert.NotContains(t, string(schema), `"type":[`, tool.Name)
	}
}

func TestANullArgumentCountsAsLeftOut(t *testing.T) {
	call := &sdk.CallToolParams{Name: "get_task", Arguments: map[string]any{"task_id": "1", "wait_seconds": nil}}
	result, err := connected(t).CallTool(t.Context(), call)
	require.NoError(t, err)
	assert.Equal(t, textResult(errNoHub.Error()).Content, result.Content)
}

// Claude Code skips an address that has no type, and a program that is started from the Dock lacks the shell's PATH.
func TestTheManualsConfigurationsSuitCommonClients(t *testing.T) {
	manual, err := os.ReadFile("../../docs/mcp.md")
	require.NoError(t, err)
	blocks := regexp.MustCompile("(?s)```json\n(.*?)```").FindAllSubmatch(manual, -1)
	require.Len(t, blocks, 2)
	var local, remote struct {
		MCPServers map[string]struct{ Type, Command string }
	}
	require.NoError(t, json.Unmarshal(blocks[0][1], &local))
	require.NoError(t, json.Unmarshal(blocks[1][1], &remote))
	assert.True(t, path.IsAbs(local.MCPServers["errand"].Command))
	assert.Equal(t, "http", remote.MCPServers["errand"].Type)
}
