package legacy

import (
	"regexp"
	"strings"

	"errand/agent/browser"
)

// A page with a password field and less text than this is there for logging in.
const loginPageChars = 1500

var (
	loginAddress = regexp.MustCompile(
		`(?i)^[^?]*\b(log-?[io]n|sign[-_]?[io]n|sso|o?auth2?|authorize|authenticate|entrar|connexion)\b`)
	field       = regexp.MustCompile(`\b[a-z]+ "([^"]*)" = "([^"]*)"`)
	pressable   = regexp.MustCompile(`\b(?:link|button|clickable|tab|menuitem) "([^"]*)"`)
	onlyPressed = regexp.MustCompile(`^(?:` + pressable.String() + states + ` ?)+$`)
)

// typedContent adds the blocks and the signs of a login, as far as the lines tell them.
func typedContent(whole browser.Whole, content browser.Content, page *browser.Page) *browser.Content {
	if content.Blocks != nil {
		return &content
	}
	content.Derived = true
	content.LoginAddress = page != nil && loginAddress.MatchString(page.URL)
	if content.Password {
		content.Login = browser.LoginBox
		if len(strings.Join(content.Lines, "")) < loginPageChars {
			content.Login = browser.LoginPage
		}
	}
	lines := content.Lines
	if whole.Selector != "" {
		lines = content.Selected
	}
	for _, line := range lines {
		content.Blocks = append(content.Blocks, blockOf(line))
	}
	return &content
}

func blockOf(line string) browser.Block {
	var block browser.Block
	if hashes := heading.FindStringSubmatch(line); hashes != nil {
		block.Heading = len(hashes[1])
		line = line[len(hashes[0]):]
	}
	block.Control = onlyPressed.MatchString(line)
	block.Text = pressable.ReplaceAllString(field.ReplaceAllString(line, "$1: $2"), "$1")
	if cells := strings.Split(block.Text, " | "); len(cells) > 1 {
		block.Cells = cells
	}
	return block
}
