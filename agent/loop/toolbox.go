package loop

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"errand/agent/browser"
	"errand/agent/gate"
	"errand/agent/llm"
	"errand/agent/steer"
	"errand/agent/tools"
)

// toolbox is every tool that the task may use, offered or not.
func (r *run) toolbox(seeing tools.Set) tools.Set {
	own := tools.Set{tools.QueryTable(r.now), r.summarizeTool(), r.askTool()}
	if !r.model.JSON {
		own = append(own, giveUpTool())
	}
	return slices.Concat(r.tools, seeing, r.memoryTools(), own)
}

func (r *run) fullToolbox(ctx context.Context) (tools.Set, error) {
	seeing, err := r.job.Models.VisionTools(ctx, r.modelUser(ctx), r.task.OwnerID, r.model.ID)
	all := r.toolbox(seeing)
	return append(all, r.moreTool(all)), err
}

// offered is what goes into the prompt. A small context gets the core, and reaches the rest through more_tools, which
// leaves the start of the prompt as it is.
func (r *run) offered(all tools.Set) tools.Set {
	assistive := r.task.Mode == gate.Assistive
	offered := slices.DeleteFunc(slices.Clone(all), func(tool tools.Tool) bool {
		if assistive {
			return tool.Risk != tools.Safe || tool.Name == steer.MoreTools || r.model.Tight() && !tool.Core && tool.Name != tools.Highlight
		}
		return tool.Name == steer.MoreTools || r.model.Tight() && !tool.Core
	})
	if r.model.Tight() && !assistive {
		for i, tool := range offered {
			offered[i] = tool.Plain()
		}
		offered = append(offered, r.moreTool(all))
	}
	return offered
}

// withoutIdleQuery keeps a weak model from querying a page that shows no table, and from asking again in place of
// answering. It has the tool in any case once it has called more_tools.
func (r *run) withoutIdleQuery(admitted tools.Set) tools.Set {
	results := r.results()
	answered := len(results) > 0 && results[len(results)-1].Tool == tools.Query && results[len(results)-1].Fault == ""
	hasCells := func(line browser.Line) bool { return strings.Contains(line.Text, " | ") }
	mayHelp := len(r.orders()) == 0 || slices.ContainsFunc(r.linesTold(), hasCells)
	if !r.model.NeedsHelp() || r.state.AllTools || mayHelp && !answered {
		return admitted
	}
	return slices.DeleteFunc(slices.Clone(admitted), func(tool tools.Tool) bool { return tool.Name == tools.Query })
}

func (r *run) moreTool(all tools.Set) tools.Tool {
	tool := tools.Tool{
		Name: steer.MoreTools, Risk: tools.Safe, Description: "List more tools: tabs, waiting, hover, right click, drag, upload, tables, summaries, memory.",
		Record: tools.NotRecorded("it only lists tools"),
		Run: func(context.Context, *tools.Call) (browser.Result, error) {
			var lines []string
			for _, tool := range all {
				hasMore := len(tool.Params) > len(tool.Plain().Params)
				if (!tool.Core || hasMore) && tool.Name != steer.MoreTools {
					lines = append(lines, tool.Signature()+": "+tool.Description)
				}
			}
			r.state.AllTools = true
			return browser.Result{OK: true, Text: strings.Join(lines, "\n")}, nil
		},
	}
	if !r.model.JSON { // a server may hold the model to the offered names, so the rest are called through this one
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
	if call.Name == steer.MoreTools && json.Unmarshal([]byte(call.Arguments), &inner) == nil && inner.Name != "" {
		call.Name = inner.Name
		call.Arguments = string(inner.Arguments)
		_ = json.Unmarshal(inner.Arguments, &call.Arguments) // they may be JSON inside a string
	}
	return call
}
