package gate

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"errand/agent/browser"
	"errand/agent/goal"
	"errand/internal/site"
	"errand/internal/words"
)

// Mark is something that a conversation has done with a site.
type Mark struct {
	Kind string
	Site string
}

const (
	readMark    = "read"
	startMark   = "start"
	refusedMark = "refused by " // and the task's id, since the user may allow it in a later question
)

// trail is where a conversation has been.
type trail struct {
	marks []Mark
}

func (t *trail) has(kind, site string) bool { return slices.Contains(t.marks, Mark{kind, site}) }

func (t *trail) readBeside(site string) bool {
	return slices.ContainsFunc(t.marks, func(mark Mark) bool { return mark.Kind == readMark && mark.Site != site })
}

func (g *Guard) loadTrail(ctx context.Context) (*trail, error) {
	if g.trail == nil {
		marks, err := g.gate.Store.Marks(ctx, g.asker.OwnerID, g.asker.ConversationID)
		if err != nil {
			return nil, err
		}
		g.trail = &trail{marks}
	}
	return g.trail, nil
}

// mark stores those of the marks that choose returns which are new.
func (g *Guard) mark(ctx context.Context, choose func(*trail) []Mark) error {
	if g.asker.ConversationID == "" {
		return nil
	}
	t, err := g.loadTrail(ctx)
	if err != nil {
		return err
	}
	fresh := slices.DeleteFunc(choose(t), func(mark Mark) bool { return mark.Site == "" || t.has(mark.Kind, mark.Site) })
	if len(fresh) == 0 {
		return nil
	}
	t.marks = append(t.marks, fresh...)
	return g.gate.Store.AddMarks(ctx, g.asker.OwnerID, g.asker.ConversationID, fresh...)
}

// Began notes where a task starts. A follow-up that starts where the model had wandered to gains nothing by it, unless
// the user gave that address.
func (g *Guard) Began(ctx context.Context, address string, given bool) error {
	return g.mark(ctx, func(t *trail) []Mark {
		if at := site.Of(address); g.Admit(address) == nil && (given || !t.has(readMark, at)) {
			return []Mark{{startMark, at}}
		}
		return nil
	})
}

// read notes that a page's content has reached the model. A task that began on a blank tab starts on its first site.
func (g *Guard) read(ctx context.Context, at string) error {
	return g.mark(ctx, func(t *trail) []Mark {
		if len(t.marks) == 0 {
			return []Mark{{readMark, at}, {startMark, at}}
		}
		return []Mark{{readMark, at}}
	})
}

// mayCarryTo reports whether the model may write what it likes to a site.
func (g *Guard) mayCarryTo(ctx context.Context, to string) (bool, error) {
	if g.asker.ConversationID == "" || to == "" {
		return true, nil
	}
	t, err := g.loadTrail(ctx)
	if err != nil || !t.readBeside(to) || t.has(startMark, to) {
		return err == nil, err
	}
	named := goal.SitesIn(g.asker.Words)
	// A name stands for one site: the first of that name that was read.
	first := slices.IndexFunc(t.marks, func(mark Mark) bool { return site.Name(mark.Site) == site.Name(to) && named.Has(mark.Site) })
	return named.ByAddress(to) || named.Has(to) && (first < 0 || t.marks[first].Site == to), nil
}

// carriesData reports whether the step takes something that the model may have read to a site that is not the task's.
func (g *Guard) carriesData(ctx context.Context, s *step) (bool, error) {
	if g.asker.ConversationID == "" || s.Offered || !g.freelyWritten(s) {
		return false, nil
	}
	may, err := g.mayCarryTo(ctx, site.Of(s.address()))
	if may || err != nil || s.does.GoesTo == "" {
		return !may, err
	}
	page, err := s.Call.Look(ctx, browser.Op{Inspect: &browser.Inspect{Content: true}})
	if page.Inspection == nil {
		return true, err
	}
	wanted := site.Parse(s.does.GoesTo)
	return !slices.ContainsFunc(page.Inspection.Links, func(link string) bool { return site.Parse(link) == wanted }), err
}

// maxFillers bounds the words that are nobody's data. More of them could spell something.
const maxFillers = 6

var fillers = strings.Fields(`www m en pt br fr es de us uk search results query q k s p w wiki index html php web maps news mail images tag
	the a an of for in on to and or is what how best near o os as do da em para e le la les du des pour et el los y der die das fur und`)

// ownWords reports whether a text holds only what the user has said, with a few words that any search has.
func (g *Guard) ownWords(text string) bool {
	stem := func(word string) string { return strings.TrimSuffix(word, "s") }
	said := map[string]bool{}
	for _, word := range words.Split(words.Fold(g.asker.Words + " " + words.Unescape(g.asker.Words))) {
		said[stem(word)] = true
	}
	spare := maxFillers
	for _, word := range words.Split(words.Fold(text)) {
		if said[stem(word)] || unspaced.MatchString(word) && strings.Contains(words.Fold(g.asker.Words), word) {
			continue
		}
		spare--
		if spare < 0 || !slices.Contains(fillers, word) {
			return false
		}
	}
	return !punctuationRun.MatchString(text) || strings.Contains(g.asker.Words, strings.TrimSpace(text))
}

var (
	unspaced       = regexp.MustCompile(`[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]`)
	punctuationRun = regexp.MustCompile(`[^\pL\pN\s]{6}`)
)

// written is the part of an address that its writer is free to choose, decoded. It is empty for a bare home page.
func written(address site.Address) string {
	below := strings.TrimSuffix(address.Host, address.Site())
	return strings.Join([]string{address.Login, below, words.Unescape(address.Path), words.Unescape(address.Tail)}, " ")
}
