package api

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestStreamsAreCountedByPerson(t *testing.T) {
	var counted shares
	var done func()
	var err error
	for range maxStreams {
		done, err = counted.stream("ada")
		require.NoError(t, err)
	}
	_, err = counted.stream("ada")
	require.ErrorContains(t, err, "Close some")
	_, err = counted.stream("bob")
	require.NoError(t, err)
	done()
	_, err = counted.stream("ada")
	assert.NoError(t, err)
}
