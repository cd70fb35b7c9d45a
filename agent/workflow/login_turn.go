package workflow

import (
	"context"
	"errors"
	"maps"
	"sync"
	"time"

	"errand/agent/secret"
	"errand/internal/site"
)

// turnsKept is how long an idle batch's logins are remembered.
const turnsKept = 24 * time.Hour

// LoginTurns lets the rows of a batch that share a browser log in one at a time. A second login would end the session
// that the first has just made, and with it the forms that other tabs have open. The zero value is ready.
type LoginTurns struct {
	mu    sync.Mutex
	lines map[[2]string]*loginLine // by batch and browser
}

type loginLine struct {
	turn   chan struct{} // full while a row logs in
	joined time.Time     // under LoginTurns.mu

	mu     sync.Mutex
	turns  int               // that have ended
	failed bool              // the last one
	made   map[string]string // the account of the last login, by origin
	held   bool              // a row has found that the session holds, or has logged in
}

// LoginTurn is one row's part in the LoginTurns. A run that is no row has nil, and waits for nobody.
type LoginTurn struct {
	line    *loginLine
	shared  bool // other tabs use the session
	seen    int  // the turns that had ended when its page was loaded
	holding bool
}

// Join is called before the row's tab is opened.
func (t *LoginTurns) Join(batchID, browserID string, tabs int) *LoginTurn {
	if batchID == "" {
		return nil
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.lines == nil {
		t.lines = map[[2]string]*loginLine{}
	}
	maps.DeleteFunc(t.lines, func(_ [2]string, line *loginLine) bool { return time.Since(line.joined) > turnsKept })
	key := [2]string{batchID, browserID}
	if t.lines[key] == nil {
		t.lines[key] = &loginLine{turn: make(chan struct{}, 1), made: map[string]string{}}
	}
	line := t.lines[key]
	line.joined = time.Now()
	line.mu.Lock()
	defer line.mu.Unlock()
	return &LoginTurn{line: line, shared: tabs > 1, seen: line.turns}
}

// The ways in which another row's login makes this one's needless.
var (
	errOtherLoggedIn = errors.New("another row has logged in")
	errOtherFailed   = errors.New("another row could not log in")
)

// take waits for the turn, and keeps it unless another row has tried since this one's page was loaded.
func (t *LoginTurn) take(ctx context.Context) error {
	if t == nil || !t.shared || t.holding {
		return nil
	}
	select {
	case t.line.turn <- struct{}{}:
	case <-ctx.Done():
		return context.Cause(ctx)
	}
	t.line.mu.Lock()
	defer t.line.mu.Unlock()
	if t.seen == t.line.turns {
		t.holding = true
		return nil
	}
	t.seen = t.line.turns
	<-t.line.turn
	if t.line.failed {
		return errOtherFailed
	}
	return errOtherLoggedIn
}

func (t *LoginTurn) end(loggedIn bool) {
	if t == nil || !t.holding {
		return
	}
	t.line.mu.Lock()
	defer t.line.mu.Unlock()
	t.holding = false
	t.line.turns++
	t.line.failed = !loggedIn
	t.seen = t.line.turns
	<-t.line.turn
}

// note remembers that the site has a session. The account is empty unless the row has just logged in.
func (t *LoginTurn) note(origin, account string) {
	if t == nil {
		return
	}
	t.line.mu.Lock()
	defer t.line.mu.Unlock()
	t.line.held = true
	if account != "" {
		t.line.made[origin] = account
	}
}

// patience is how long a page that is past the login may take to turn out to be a login after all.
func (t *LoginTurn) patience() time.Duration {
	if t == nil {
		return loginPatience
	}
	t.line.mu.Lock()
	defer t.line.mu.Unlock()
	if t.line.held {
		return 0
	}
	return loginPatience
}

func (t *LoginTurn) sharesSession(origin, account string) bool {
	t.line.mu.Lock()
	defer t.line.mu.Unlock()
	made, found := t.line.made[origin]
	return t.shared && found && account != "" && secret.SameAccount(made, account)
}

// awaitTurn reports whether the run is to log in. If not, and without an error, it has been sent back to load its page again.
func (p *Player) awaitTurn(ctx context.Context) (bool, error) {
	err := p.Turn.take(ctx)
	switch {
	case errors.Is(err, errOtherLoggedIn):
		p.rewind()
		return false, nil
	case errors.Is(err, errOtherFailed): // trying the same password again could lock the account
		at := site.Of(p.Address)
		p.rewind()
		return false, stop(loggedOut, "site", at)
	}
	return err == nil, err
}

// mayLogIn is asked before each step. It says no to one that would log in beside another tab, and moves the run on.
func (p *Player) mayLogIn(ctx context.Context) (bool, error) {
	login, _ := p.currentLogin()
	if login == nil || p.Turn == nil || p.Turn.holding {
		return true, nil
	}
	// Some sites show their form to a user who is logged in. If the session is gone, the next page will say so.
	effect := p.loginEffect()
	account := p.in(accountIn(login))
	landsElsewhere := effect.Landing != "" && effect.Address != ""
	if !landsElsewhere || p.top().Login || !p.Turn.sharesSession(p.origin(), account) {
		return p.awaitTurn(ctx)
	}
	p.top().Index += p.loginAhead()
	p.Goto = p.inAddress(effect.Landing)
	p.SkippedLogin = true
	p.setCheckpoint(false)
	return false, nil
}

// endTurnIfIn ends the run's turn once its login is behind it.
func (p *Player) endTurnIfIn() {
	if login, _ := p.currentLogin(); login == nil && !p.top().Login {
		p.Turn.end(true)
	}
}

// LogsInAsSeveral reports whether runs with these values log in to a site under more than one name. The tabs of a
// browser share their session, so such runs cannot be side by side.
func (d Definition) LogsInAsSeveral(runs []Values) bool {
	for _, login := range d.logins(nil) {
		accounts := map[string]bool{}
		for _, given := range runs {
			values, _ := d.Values(given) // a wrong one is reported by itself
			accounts[plain(d.scopeWith(values).in(accountIn(login.login)))] = true
		}
		if len(accounts) > 1 {
			return true
		}
	}
	return false
}
