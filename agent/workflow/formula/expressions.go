package formula

// Expressions lists each ${…} of a text.
func Expressions(text string) (written []string) {
	parts, _ := split(text) // a text that cannot be read has none
	for _, part := range parts {
		if part.isExpression {
			written = append(written, "${"+part.text+"}")
		}
	}
	return written
}
