package agent

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"errand/agent/ask"
	"errand/agent/browser"
	"errand/agent/budget"
	"errand/agent/gate"
	"errand/agent/llm"
	"errand/agent/tools"
	"errand/agent/vision"
)

const (
	moreToolsName   = "more_tools"
	askUserName     = "ask_user"
	maxSummaryParts = 40
)

// toolbox is every tool that the task may use, offered or not.
func (r *run) toolbox(seeing tools.Set) tools.Set {
	return slices.Concat(r.Tools, seeing, r.memoryTools(), tools.Set{r.summarizeTool(), r.askTool()})
}

func (r *run) fullToolbox(ctx context.Context) (tools.Set, error) {
	seeing, err := r.visionTools(ctx, r.task.OwnerID, r.model.ID, r.task.ID, &r.task.Usage)
	all := r.toolbox(seeing)
	return append(all, r.moreTool(all)), err
}

// offered is what goes into the prompt. A small context gets the core, and reaches the rest through more_tools, which
// leaves the start of the prompt as it is.
func (r *run) offered(all tools.Set) tools.Set {
	assistive := r.task.Mode == gate.Assistive
	offered := slices.DeleteFunc(slices.Clone(all), func(tool tools.Tool) bool {
		if assistive {
			return tool.Risk != tools.Safe || tool.Name == moreToolsName || r.model.small() && !tool.Core && tool.Name != tools.Highlight
		}
		return tool.Name == moreToolsName || r.model.small() && !tool.Core
	})
	if r.model.small() && !assistive {
		offered = append(offered, r.moreTool(all))
	}
	return offered
}

func (r *run) moreTool(all tools.Set) tools.Tool {
	tool := tools.Tool{
		Name: moreToolsName, Risk: tools.Safe, Description: "List more tools: tabs, waiting, hover, drag, upload, tables, summaries, memory.",
		Run: func(context.Context, *tools.Call) (browser.Result, error) {
			var lines []string
			for _, tool := range all {
				if !tool.Core && tool.Name != moreToolsName {
					lines = append(lines, tool.Signature()+": "+tool.Description)
				}
			}
			r.task.Progress.AllTools = true
			return browser.Result{OK: true, Text: strings.Join(lines, "\n")}, nil
		},
	}
	if !r.model.json { // a server may hold the model to the offered names, so the rest are called through this one
		tool.Description += " Call one by giving its name and its arguments as JSON."
		tool.Params = []tools.Param{{Name: "name", Type: tools.String}, {Name: "arguments", Type: tools.String}}
	}
	return tool
}

// unwrapped returns the call that a call of more_tools carries, if it carries one.
func unwrapped(call llm.Call) llm.Call {
	var inner struct {
		Name      string
		Arguments json.RawMessage
	}
	if call.Name == moreToolsName && json.Unmarshal([]byte(call.Arguments), &inner) == nil && inner.Name != "" {
		call.Name, call.Arguments = inner.Name, string(inner.Arguments)
		_ = json.Unmarshal(inner.Arguments, &call.Arguments) // they may be JSON inside a string
	}
	return call
}

func (r *run) askTool() tools.Tool {
	return tools.Tool{
		Name: askUserName, Risk: tools.Safe, Core: true, Description: "Ask the user, or hand over for a login or CAPTCHA.",
		Params: []tools.Param{
			{Name: "question", Aliases: []string{"text", "message"}, Type: tools.String, Required: true},
			{Name: "handover", Type: tools.Boolean},
		},
		Run: func(ctx context.Context, call *tools.Call) (browser.Result, error) {
			question := ask.Approval{ID: call.ID, Kind: ask.Question, Summary: call.Args.String("question")}
			if call.Args.Bool("handover") {
				question.Kind = ask.Handover
			}
			answer, err := r.askUser(ctx, question)
			r.heed(ctx, answer.Answer)
			text := userSays + answer.Answer
			switch {
			case answer.State != ask.Approved:
				text = "The user declined. " + answer.Answer
			case question.Kind == ask.Handover:
				text = "The user has finished. Read the page again. " + answer.Answer
			case answer.Answer == "":
				text = "The user agrees."
			}
			return browser.Result{OK: true, Text: strings.TrimSpace(text)}, err
		},
	}
}

func (r *run) summarizeTool() tools.Tool {
	return tools.Tool{
		Name: "summarize_page", Aliases: []string{"summarise_page"}, Risk: tools.Safe,
		Description: "Read all parts of a long page and sum them up.",
		Params:      []tools.Param{{Name: "question", Aliases: []string{"focus", "query"}, Type: tools.String}},
		Run:         r.summarizePage,
	}
}

func (r *run) summarizePage(ctx context.Context, call *tools.Call) (browser.Result, error) {
	var whole strings.Builder
	var first browser.Result
	for part := 1; part <= min(max(first.Parts, 1), maxSummaryParts); part++ {
		read, err := call.Look(ctx, browser.Op{Read: &browser.Read{Part: part}})
		if err != nil || !read.OK && part == 1 {
			return read, err
		}
		if part == 1 {
			first = read
		}
		whole.WriteString(anyRef.ReplaceAllString(read.Text, "") + "\n")
	}
	purpose, room := cmp.Or(call.Args.String("question"), r.task.Goal), min(r.shares().Result, maxNoteRoom*2)
	first.Text = cmp.Or(r.summarise(ctx, whole.String(), purpose, room*3/4), budget.Excerpt(whole.String(), purpose, room*3/4))
	if first.Parts > maxSummaryParts {
		first.Text += fmt.Sprintf("\n(Parts %d to %d were not read.)", maxSummaryParts+1, first.Parts)
	}
	return first, context.Cause(ctx)
}

// visionTools are empty unless the user chose a vision backend, or the acting one says that it can see.
func (r *Runner) visionTools(ctx context.Context, ownerID, actingID, party string, usage *Usage) (tools.Set, error) {
	settings, err := r.Store.Settings(ctx, ownerID)
	id := cmp.Or(settings.VisionBackendID, actingID, settings.ActingBackendID)
	if err != nil || id == "" {
		return nil, err
	}
	m, err := r.loadModel(ctx, id, "")
	if sees := m.traits.Vision; err != nil || sees == llm.No || sees != llm.Yes && settings.VisionBackendID == "" {
		return nil, err
	}
	return vision.Eyes{
		Pixels: vision.UsesPixels(m.Coordinates, m.Model),
		Ask: func(ctx context.Context, question string, image []byte) (string, error) {
			messages := []llm.Message{{Role: llm.User, Content: question, Images: [][]byte{image}}}
			reply, err := r.request(ctx, m, llm.Request{Messages: messages, Party: party}, usage)
			if fault := (*llm.Error)(nil); errors.As(err, &fault) {
				err = tools.Fail(browser.FaultOther, "The vision backend failed. %v", fault)
			}
			return reply.Text, err
		},
	}.Tools(), nil
}
