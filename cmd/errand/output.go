package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"strings"
	"text/tabwriter"
	"time"

	"errand/config"
	"errand/hub/api"
	"errand/hub/client"
	"errand/internal/words"
)

const maxCell = 70

// Output is how a command prints what it has found or made.
type Output struct {
	JSON bool `name:"json" help:"Print JSON, in the API's shapes."`
}

// Remote holds the flags of a command that asks a running hub and prints its reply. Kong hands what it provides to the
// Run of that command, and of those below it.
type Remote struct {
	config.Client
	Output
}

// ProvideHub is for kong.
func (r Remote) ProvideHub() (*client.Client, error) { return connect(r.Client) }

// ProvideOutput is for kong.
func (r Remote) ProvideOutput() (Output, error) { return r.Output, nil } //nolint:unparam // kong's shape

// ProvideRemote is for kong.
func (r Remote) ProvideRemote() (Remote, error) { return r, nil }

// print writes the value as JSON, or else the words.
func (o Output) print(value any, format string, args ...any) error {
	if !o.JSON {
		_, err := fmt.Println(printable(fmt.Sprintf(format, args...)))
		return err
	}
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

// printList writes a list as a table. Its headings are separated by spaces.
func printList[T any](ctx context.Context, hub *client.Client, out Output, path, headings string, row func(T) []any) error {
	items, err := client.List[T](ctx, hub, path)
	if err != nil {
		return err
	}
	return printTable(out, items, headings, row)
}

func printTable[T any](out Output, items []T, headings string, row func(T) []any) error {
	if len(items) == 0 && !out.JSON {
		fmt.Fprintln(os.Stderr, "There are none.")
		return nil
	}
	var text bytes.Buffer
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, strings.ReplaceAll(headings, " ", "\t"))
	for _, item := range items {
		var cells []string
		for _, value := range row(item) {
			cells = append(cells, cell(value))
		}
		fmt.Fprintln(table, strings.Join(cells, "\t"))
	}
	_ = table.Flush() // into memory
	return out.print(api.List[T]{Items: items}, "%s", bytes.TrimSuffix(text.Bytes(), []byte("\n")))
}

// whole is a cell that is never shortened.
type whole string

// cell keeps a value on one line, so that a page's text cannot forge a row.
func cell(value any) string {
	switch value := value.(type) {
	case nil:
	case *time.Time:
		if value != nil {
			return cell(*value)
		}
	case time.Time:
		return value.Local().Format("2006-01-02 15:04")
	case bool:
		return map[bool]string{true: "yes", false: "no"}[value]
	default:
		text := words.Line(printable(fmt.Sprint(value)))
		if _, keep := value.(whole); !keep {
			text = words.Shorten(text, maxCell)
		}
		if text != "" {
			return text
		}
	}
	return "-"
}

// printFile writes what the hub serves at a path, as it is.
func printFile(ctx context.Context, hub *client.Client, path string) error {
	var file []byte
	if err := hub.Do(ctx, http.MethodGet, path, nil, &file); err != nil {
		return err
	}
	_, err := os.Stdout.Write(file)
	return err
}

// remove deletes what is at a path, and says so.
func remove(ctx context.Context, hub *client.Client, out Output, path, id, format string, args ...any) error {
	if err := hub.Do(ctx, http.MethodDelete, path+"/"+url.PathEscape(id), nil, nil); err != nil {
		return err
	}
	return out.print(map[string]string{"id": id}, format, args...)
}

// Limited is the flag of a list that grows.
type Limited struct {
	Limit int `env:"-" default:"20" placeholder:"N" help:"How many to list, up to 500. Default: 20."`
}

func (l Limited) query() string { return fmt.Sprint("?limit=", l.Limit) }
