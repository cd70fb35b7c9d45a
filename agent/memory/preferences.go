package memory

import (
	"context"
	"slices"

	"errand/agent/goal"
	"errand/search"
)

const maxOffers = 3 // to forget, for one statement

// PreferenceChange is what a task did to the user's preferences, or offers to do.
type PreferenceChange struct {
	Kind    string `json:"kind" enum:"kept,forgotten,offer_keep,offer_forget" doc:"An offer has changed nothing. To take it, add or remove the memory."`
	Text    string `json:"text" doc:"The preference, in the user's words."`
	Shorter string `json:"shorter,omitempty" doc:"The same without its end, which may have been an order for this task alone."`
	Pinned  bool   `json:"pinned,omitempty" doc:"The forgotten one was."`
}

// The kinds of change.
const (
	Kept        = "kept"
	Forgotten   = "forgotten"
	OfferKeep   = "offer_keep"
	OfferForget = "offer_forget"
)

// Listener acts on what a user says of their preferences in a task.
type Listener struct {
	Library         *search.Library
	OwnerID, TaskID string
}

// Heed does what the statement asks for in so many words, and offers what it only suggests. The answer is empty
// unless that is all that the user has asked for.
func (l Listener) Heed(ctx context.Context, said goal.Statement) (changes []PreferenceChange, answer string, err error) {
	safe, err := l.Library.WithoutSecrets(ctx, l.OwnerID, said.Text)
	switch {
	case err != nil:
		return nil, "", err
	case said.Intent == goal.Forget || said.Intent == goal.End:
		return l.forget(ctx, said)
	case safe != said.Text:
		return nil, said.Replies.Secret, nil
	case len(search.Topic(said.Text)) == 0: // "I like that"
		return nil, "", nil
	case said.Intent == goal.Mention:
		changes, err = l.offer(ctx, said.Text)
		return changes, "", err
	}
	_, err = l.Library.Keep(ctx, search.Memory{OwnerID: l.OwnerID, TaskID: l.TaskID, Type: search.Preference, Text: said.Text})
	if err != nil {
		return nil, "", err
	}
	outdated, err := l.outdatedBy(ctx, said.Text)
	return append([]PreferenceChange{{Kind: Kept, Text: said.Text, Shorter: said.Shorter}}, outdated...), said.Replies.Kept, err
}

// outdatedBy offers to forget the preferences that one just kept may have been meant to replace.
func (l Listener) outdatedBy(ctx context.Context, text string) ([]PreferenceChange, error) {
	known, err := l.Library.Preferences(ctx, l.OwnerID)
	wording := search.Wording(text)
	return offersToForget(slices.DeleteFunc(known, func(m search.Memory) bool {
		return !search.MayReplace(text, m.Text) || search.Wording(m.Text) == wording
	})), err
}

func offersToForget(preferences []search.Memory) (offers []PreferenceChange) {
	for _, preference := range preferences[:min(len(preferences), maxOffers)] {
		offers = append(offers, PreferenceChange{Kind: OfferForget, Text: preference.Text, Pinned: preference.Pinned})
	}
	return offers
}

// offer is empty if the preference is kept already.
func (l Listener) offer(ctx context.Context, text string) ([]PreferenceChange, error) {
	known, err := l.Library.Preferences(ctx, l.OwnerID)
	wording := search.Wording(text)
	if err != nil || slices.ContainsFunc(known, func(m search.Memory) bool { return search.Wording(m.Text) == wording }) {
		return nil, err
	}
	return []PreferenceChange{{Kind: OfferKeep, Text: text}}, nil
}

func (l Listener) forget(ctx context.Context, said goal.Statement) (changes []PreferenceChange, answer string, err error) {
	known, err := l.Library.Preferences(ctx, l.OwnerID)
	if err != nil {
		return nil, "", err
	}
	meant, perhaps := meantBy(said, known)
	for _, preference := range meant {
		if _, err := l.Library.Forget(ctx, l.OwnerID, search.Selection{IDs: []string{preference.ID}}); err != nil {
			return changes, "", err
		}
		changes = append(changes, PreferenceChange{Kind: Forgotten, Text: preference.Text, Pinned: preference.Pinned})
	}
	if len(meant) > 0 {
		return changes, said.Replies.Forgotten, nil
	}
	if len(perhaps) > 0 {
		return offersToForget(perhaps), said.Replies.Which, nil
	}
	if said.Intent == goal.Forget && !said.Unsure { // it may have been said without ever being kept
		err = l.Library.Withdraw(ctx, l.OwnerID, said.Text)
	}
	return nil, said.Replies.Unknown, err
}

// meantBy returns the preferences that a statement plainly takes back, and those that it only may.
func meantBy(said goal.Statement, known []search.Memory) (meant, perhaps []search.Memory) {
	topic := search.Topic(said.Text)
	var holding, sharing []search.Memory
	for _, preference := range known {
		about := search.Topic(preference.Text)
		switch common := shared(topic, about); {
		case common == 0 || said.Intent == goal.End && !search.Negates(said.Text, preference.Text):
		case common == len(topic) && common == len(about):
			meant = append(meant, preference)
		case common == len(topic):
			holding = append(holding, preference)
		case 2*common >= len(topic) || common == len(about):
			sharing = append(sharing, preference)
		}
	}
	// "Forget my address" names a preference without repeating it, and fits "my address is…" better than "my work address is…".
	best := slices.DeleteFunc(slices.Clone(holding), func(m search.Memory) bool { return !search.Names(said.Text, m.Text) })
	if len(best) == 0 {
		best = holding
	}
	if said.Intent == goal.Forget && !said.Unsure && len(meant) == 0 && len(best) == 1 && !goal.SaysSeveral(best[0].Text) {
		return best, nil
	}
	if said.Unsure {
		return nil, slices.Concat(meant, holding, sharing)
	}
	return meant, slices.Concat(holding, sharing)
}

// Backed returns the user's own sentence that says what a model wants to remember, or "" if they said no such thing.
// The model's wording is never offered, since a page may have chosen it.
func Backed(claim, said string) string {
	topic, parsed := search.Topic(claim), goal.Parse(said)
	var sentences []string
	for _, statement := range parsed.Statements {
		if statement.Intent == goal.Forget || statement.Intent == goal.End {
			continue
		}
		sentences = append(sentences, statement.Text)
	}
	for _, sentence := range append(sentences, parsed.Lasting...) {
		if len(topic) > 0 && shared(topic, search.Terms(sentence)) == len(topic) {
			return sentence
		}
	}
	return ""
}
