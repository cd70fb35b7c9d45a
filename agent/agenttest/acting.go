package agenttest

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"errand/agent/browser"
)

// act does an acting op, and reports what it changed.
func (t *Tab) act(command browser.Command) browser.Result {
	receipt := &browser.Receipt{}
	t.browser.receipts[command.ID] = receipt
	if command.Op.Dialog == nil {
		t.receipts = nil
	}
	t.receipts = append(t.receipts, receipt)
	if command.Guard != nil {
		t.guard = command.Guard
		t.guarded = command.ID
	}
	before, loads := t.lines(), t.loads
	result := t.perform(command.Op)
	switch {
	case !result.OK:
		receipt.NoInput = true
	case t.loads != loads:
		result = t.arrived(result.Text, command.MaxChars)
	case t.dialog != nil:
		result.Changed = true
		result.Text += fmt.Sprintf(" A dialog asks %q. Answer it with handle_dialog.", t.dialog.question)
	default:
		t.report(&result, before)
	}
	result.Receipt = receipt
	return result
}

func (t *Tab) perform(op browser.Op) browser.Result {
	switch {
	case op.Navigate != nil:
		t.Go(cmp.Or(op.Navigate.URL, t.URL))
		return browser.Result{OK: true, Text: "Went to the page."}
	case op.Scroll != nil && t.Page.Pager != nil && t.Page.Pager.OnScroll != nil:
		t.Page.Pager.OnScroll(t)
	case op.Dialog != nil:
		return t.answer(op.Dialog.Accept)
	case op.Click != nil:
		return t.on(op.Click.Ref, "Clicked", t.click)
	case op.Gesture != nil:
		return t.on(op.Gesture.Ref, "Clicked", t.click)
	case op.Select != nil:
		return t.set(op.Select.Ref, op.Select.Option)
	case op.Fill != nil:
		return t.fill(*op.Fill)
	case op.Press != nil && op.Press.Key == "Enter":
		t.submit()
	}
	return browser.Result{OK: true, Text: "Done."}
}

func (t *Tab) on(ref int, verb string, do func(*Control) *browser.Problem) browser.Result {
	c := t.control(browser.Target{Ref: ref})
	if c == nil {
		return browser.Failure(browser.FaultNotFound, "Ref %d is stale.", ref)
	}
	if c.Meaning != nil && c.Meaning.Off {
		return browser.Failure(browser.FaultNotReady, "%s is disabled.", c.Element)
	}
	if problem := do(c); problem != nil {
		return browser.Result{Fault: browser.FaultFill, Text: fmt.Sprintf("%s has no option %q.", c.Element, problem.Value), Problem: problem}
	}
	return browser.Result{OK: true, Text: fmt.Sprintf("%s %s.", verb, c.Element)}
}

func (t *Tab) click(c *Control) *browser.Problem {
	if c.Role == "checkbox" {
		c.Value = strconv.FormatBool(c.Value != "true")
	}
	if c.OnUse != nil {
		c.OnUse(t)
	}
	return nil
}

func (t *Tab) set(ref int, value string) browser.Result {
	return t.on(ref, "Filled", func(c *Control) *browser.Problem {
		if c.Takes == "option" && !slices.Contains(c.Options, value) {
			return &browser.Problem{Key: browser.ProblemNoOption, Target: c.Name, Value: value, Options: c.Options}
		}
		c.Value = value
		if c.Takes == "option" && c.OnUse != nil {
			c.OnUse(t)
		}
		return nil
	})
}

func (t *Tab) fill(fill browser.Fill) (result browser.Result) {
	for _, field := range fill.Fields {
		result = t.set(field.Ref, field.Value)
		if !result.OK {
			return result
		}
	}
	if fill.Submit {
		t.submit()
	}
	return result
}

func (t *Tab) submit() {
	if at := slices.IndexFunc(t.Page.Controls, func(c *Control) bool { return c.Type == "submit" }); at >= 0 {
		t.click(t.Page.Controls[at])
	}
}

func (t *Tab) answer(accept bool) browser.Result {
	open := t.dialog
	if open == nil {
		return browser.Failure(browser.FaultOther, "No dialog is open.")
	}
	t.dialog = nil
	if accept {
		open.accepted(t)
	}
	return browser.Result{OK: true, Changed: true, Text: "Answered the dialog."}
}
