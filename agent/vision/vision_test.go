package vision

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"errand/agent/browser"
)

func TestPointIn(t *testing.T) {
	image := browser.Image{Width: 1600, Height: 800}
	for _, c := range []struct {
		reply  string
		pixels bool
	}{
		{`{"x": 750, "y": 250, "confidence": 0.4}`, false},
		{"It is here:\n```json\n{\"x\": 1200, \"y\": 200, \"confidence\": 85}\n```", true},
		{`{"x": 1200, "y": 200, "confidence": 1}`, false}, // beyond the grid, so pixels
		{`{"x": 0.75, "y": 0.25, "confidence": 1}`, true},
		{`[{"point_2d": [750, 250], "confidence": 0.9}]`, false},
		{`{"bbox_2d": [1100, 100, 1300, 300], "confidence": 0.9}`, true},
		{`{"box_2d": [200, 700, 300, 800], "confidence": 0.9}`, true},
	} {
		point, err := pointIn(c.reply, image, c.pixels)
		if assert.NoError(t, err, c.reply) {
			assert.Equal(t, browser.Point{X: 0.75, Y: 0.25}, *point, c.reply)
		}
	}
	for _, reply := range []string{
		"I cannot see it.", `{"x": 5, "y": 5}`, `{"x": 5, "y": 5, "confidence": 39}`, `{"x": -5, "y": 5, "confidence": 1}`, `{"x": 5000, "y": 5, "confidence": 1}`,
	} {
		_, err := pointIn(reply, image, false)
		assert.ErrorContains(t, err, "nothing was clicked", reply)
	}
}

func TestUsesPixels(t *testing.T) {
	assert.True(t, UsesPixels("auto", "Qwen/Qwen2.5-VL-7B-Instruct"))
	assert.False(t, UsesPixels("thousandths", "qwen2.5vl:3b"))
	assert.False(t, UsesPixels("auto", "qwen3-vl:4b"))
	assert.True(t, UsesPixels("auto", "microsoft/Fara-7B"))
	assert.True(t, UsesPixels("auto", "ByteDance-Seed/UI-TARS-1.5-7B"))
	assert.False(t, UsesPixels("auto", "UI-TARS-7B-DPO"), "it stands on Qwen2-VL")
	assert.False(t, UsesPixels("auto", "Fara1.5-9B"))
}

func TestTheToolsHaveAllTheirParts(t *testing.T) {
	assert.NoError(t, Eyes{}.Tools().Check())
}
