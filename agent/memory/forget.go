package memory

import (
	"context"
	"slices"

	"errand/agent/goal"
	"errand/search"
)

const maxOffers = 3 // to forget, for one statement

// outdatedBy offers to forget the preferences that one just kept may have been meant to replace.
func (l Listener) outdatedBy(ctx context.Context, text string) ([]PreferenceChange, error) {
	known, err := l.Library.Preferences(ctx, l.OwnerID)
	wording := search.Wording(text)
	return offersToForget(slices.DeleteFunc(known, func(m search.Memory) bool {
		return !search.MayReplace(text, m.Text) || search.Wording(m.Text) == wording
	}), maxOffers), err
}

// Contradicted offers to forget the preferences that the user's sentences say the opposite of.
func (l Listener) Contradicted(ctx context.Context, sentences []string) ([]PreferenceChange, error) {
	known, err := l.Library.Preferences(ctx, l.OwnerID)
	return offersToForget(slices.DeleteFunc(known, func(m search.Memory) bool {
		return !slices.ContainsFunc(sentences, func(sentence string) bool { return search.Opposes(sentence, m.Text) })
	}), maxOffers), err
}

func offersToForget(preferences []search.Memory, limit int) (offers []PreferenceChange) {
	for _, preference := range preferences[:min(len(preferences), limit)] {
		offers = append(offers, PreferenceChange{Kind: OfferForget, Text: preference.Text, Pinned: preference.Pinned})
	}
	return offers
}

func (l Listener) forget(ctx context.Context, said goal.Statement) (changes []PreferenceChange, answer string, err error) {
	known, err := l.Library.Preferences(ctx, l.OwnerID)
	if err != nil {
		return nil, "", err
	}
	meant, perhaps := meantBy(said, known)
	if len(meant) > 0 {
		changes, err = l.remove(ctx, meant)
		return changes, said.Replies.Forgotten, err
	}
	if len(perhaps) > 0 {
		return offersToForget(perhaps, maxOffers), said.Replies.Which, nil
	}
	if said.Intent == goal.Forget && !said.Unsure { // it may have been said without ever being kept
		err = l.Library.Withdraw(ctx, l.OwnerID, said.Text)
	}
	return nil, said.Replies.Unknown, err
}

// forgetLast does nothing unless a preference was just kept, since "forget that" may be about anything.
func (l Listener) forgetLast(ctx context.Context, said goal.Statement) (changes []PreferenceChange, answer string, err error) {
	known, err := l.Library.Preferences(ctx, l.OwnerID)
	meant := slices.DeleteFunc(known, func(m search.Memory) bool { return !slices.Contains(l.JustKept, m.Text) })
	switch {
	case err != nil || len(meant) == 0:
		return nil, "", err
	case said.Unsure || len(meant) > 1:
		return offersToForget(meant, maxOffers), said.Replies.Which, nil
	}
	changes, err = l.remove(ctx, meant)
	return changes, said.Replies.Forgotten, err
}

func (l Listener) offerToForgetAll(ctx context.Context, said goal.Statement) (offers []PreferenceChange, answer string, err error) {
	known, err := l.Library.Preferences(ctx, l.OwnerID)
	if len(known) == 0 {
		return nil, said.Replies.Unknown, err
	}
	return offersToForget(known, maxPreferences), said.Replies.Which, err
}

func (l Listener) remove(ctx context.Context, preferences []search.Memory) (changes []PreferenceChange, err error) {
	for _, preference := range preferences {
		if _, err := l.Library.Forget(ctx, l.OwnerID, search.Selection{IDs: []string{preference.ID}}); err != nil {
			return changes, err
		}
		changes = append(changes, PreferenceChange{Kind: Forgotten, Text: preference.Text, Pinned: preference.Pinned})
	}
	return changes, nil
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
