package workflow

import (
	"context"
	"errors"
	"time"

	"errand/agent/act"
	"errand/agent/browser"
	"errand/internal/failure"
	"errand/internal/site"
)

const closeTimeout = 5 * time.Second

// ItemQuery asks what an Each would touch.
type ItemQuery struct {
	Target Target `json:"target"`
	Site   string `json:"site,omitempty"`
	URL    string `json:"url,omitempty" maxLength:"8000" doc:"Opened in a tab of its own. Without it, the tab in front is read."`
	Params Values `json:"params,omitempty"`
}

// ItemCount is what an Each would find on one page.
type ItemCount struct {
	Count     int              `json:"count" doc:"How many items it would touch there."`
	Like      int              `json:"like" doc:"How many that would be without its row texts."`
	First     []string         `json:"first" nullable:"false" doc:"The first five."`
	MorePages bool             `json:"more_pages" doc:"The list has other pages, which a run goes through too."`
	Problem   *failure.Failure `json:"problem,omitempty" doc:"Why nothing could be counted."`
}

// CountItems reads a live page, and does nothing to it.
func CountItems(ctx context.Context, actor *act.Actor, session act.Session, query ItemQuery) (ItemCount, error) {
	session = session.WithoutWaiting()
	session.TaskID = act.NewID() // to the browser, a session of its own
	defer func() {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), closeTimeout)
		defer cancel()
		// A browser that is away learns which sessions have ended when it returns.
		_, _ = actor.Look(ctx, session, browser.Op{End: &browser.End{Tabs: browser.CloseTabs}})
	}()
	p := &Player{Progress: &Progress{Stack: []Frame{{}}}, Values: query.Params, Session: session, Actor: actor}
	counted, err := p.countItems(ctx, query)
	if errors.Is(err, errLoggedOut) {
		err = stop(loggedOut, "site", site.Of(p.Address))
	}
	if stopped := asStop(err); stopped != nil {
		return ItemCount{First: []string{}, Problem: stopped.Failure}, nil
	}
	return counted, err
}

func (p *Player) countItems(ctx context.Context, query ItemQuery) (ItemCount, error) {
	if _, err := p.look(ctx, browser.Op{Begin: &browser.Begin{URL: p.inAddress(query.URL)}}); err != nil {
		return ItemCount{}, err
	}
	l := p.listOf(Step{Do: Each, Target: &query.Target, Site: query.Site}, 0)
	page, err := l.read(ctx, targetPatience)
	if err != nil {
		return ItemCount{}, err
	}
	counted := ItemCount{Count: len(page.chosen), Like: len(page.like), First: []string{}}
	for _, element := range page.chosen[:min(len(page.chosen), namedItems)] {
		counted.First = append(counted.First, nameOf(targetOf(element, nil)))
	}
	shown, err := l.sight(ctx)
	counted.MorePages = shown.way().Next != nil || shown.way().Back != nil
	return counted, err
}
