package scheduler

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"errand/agent/act"
	"errand/agent/browser"
	"errand/internal/wake"
	"errand/scheduler/compare"
)

const (
	// A page that differs is read again until it holds still, so that "Loading…" is no change.
	steadyPause  = 1500 * time.Millisecond
	maxReadings  = 5
	closeTimeout = 2 * time.Second
)

var loadingLine = regexp.MustCompile(`(?i)(^|: )(loading|please wait|carregando|a carregar|chargement)\b.{0,20}$`)

// looker reads the page of a watch.
type looker struct {
	job   Job
	known *Baseline // nil at the first look
}

// reader sends a Whole. Its result has a Page and Content, unless there is an error.
type reader func(context.Context, browser.Whole) (browser.Result, error)

func (l looker) steadily(ctx context.Context, read reader) (seen sight, err error) {
	for reading := 1; ; reading++ {
		result, err := read(ctx, browser.Whole{Selector: l.job.Watch.Selector})
		if err != nil {
			return seen, err
		}
		before := seen
		seen = l.sightOf(*result.Page, *result.Content)
		asLastTime := l.known != nil && len(seen.since(l.known, nil)) == 0
		still := reading > 1 && len(seen.since(&before.Baseline, nil)) == 0
		if reading == maxReadings || !seen.empty() && (asLastTime || still && !loading(seen)) {
			return seen, nil
		}
		if err := wake.Sleep(ctx, steadyPause, nil); err != nil {
			return seen, err
		}
	}
}

func loading(seen sight) bool {
	return slices.ContainsFunc(compare.Texts(seen.Seen.Lines), loadingLine.MatchString)
}

// visit reads the page in a tab of its own, which it closes.
func (l looker) visit(ctx context.Context, actor *act.Actor, session act.Session) (sight, error) {
	session.TaskID = act.NewID() // to the browser, a session of its own
	defer func() {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), closeTimeout)
		defer cancel()
		// A browser that is away learns which sessions have ended when it returns.
		_, _ = actor.Look(ctx, session.WithoutWaiting(), browser.Op{End: &browser.End{}})
	}()
	session = session.WithoutWaiting()
	begun, err := actor.Look(ctx, session, browser.Op{Begin: &browser.Begin{URL: l.job.StartURL, CloseAfter: true}})
	if err != nil {
		return sight{}, err
	}
	if !begun.OK {
		return sight{}, unread(begun, "")
	}
	return l.steadily(ctx, func(ctx context.Context, whole browser.Whole) (browser.Result, error) {
		result, err := actor.Look(ctx, session, browser.Op{Whole: &whole})
		if err == nil && (result.Content == nil || result.Page == nil) {
			err = unread(result, whole.Selector)
		}
		return result, err
	})
}

func (l looker) sightOf(page browser.Page, content browser.Content) sight {
	watch := l.job.Watch
	lines, named := compare.Part(content.Blocks, watch.Part)
	seen := sight{
		Baseline: Baseline{
			Of: l.job.watched(), URL: page.URL, Password: content.Password, Named: named, Derived: content.Derived,
			Seen: &compare.Reading{Lines: lines, At: time.Now()},
		},
		released: compare.AsReleased(content, watch.Selector, watch.Part),
		status:   content.Status, loginPage: content.Login == browser.LoginPage, loginAddress: content.LoginAddress,
	}
	if content.Derived {
		seen.Lines = seen.released
	}
	if l.known == nil || !l.known.comparable(seen.Baseline) {
		return seen
	}
	seen.Seen.Timed = l.known.Seen.Timed
	if l.known.Named && !named { // what merely mentions the words does not take the place of their label
		seen.Named = true
		seen.Seen.Lines = nil
	}
	return seen
}

// atLogin tells a page that asks for a login from one that has a login box beside what is watched.
func (l looker) atLogin(seen sight) bool {
	known := cmp.Or(l.known, &Baseline{URL: l.job.StartURL})
	here := place(seen.URL)
	moved := here != place(known.URL) && here != place(l.job.StartURL)
	switch {
	case seen.status == http.StatusUnauthorized, moved && (seen.loginAddress || seen.loginPage):
		return true
	case !seen.Password && !seen.loginPage:
		return false
	case l.known != nil && moved:
		return true
	case l.known == nil || known.Password:
		return seen.loginPage && (seen.empty() || !seen.Named)
	}
	// The form is new. That is a logout if something that was watched has gone with it.
	gone := func(line string) bool { return strings.HasPrefix(line, "-") }
	return seen.empty() || slices.ContainsFunc(seen.since(known, nil), gone)
}

// place is an address without what often differs from one visit to the next.
func place(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return address
	}
	route, _, _ := strings.Cut(parsed.Fragment, "?")
	return parsed.Host + strings.TrimSuffix(parsed.Path, "/") + "#" + route
}
