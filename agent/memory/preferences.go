package memory

import (
	"context"
	"slices"

	"errand/agent/goal"
	"errand/search"
)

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
	JustKept        []string // the preferences that "forget that" may mean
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
	case said.Intent == goal.ForgetLast:
		return l.forgetLast(ctx, said)
	case said.Intent == goal.ForgetAll:
		return l.offerToForgetAll(ctx, said)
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

// offer is empty if the preference is kept already.
func (l Listener) offer(ctx context.Context, text string) ([]PreferenceChange, error) {
	known, err := l.Library.Preferences(ctx, l.OwnerID)
	wording := search.Wording(text)
	if err != nil || slices.ContainsFunc(known, func(m search.Memory) bool { return search.Wording(m.Text) == wording }) {
		return nil, err
	}
	return []PreferenceChange{{Kind: OfferKeep, Text: text}}, nil
}

// Backed returns the user's own sentence that says what a model wants to remember, or "" if they said no such thing.
// The model's wording is never offered, since a page may have chosen it.
func Backed(claim, said string) string {
	topic, parsed := search.Topic(claim), goal.Parse(said)
	var sentences []string
	for _, statement := range parsed.Statements {
		if statement.Intent == goal.Keep || statement.Intent == goal.Mention {
			sentences = append(sentences, statement.Text)
		}
	}
	for _, sentence := range append(sentences, parsed.Lasting...) {
		if len(topic) > 0 && shared(topic, search.Terms(sentence)) == len(topic) {
			return sentence
		}
	}
	return ""
}
