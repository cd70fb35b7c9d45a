package e2e

import (
	"bytes"
	"encoding/base64"
	"image/jpeg"
	"net/http"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/agent/act"
	"errand/hub/chromium"
)

// findRed looks at the picture in a request, and returns the centre of what is red with the picture's size.
func findRed(t *testing.T, p prompt) (x, y, width, height int) {
	encoded := regexp.MustCompile(`data:image/jpeg;base64,([\w+/=]+)`).FindStringSubmatch(p.text())
	require.NotNil(t, encoded)
	data, err := base64.StdEncoding.DecodeString(encoded[1])
	require.NoError(t, err)
	picture, err := jpeg.Decode(bytes.NewReader(data))
	require.NoError(t, err)
	width, height = picture.Bounds().Dx(), picture.Bounds().Dy()
	count := 0
	for row := 0; row < height; row += 3 {
		for column := 0; column < width; column += 3 {
			if red, green, _, _ := picture.At(column, row).RGBA(); red > 0xc000 && green < 0x4000 {
				x, y, count = x+column, y+row, count+1
			}
		}
	}
	require.Positive(t, count)
	return x / count, y / count, width, height
}

func TestVision(t *testing.T) {
	t.Parallel()
	r := newRig(t).pair(t, func(o *chromium.Options) { o.Args = append(o.Args, "--force-device-scale-factor=2") })
	page := r.site.page("board", `<body style="zoom: 1.25"><div style="height: 120px"></div><canvas id="board" aria-label="Board" width="600" height="300"></canvas><script>
		const pen = board.getContext("2d"); pen.fillStyle = "red"; pen.fillRect(420, 180, 30, 30)
		board.onclick = (e) => { const box = board.getBoundingClientRect(), scale = 600 / box.width
			hit(pen.getImageData((e.clientX - box.x) * scale, (e.clientY - box.y) * scale, 1, 1).data[0] ? "red" : "miss") }</script>`)
	clickRed := step{Tool: "vision_click", Args: object{"description": "the red square"}}
	seeWith := func(t *testing.T, coordinates string, look script) {
		eyes := r.backend(t, inTurn(), object{"coordinates": coordinates})
		eyes.answerSideRequests(look)
		call[object](t, r, http.MethodPatch, "/settings", object{"vision_backend_id": eyes.id})
	}

	for _, coordinates := range []string{"pixels", "thousandths"} {
		t.Run("a point in "+coordinates+" is clicked, on a resolved element", func(t *testing.T) {
			seeWith(t, coordinates, func(p prompt) any {
				x, y, width, height := findRed(t, p)
				if coordinates == "thousandths" {
					x, y = x*1000/width, y*1000/height
				}
				return encode(object{"x": x, "y": y, "confidence": 0.9})
			})
			actor := r.backend(t, inTurn(clickRed))
			task := r.finish(t, r.task(t, "Click the red square", page))
			r.site.expectHits(t, "red")
			assert.Contains(t, items[act.Action](t, r, "/activity?task_id="+task.ID)[0].Target, "Board")
			assert.NotContains(t, actor.lastTurn().text(), "base64")
		})
	}

	t.Run("a direct call reads the screen", func(t *testing.T) {
		seeWith(t, "auto", func(p prompt) any {
			findRed(t, p)
			return "A red square."
		})
		require.True(t, r.tool(t, "open_tab", object{"url": page}).OK)
		assert.Equal(t, "A red square.", r.tool(t, "vision_read", object{"question": "What is drawn?"}).Text)
	})
}
