package workflow

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"errand/agent/act"
	"errand/agent/browser"
	"errand/agent/secret"
	"errand/agent/tools"
)

// maxRetries is how often a step is aimed anew after the page has redrawn or covered its target. It was not done then.
const maxRetries = 2

// errSkipped says that a step has turned out to need no action, and that the Progress has moved past it.
var errSkipped = errors.New("skipped")

// play does one step and checks its effect.
func (p *Player) play(ctx context.Context, step Step) error {
	before := p.Address
	action, err := p.perform(ctx, step)
	switch notDone := action.Fault == browser.FaultNotFound || action.Fault == browser.FaultNotReady; {
	case errors.Is(err, errSkipped):
		return nil
	case notDone && step.Target != nil && p.Retries < maxRetries:
		p.Retries++
		return nil
	case action.State == act.Unknown:
		err = p.afterUnknown(ctx, step, action, before, err)
	case err == nil:
		err = p.checkEffect(ctx, step, action, before)
	}
	if err != nil {
		return err
	}
	if step.Do.givesOutput() {
		p.Outputs = append(p.Outputs, action.ID)
	}
	if err := p.keepMend(ctx, step); err != nil {
		return err
	}
	p.top().Index++
	p.Done, p.Retries = p.Done+1, 0
	if step.Submit || slices.Contains([]Kind{Click, Press, Drag, Accept}, step.Do) {
		p.setCheckpoint()
	}
	return nil
}

func (p *Player) setCheckpoint() {
	if !p.top().Login {
		p.Checkpoint, p.Logins = Checkpoint{Stack: clone(p.Stack), Address: p.Address, Outputs: len(p.Outputs)}, 0
	}
}

// perform aims a step and does it. One that was journalled before a restart is collected as it was aimed then.
func (p *Player) perform(ctx context.Context, step Step) (act.Action, error) {
	begun, err := p.Actor.Journal.FindAction(ctx, p.Session.OwnerID, p.id())
	if err != nil {
		return act.Action{}, err
	}
	if begun != nil {
		return p.act(ctx, step, json.RawMessage(begun.Arguments))
	}
	args, err := p.arguments(ctx, step)
	if err != nil {
		return act.Action{}, err
	}
	return p.act(ctx, step, args)
}

func (p *Player) arguments(ctx context.Context, step Step) (args tools.Args, err error) {
	args = tools.Args{}
	if name := valueOf[step.Do]; name != "" && (step.Value != "" || step.Do == Fill) {
		args[name] = p.Values.in(step.Value)
	}
	if step.Target != nil {
		if args["ref"], err = p.locate(ctx, step); err != nil {
			return nil, err
		}
	} else if step.Do.givesOutput() || step.Do == Press {
		if err := p.awaitPage(ctx, step); err != nil {
			return nil, err
		}
	}
	switch step.Do {
	case Fill:
		if args["submit"] = step.Submit; step.Secret != "" {
			args["value"], err = p.placeholder(ctx, step)
		}
	case Drag:
		var to browser.Element
		to, _, err = p.await(ctx, step, p.aim(step.To))
		args["to_ref"] = to.Ref
	case Accept, Dismiss:
		args["accept"] = step.Do == Accept
	case Wait:
		args["seconds"] = step.Limit
	case Open, OpenTab:
		args["url"] = p.Values.inAddress(step.Value)
	case SwitchTab:
		args["tab"], err = p.tabAt(ctx, p.Values.inAddress(step.Value))
	}
	return args, err
}

// placeholder makes sure that the secret exists, since an unknown one would be typed as it is written.
func (p *Player) placeholder(ctx context.Context, step Step) (string, error) {
	rules, err := p.Actor.Gate.Store.Rules(ctx, p.Session.OwnerID)
	written := secret.Secret{Name: step.Secret}.Placeholder()
	if err == nil && len(rules.Vault.In(written)) == 0 {
		err = &Stop{Code: CodeNoSecret, Message: "No secret is named " + step.Secret + ". Store it for " + step.Site + " in Settings."}
	}
	return written, err
}

var listedTab = regexp.MustCompile(`(?m)^Tab (\d+): ".*" (\S+)$`)

// tabAt returns the number of a tab that this run has been in, and that shows an address. The user's tabs are left alone.
func (p *Player) tabAt(ctx context.Context, address string) (int, error) {
	tabs, err := p.Actor.Look(ctx, p.Session, browser.Op{ListTabs: &browser.Empty{}})
	if err != nil {
		return 0, err
	}
	for _, tab := range listedTab.FindAllStringSubmatch(tabs.Text, -1) {
		number, _ := strconv.Atoi(tab[1]) // the pattern admits only digits
		if !isAt(strings.TrimSuffix(tab[2], "…"), addressPattern(address, p.Values), false) {
			continue
		}
		found, err := p.Actor.Look(ctx, p.Session, browser.Op{Inspect: &browser.Inspect{Tab: number}})
		if err != nil || cmp.Or(found.Inspection, &browser.Inspection{}).Own {
			return number, err
		}
	}
	return 0, errNoTab
}

var errNoTab = &Stop{Code: CodeNoTarget, Message: "None of the run's tabs shows that page."}
