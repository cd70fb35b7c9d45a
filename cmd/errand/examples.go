package main

import (
	"strings"

	"github.com/alecthomas/kong"
)

// examples are shown in the help of the command that they run, and of the command above that.
var examples = []string{
	`errand serve --browser`,
	`errand serve --lan --data-dir /srv/errand`,
	`errand run "What does this page offer?"`,
	`errand run --start-url example.com --json "Find the contact address"`,
	`errand task list --limit 5`,
	`errand task show ID`,
	`errand task follow ID`,
	`errand task stop ID`,
	`errand task continue ID`,
	`errand task continue ID --unconfirmed taken`,
	`errand approval list`,
	`errand approval approve ID --scope task`,
	`errand approval refuse ID`,
	`errand workflow list`,
	`errand workflow keep ID --name "Note an item"`,
	`errand workflow change "Copy invoices" "only invoices over 500"`,
	`errand workflow run "Note an item" --param item="rye bread"`,
	`errand workflow finished "Copy orders" --waiting`,
	`errand workflow settle "Copy orders" A-2 --unconfirmed taken`,
	`errand workflow clear "Copy orders" --all`,
	`errand workflow export "Note an item" > note.json`,
	`errand workflow import - < note.json`,
	`errand workflow remove "Note an item"`,
	`errand batch list "Note an item"`,
	`errand batch show ID`,
	`errand batch pause ID`,
	`errand batch resume ID`,
	`errand batch correct ID 3 --param item="rye bread"`,
	`errand batch rerun ID`,
	`errand batch rerun ID --rows 4,7 --unconfirmed again`,
	`errand file list`,
	`errand file get orders.xlsx > orders.xlsx`,
	`errand file remove orders.xlsx`,
	`errand secret list`,
	`errand secret add wiki_code https://example.com/wiki/ --account ada --totp`,
	`errand secret remove wiki_code`,
	`errand schedule list`,
	`errand schedule add News --cron "0 8 * * 1-5" --timezone Europe/Lisbon --start-url example.com --goal "Sum up the page"`,
	`errand schedule add Bread --every 7d --workflow "Note an item" --param item=bread`,
	`errand schedule add Price --every 1h --watch example.com --selector h1`,
	`errand schedule runs News`,
	`errand schedule run News`,
	`errand schedule pause News`,
	`errand schedule resume News`,
	`errand schedule remove News`,
	`errand memory list --type preference`,
	`errand memory search window seat`,
	`errand memory show ID`,
	`errand memory add --pinned "I prefer a window seat"`,
	`errand memory remove ID`,
	`errand memory export > memories.json`,
	`errand memory import - < memories.json`,
	`errand browser open --headless`,
	`errand browser list`,
	`errand browser rename "Browser on Linux" Laptop`,
	`errand browser revoke Laptop`,
	`errand pair --name Laptop`,
	`errand extension --out errand-extension`,
	`errand backend list`,
	`errand backend add Ollama localhost:11434 --model qwen2.5:7b`,
	`errand backend add Hosted https://api.example.com/v1 --model NAME --key-file - < key.txt`,
	`errand backend edit Colab --address https://new-tunnel.example.com`,
	`errand backend use Ollama`,
	`errand backend models Ollama`,
	`errand backend test Ollama`,
	`errand backend remove Colab`,
	`errand mcp`,
	`errand token list`,
	`errand token create editor --days 90`,
	`errand token revoke editor`,
	`errand invite Ada`,
	`errand password Ada`,
	`errand autostart on`,
	`errand backup /mnt/backups`,
	`errand restore --replace errand-2030-01-31T080000Z.tar.gz`,
	`errand move-data --database postgres://errand@localhost/errand`,
	`errand eval --model-url localhost:8080`,
	`errand doctor`,
	`errand health --url http://hub.lan:7717`,
	`errand completion bash > ~/.local/share/bash-completion/completions/errand`,
	`errand completion fish > ~/.config/fish/completions/errand.fish`,
	`errand version --json`,
}

func examplesOf(command *kong.Node) (lines []string) {
	for _, example := range examples {
		if strings.HasPrefix(example+" ", command.FullPath()+" ") {
			lines = append(lines, example)
		}
	}
	return lines
}

func addExamples(parser *kong.Kong) error {
	return kong.Visit(parser.Model, func(visited kong.Visitable, next kong.Next) error {
		if command, ok := visited.(*kong.Node); ok && command.Type == kong.CommandNode {
			if lines := examplesOf(command); len(lines) > 0 {
				command.Detail = strings.TrimSpace(command.Detail + "\n\nExamples:\n\n\t" + strings.Join(lines, "\n\t"))
			}
		}
		return next(nil)
	})
}
