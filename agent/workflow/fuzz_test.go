package workflow

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func FuzzImport(f *testing.F) {
	fixture, err := os.ReadFile("testdata/format-1.json")
	require.NoError(f, err)
	f.Add(fixture)
	f.Add([]byte(secondFormat(f)))
	f.Add([]byte(`{"kind":"errand-workflow","format":1,"name":"a","start_url":"http://a.com/{{q}}","params":[{"name":"q"}],"steps":[{"do":"read"}]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := Import(data)
		if err != nil {
			return
		}
		saved := New("owner", file.Name, file.Definition, true)
		values, err := saved.Values(nil)
		require.NoError(t, err)
		NewProgress(saved.Definition, values)
		ConsentFor(saved.Definition, nil)
		saved.Outline()

		again, err := Import(saved.Export())
		require.NoError(t, err, "its export cannot be imported")
		assert.Equal(t, string(saved.Export()), string(Workflow{Name: again.Name, Definition: again.Definition}.Export()))
	})
}
