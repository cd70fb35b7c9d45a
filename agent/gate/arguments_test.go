package gate

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"errand/agent/ask"
	"errand/agent/tools"
)

func TestArgumentsReadPlainly(t *testing.T) {
	assert.Equal(t, []ask.Value{
		{Name: "amount", Value: "25000000"},
		{Name: "params", Value: "name: Red Sage\nstock: 2"},
		{Name: "rows", Value: "city: York, floor: 3"},
	}, argumentValues(tools.Args{
		"ref":    4,
		"amount": 25e6,
		"params": []tools.Args{{"name": "name", "value": "Red Sage"}, {"name": "stock", "value": "2"}},
		"rows":   []tools.Args{{"floor": 3, "city": "York"}},
	}))
}
