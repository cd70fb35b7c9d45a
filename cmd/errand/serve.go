package main

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"os"
	"strings"

	"errand/config"
	"errand/hub"
	"errand/hub/client"
)

type serveCommand struct {
	config.Config
	Browser bool `help:"Also open a paired Chromium, on the page for a first task."`
	ownBrowser
}

func (c serveCommand) Run(ctx context.Context) error {
	slog.SetDefault(hub.NewLog(os.Stderr, c.Monitoring))
	running, err := hub.Start(ctx, c.Config)
	if err != nil {
		return err
	}
	c.greet(running)
	if c.Browser {
		c.openBrowser(ctx, running)
	}
	<-ctx.Done()
	return running.Close()
}

func (c serveCommand) openBrowser(ctx context.Context, running *hub.Hub) {
	err := c.open(ctx, client.New(running.Contact), c.Folder, running.LoginSecret)
	switch {
	case ctx.Err() != nil:
	case err != nil:
		fmt.Fprintf(os.Stderr, "\nerrand: %s\nThe hub goes on without that browser. To use your own, open %s in it, and pair it under Browsers.\n",
			printable(err.Error()), cmp.Or(running.SetupURL, running.PublicURL))
	default:
		fmt.Println("The browser has been closed. The hub goes on until you press Ctrl+C; `errand browser` opens the browser again.")
	}
}

func (c serveCommand) greet(running *hub.Hub) {
	fmt.Printf("Errand is running at %s\n", running.PublicURL)
	if c.LAN {
		fmt.Println("Use that address from other machines.")
	}
	if c.LAN && strings.HasPrefix(running.PublicURL, "http:") {
		fmt.Println("Plain HTTP can be read by others on the same network. For TLS, see --tls-cert and --public-url.")
	}
	switch {
	case running.SetupURL == "":
	case c.Browser:
		fmt.Printf("\nTo log in from other browsers too, choose a password at this link, within an hour:\n\n  %s\n\n", running.SetupURL)
	default:
		fmt.Printf("\nOpen this link within an hour to make the first admin. It works once:\n\n  %s\n\n", running.SetupURL)
	}
	if model := running.Default; model != nil {
		fmt.Printf("Model: %s, on %s\n", printable(model.Model), printable(model.Name))
		return
	}
	for _, server := range running.Modelless {
		fmt.Printf("%s is running at %s, but has no chat model. Download or load one there.\n", server.Name, server.URL)
	}
	if c.DiscoveryOff() {
		fmt.Println("No model is set up. Add a backend on the admin page.")
		return
	}
	fmt.Println("No model was found. Start Ollama, LM Studio or llama-server with one, and the next task will find it;\n" +
		"or let the admin page get one.")
}
