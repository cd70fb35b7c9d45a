package main

import (
	"context"
	"errors"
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
	Browser bool `help:"Also open a paired Chromium, as 'errand browser' does."`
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
		if err := c.open(ctx, client.New(running.Contact), c.Folder, running.SetupURL); err != nil {
			fmt.Fprintln(os.Stderr, "errand:", errors.Join(err, errors.New("the hub goes on without that browser")))
		}
	}
	<-ctx.Done()
	return running.Close()
}

func (c serveCommand) greet(running *hub.Hub) {
	fmt.Printf("Errand is running at %s\n", running.PublicURL)
	if c.LAN {
		fmt.Println("Use that address from other machines.")
	}
	if c.LAN && strings.HasPrefix(running.PublicURL, "http:") {
		fmt.Println("Plain HTTP can be read by others on the same network. For TLS, see --tls-cert and --public-url.")
	}
	if running.SetupURL != "" {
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
