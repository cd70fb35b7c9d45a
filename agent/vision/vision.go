// Package vision holds the two tools that look at a screenshot.
package vision

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"errand/agent/browser"
	"errand/agent/tools"
	"errand/internal/words"
)

const minConfidence = 0.4

// Eyes is a backend that can see.
type Eyes struct {
	// Ask returns the model's reply to a question about a JPEG.
	Ask func(ctx context.Context, question string, image []byte) (string, error)
	// Pixels is set for a model that points in the image's pixels. The others use a grid of 0 to 1000.
	Pixels bool
}

// pointsInPixels are Qwen2.5-VL and the models that were trained from it. They do so whatever they are asked.
var pointsInPixels = regexp.MustCompile(`qwen25vl|fara7b|uitars15`)

// UsesPixels applies a backend's coordinates setting.
func UsesPixels(setting, model string) bool {
	name := strings.Join(words.Split(strings.ToLower(model)), "")
	return setting == "pixels" || setting == "auto" && pointsInPixels.MatchString(name)
}

// Tools returns vision_read and vision_click.
func (e Eyes) Tools() tools.Set {
	return tools.Set{
		{
			Name: "vision_read", Description: "Ask about what the screen shows, such as a picture or a chart.", Risk: tools.Safe,
			Params: []tools.Param{{Name: "question", Aliases: []string{"query", "prompt"}, Type: tools.String}},
			Record: tools.NotRecorded("it only helps a model to understand a page"),
			Run:    e.read,
		},
		{
			Name: "vision_click", Description: "Click something on the screen that has no ref, by describing it.", Risk: tools.Medium, Acts: true,
			Params:  []tools.Param{{Name: "description", Aliases: []string{"target", "text"}, Type: tools.String, Required: true}},
			Targets: e.locate,
			Verb:    "Click", Does: tools.Always(tools.Behaviour{Clicks: true}), Record: tools.RecordedBy(clickSteps),
			Run: func(ctx context.Context, call *tools.Call) (browser.Result, error) {
				return call.Send(ctx, browser.Op{Click: &browser.Click{Ref: call.Ref(), Point: call.Targets[0].Point}})
			},
		},
	}
}

func clickSteps(done tools.Done) ([]tools.Step, error) {
	if done.Elements[0].Name == "" {
		return nil, errors.New("it clicked a place that has no name to be found by")
	}
	return []tools.Step{{Kind: "click", Elements: done.Elements}}, nil
}

func screenshot(ctx context.Context, call *tools.Call) (browser.Result, error) {
	shot, err := call.Look(ctx, browser.Op{Screenshot: &browser.Empty{}})
	if err == nil && (!shot.OK || shot.Image == nil) {
		shot.OK = false
		err = &tools.FailedError{Result: shot}
	}
	return shot, err
}

func (e Eyes) read(ctx context.Context, call *tools.Call) (browser.Result, error) {
	shot, err := screenshot(ctx, call)
	if err != nil {
		return shot, err
	}
	question := call.Args.String("question")
	if question == "" {
		question = "Describe what it shows, with any text."
	}
	answer, err := e.Ask(ctx, "This is a screenshot of a web page. Answer briefly. "+question, shot.Image.Data)
	shot.Text = words.Shorten(answer, call.MaxChars)
	return shot, err
}

func (e Eyes) locate(ctx context.Context, call *tools.Call) ([]browser.Target, error) {
	shot, err := screenshot(ctx, call)
	if err != nil {
		return nil, err
	}
	units := "from 0 to 1000 across the image's width and height"
	if e.Pixels {
		units = fmt.Sprintf("in pixels of this %d by %d image", shot.Image.Width, shot.Image.Height)
	}
	reply, err := e.Ask(ctx, fmt.Sprintf(`Find this in the screenshot: %s
Reply with JSON only: {"x": 0, "y": 0, "confidence": 0.0}. x and y are its centre, %s. confidence is from 0 to 1, and 0 if it is not there.`,
		call.Args.String("description"), units), shot.Image.Data)
	if err != nil {
		return nil, err
	}
	point, err := pointIn(reply, *shot.Image, e.Pixels)
	return []browser.Target{{Point: point}}, err
}

// pointIn reads a model's answer as a fraction of the image, which holds at any zoom and pixel ratio.
func pointIn(reply string, image browser.Image, pixels bool) (*browser.Point, error) {
	var said struct {
		X, Y       *float64
		Confidence *float64
		Point      []float64 `json:"point_2d"` // Qwen: x, y
		Corners    []float64 `json:"bbox_2d"`  // Qwen: x first
		Box        []float64 `json:"box_2d"`   // Gemini: y first, always on the grid
	}
	err := json.Unmarshal([]byte(tools.ObjectIn(reply)), &said)
	var x, y float64
	switch {
	case err == nil && said.X != nil && said.Y != nil:
		x, y = *said.X, *said.Y
	case len(said.Point) == 2:
		x, y = said.Point[0], said.Point[1]
	case len(said.Corners) == 4:
		x, y = (said.Corners[0]+said.Corners[2])/2, (said.Corners[1]+said.Corners[3])/2
	case len(said.Box) == 4:
		x, y, pixels = (said.Box[1]+said.Box[3])/2, (said.Box[0]+said.Box[2])/2, false
	default:
		return nil, tools.Fail(browser.FaultNotFound, "The vision model named no place, so nothing was clicked. It said: %s", words.Shorten(reply, 160))
	}
	if said.Confidence == nil {
		return nil, tools.Fail(browser.FaultNotFound, "The vision model did not say how sure it is, so nothing was clicked.")
	}
	confidence := *said.Confidence
	if confidence > 1 {
		confidence /= 100
	}
	if confidence < minConfidence {
		return nil, tools.Fail(browser.FaultNotFound, "The vision model is only %.0f%% sure, so nothing was clicked.", confidence*100)
	}
	point := browser.Point{X: x / 1000, Y: y / 1000}
	switch {
	case x > 0 && x < 1 && y > 0 && y < 1:
		point = browser.Point{X: x, Y: y}
	case pixels || x > 1000 || y > 1000:
		point = browser.Point{X: x / float64(image.Width), Y: y / float64(image.Height)}
	}
	if !(point.X >= 0 && point.X <= 1 && point.Y >= 0 && point.Y <= 1) {
		return nil, tools.Fail(browser.FaultNotFound, "The vision model pointed outside the screen, so nothing was clicked.")
	}
	return &point, nil
}
