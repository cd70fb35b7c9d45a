package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

// Each script hands the line, up to the cursor, to `errand complete`, and falls back on file names.
var completionScripts = map[string]string{
	"bash": `_errand() {
  local IFS=$'\n'
  COMPREPLY=($(errand complete "${COMP_LINE:0:COMP_POINT}"))
}
complete -o default -F _errand errand`,
	"zsh": `#compdef errand
_errand() {
  local -a found
  found=(${(f)"$(errand complete "${words[1,CURRENT-1]} $PREFIX")"})
  compadd -a found || _files
}
if [[ $funcstack[1] == _errand ]]; then _errand; else compdef _errand errand; fi`,
	"fish": `complete -c errand -f -n 'count (errand complete (commandline -cp)) >/dev/null' -a '(errand complete (commandline -cp))'`,
	"powershell": `Register-ArgumentCompleter -Native -CommandName errand -ScriptBlock {
  param($word, $command, $cursor)
  $length = $cursor - $command.Extent.StartOffset
  errand complete $command.ToString().PadRight($length).Substring(0, $length)
}`,
}

type completionCommand struct {
	Shell string `arg:"" enum:"bash,zsh,fish,powershell" help:"bash, zsh, fish or powershell."`
}

func (c completionCommand) Run() error {
	_, err := fmt.Println(completionScripts[c.Shell])
	return err
}

type completeCommand struct {
	Line string `arg:""`
}

func (c completeCommand) Run(parsed *kong.Context) error {
	for _, word := range completions(parsed.Model.Node, c.Line) {
		if _, err := fmt.Println(word); err != nil {
			return err
		}
	}
	return nil
}

// completions lists what the last word of a line may become.
func completions(node *kong.Node, line string) []string {
	typed := strings.Fields(line)
	if len(typed) < 2 || strings.HasSuffix(line, " ") {
		typed = append(typed, "")
	}
	var awaited *kong.Value // the flag whose value comes next
	for _, word := range typed[min(1, len(typed)-1) : len(typed)-1] {
		if awaited != nil {
			awaited = nil
			continue
		}
		for _, flag := range flagsOf(node) {
			if word == "--"+flag.Name && !flag.IsBool() {
				awaited = flag.Value
			}
		}
		if i := slices.IndexFunc(node.Children, func(child *kong.Node) bool { return child.Name == word }); i >= 0 {
			node = node.Children[i]
		}
	}
	begun := typed[len(typed)-1]
	return slices.DeleteFunc(choices(node, awaited, strings.HasPrefix(begun, "-")), func(word string) bool {
		return word == "" || !strings.HasPrefix(word, begun)
	})
}

func choices(node *kong.Node, awaited *kong.Value, flags bool) (words []string) {
	switch {
	case awaited != nil:
		return awaited.EnumSlice()
	case flags:
		for _, flag := range flagsOf(node) {
			words = append(words, "--"+flag.Name)
		}
	case len(node.Positional) > 0:
		return node.Positional[0].EnumSlice()
	default:
		for _, child := range node.Children {
			if !child.Hidden {
				words = append(words, child.Name)
			}
		}
	}
	return words
}

func flagsOf(node *kong.Node) []*kong.Flag {
	if node.DefaultCmd != nil {
		node = node.DefaultCmd
	}
	return slices.Concat(node.AllFlags(true)...)
}
