package workflow

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"errand/agent/browser"
	"errand/agent/tools"
	"errand/internal/words"
)

var (
	severalPagers = sentence(CodeAmbiguous, "several_pagers", "{count} elements could lead to the next page.")
	otherPager    = sentence(CodeNoTarget, "other_pager", `It is not on the page at {address}, but "{name}" may lead to more pages.`)
)

// turnPage clicks a repeat's target, and reports whether that has brought a page that the repeat has not had. Some
// pagers show their last page again, or their first.
func (p *Player) turnPage(ctx context.Context, repeat Step) (bool, error) {
	click := repeat
	click.Do = Click
	args, err := p.nextArguments(ctx, click)
	if args == nil || err != nil {
		return false, err
	}
	if _, err := p.act(ctx, click, args); err != nil {
		return false, err
	}
	var shown sighting
	fresh, err := poll(ctx, func(time.Duration) (_ bool, err error) {
		shown, err = p.sight(ctx, repeat)
		return shown.filled && !slices.Contains(p.top().Seen, shown.digest), err
	})
	switch {
	case err != nil:
		return false, err
	case fresh:
		return true, p.keepMend(ctx, click)
	case shown.digest != "":
		p.note("After page %d, %s brought no new page.", p.top().Round+1, p.current(click.Target))
	}
	p.Mend = nil
	return shown.digest == "", nil // the next round says what stands in the table's place, such as a login
}

// nextArguments returns the arguments of the click, or nil on the last page.
func (p *Player) nextArguments(ctx context.Context, click Step) (any, error) {
	begun, err := p.Actor.Journal.FindAction(ctx, p.Session.OwnerID, p.id())
	if err != nil {
		return nil, err
	}
	if begun != nil {
		return json.RawMessage(begun.Arguments), nil
	}
	shown, err := p.sight(ctx, click)
	if err != nil {
		return nil, err
	}
	ref, err := p.locateNext(ctx, click)
	if ref == 0 || err != nil {
		return nil, err
	}
	p.top().Seen = append(p.top().Seen, shown.digest)
	return tools.Args{"ref": ref}, p.Host.Save(ctx)
}

// locateNext returns 0 on the last page.
func (p *Player) locateNext(ctx context.Context, click Step) (int, error) {
	next := p.current(cmp.Or(p.Mend, click.Target))
	var found []browser.Element
	_, err := poll(ctx, func(waited time.Duration) (bool, error) {
		page, err := p.seek(ctx, click, browser.Seek{Role: next.Role, Name: next.Name}, waited)
		found = next.amongPagers(page.Elements)
		return len(found) == 1 && (!meaningOf(found[0]).Off || waited >= loginPatience), err
	})
	switch {
	case err != nil, len(found) == 0 && p.top().Round > 0:
		return 0, err
	case len(found) == 0:
		return p.mendNext(ctx, click)
	case !slices.ContainsFunc(found, func(element browser.Element) bool { return !meaningOf(element).Off }):
		return 0, nil
	case len(found) > 1:
		return 0, stop(severalPagers, "count", len(found))
	}
	return found[0].Ref, nil
}

var pagerName = regexp.MustCompile(`^(go to )?(the )?(next|older|(load|show) more|proxim[ao]|seguinte|(pagina|page) (seguinte|suivante)|suivante?)( (page|pagina|results))?$`)

// mendNext tells a list of one page from one whose pager has changed, which must not pass for the whole list.
func (p *Player) mendNext(ctx context.Context, click Step) (int, error) {
	next := p.current(click.Target)
	page, err := p.seek(ctx, click, browser.Seek{Role: next.Role, Name: next.Name, Similar: true}, loginPatience)
	at := slices.IndexFunc(page.Elements, func(element browser.Element) bool {
		name := strings.Join(words.Split(words.Fold(element.Name)), " ")
		return !meaningOf(element).Off && (plain(element.Name) == plain(next.Name) || pagerName.MatchString(name))
	})
	if at < 0 || err != nil {
		return 0, err
	}
	ref, err := p.mend(ctx, click, stop(otherPager, "address", p.Address, "name", page.Elements[at].Name))
	if p.Mend != nil {
		p.Mend.onEveryPage()
	}
	return ref, err
}

// onEveryPage drops what a pager's control has on one page only, such as "Page 1 of 9" beside it.
func (t *Target) onEveryPage() {
	t.Row = nil
	delete(t.Marks, hrefMark)
}

// amongPagers is among, for a control under a heading such as "Orders 21 to 40".
func (t *Target) amongPagers(elements []browser.Element) []browser.Element {
	target, elements := *t, clone(elements)
	target.Section = withoutNumbers(t.Section)
	for _, element := range elements {
		if element.Meaning != nil {
			element.Meaning.Section = withoutNumbers(element.Meaning.Section)
		}
	}
	return target.among(elements)
}

// sighting stands for what a round of a repeat works on. It has no digest where that is not there.
type sighting struct {
	digest string
	filled bool
}

// sight looks at the table if the repeat extracts one, since a page's number often changes before its rows do.
func (p *Player) sight(ctx context.Context, repeat Step) (sighting, error) {
	op := browser.Op{Whole: &browser.Whole{}}
	if slices.ContainsFunc(repeat.Steps, func(step Step) bool { return step.Do == Extract && step.Target == nil && !step.Skip }) {
		op = browser.Op{Extract: &browser.Extract{}}
	}
	page, err := p.look(ctx, op)
	var rows [][]string
	switch {
	case page.Table != nil:
		rows = page.Table.Rows
	case page.Content != nil:
		rows = [][]string{page.Content.Lines}
	default:
		return sighting{}, err
	}
	return sighting{fmt.Sprintf("%.8x", sha256.Sum256([]byte(encode(rows)))), len(rows) > 0}, err
}
