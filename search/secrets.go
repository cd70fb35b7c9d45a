package search

import (
	"context"
	"regexp"
	"slices"

	"errand/internal/card"
)

const hidden = "[secret]"

var (
	keyShapes = regexp.MustCompile(`\b(?:sk|rk|pk)[-_](?:[a-z]+[-_]){0,2}[A-Za-z0-9]{20,}[\w-]*|\b(?:gh[pousr]_|github_pat_|glpat-|hf_|gsk_|xox[abprs]-)[\w-]{20,}|` +
		`\bAKIA[A-Z0-9]{16}\b|\bAIza[\w-]{35}|\beyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]+|-----BEGIN [A-Z ]*PRIVATE KEY-----[\s\S]*?(?:-----END [A-Z ]*-----|$)`)
	namedSecret = regexp.MustCompile(`(?i)(\b(?:password|passcode|passphrase|senha|mot de passe|contraseña|api[ _]key|cvv|cvc|pin code|my pin)\b` +
		`(?:(?: (?:for|on|at|do|da|de|pour|sur) \S+)?(?: (?:is|é|est|es) | ?[:=] ?)|" = )|密码[是为:：] ?)\S+`)
	// "with password hunter2", but not "the password field"
	bareSecret      = regexp.MustCompile(`(?i)(\b(?:password|senha|mot de passe|contraseña) )(?:\S*[\d"'“@#$%&*_]\S*)`)
	secretParameter = regexp.MustCompile(`(?i)([?&#](?:\w*token|\w*secret|password|pwd|api_?key|session_?id|signature|sig|auth|otp)=)[^&#\s]+`)
	cardShape       = regexp.MustCompile(`\b[2-6]\d{3}(?:[ -]?\d{4}){3}\b|\b3[47]\d{2}[ -]?\d{6}[ -]?\d{5}\b`)
)

// WithoutSecrets takes out the secrets that the person has stored, and whatever has the shape of a key, a password or
// a card number.
func (l *Library) WithoutSecrets(ctx context.Context, ownerID, text string) (string, error) {
	text, err := l.Redact(ctx, ownerID, text)
	text = keyShapes.ReplaceAllString(text, hidden)
	for _, named := range []*regexp.Regexp{namedSecret, bareSecret, secretParameter} {
		text = named.ReplaceAllString(text, "${1}"+hidden)
	}
	return cardShape.ReplaceAllStringFunc(text, func(number string) string {
		if card.IsNumber(number) {
			return hidden
		}
		return number
	}), err
}

// Scrub takes the stored secrets out of the memories that a person had before. Call it after storing one.
func (l *Library) Scrub(ctx context.Context, ownerID string) error {
	l.writing.Lock()
	defer l.writing.Unlock()
	memories, err := l.Store.Memories(ctx, ownerID, Selection{})
	if err != nil {
		return err
	}
	var old []Memory
	var scrubbed []*Memory
	for _, memory := range memories {
		before := memory
		for _, text := range memory.texts() {
			if *text, err = l.Redact(ctx, ownerID, *text); err != nil {
				return err
			}
		}
		if !slices.EqualFunc(before.texts(), memory.texts(), func(a, b *string) bool { return *a == *b }) {
			old = append(old, before)
			scrubbed = append(scrubbed, &memory)
		}
	}
	if len(old) == 0 {
		return nil
	}
	defer signal(l.upkeep.compact)
	return l.write(ctx, ownerID, scrubbed, old) // a secret must leave no trace either
}

func (m *Memory) texts() []*string { return []*string{&m.Text, &m.Title, &m.URL, &m.Replaces} }
