//go:build linux

package load

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"github.com/labstack/echo/v4"

	"errand/agent/browser"
)

// floorTask asks the floor to do what no hub can leave out of a task.
type floorTask struct {
	Order, Steps, RequestBytes int
	ModelURL                   string
}

// floor is the least that a hub could be: a bare echo behind Echo, and a loop that only moves bytes.
type floor struct {
	journal *os.File
	idle    chan *websocket.Conn
	http    *http.Client
}

func serveFloor(dir string) error {
	journal, err := os.Create(filepath.Join(dir, "journal"))
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	f := floor{journal, make(chan *websocket.Conn, *tasksAtOnce), &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: *tasksAtOnce}}}
	e := echo.New()
	e.GET("/healthz", func(c echo.Context) error { return c.NoContent(http.StatusOK) })
	e.GET("/link", f.echo)
	e.GET("/worker/link", f.enlist)
	e.POST("/tasks", f.run)
	fmt.Printf("running at http://%s\n", listener.Addr())
	return http.Serve(listener, e)
}

func (floor) echo(c echo.Context) error {
	conn, err := websocket.Accept(c.Response(), c.Request(), nil)
	if err != nil {
		return err
	}
	defer conn.CloseNow() //nolint:errcheck // it may be closed already
	for ctx := c.Request().Context(); ; {
		kind, data, err := conn.Read(ctx)
		if err != nil || conn.Write(ctx, kind, data) != nil {
			return nil // the peer has gone
		}
	}
}

// enlist keeps a socket for one task, once it has echoed the hello and the first beat.
func (f floor) enlist(c echo.Context) error {
	conn, err := websocket.Accept(c.Response(), c.Request(), nil)
	for i := 0; i < 2 && err == nil; i++ {
		var data []byte
		if _, data, err = conn.Read(context.Background()); err == nil {
			err = conn.Write(context.Background(), websocket.MessageText, data)
		}
	}
	if err == nil {
		f.idle <- conn
	}
	return err
}

func (f floor) run(c echo.Context) error {
	var task floorTask
	if err := c.Bind(&task); err != nil {
		return err
	}
	ctx, conn := c.Request().Context(), <-f.idle
	prompt := []byte("Task: " + goalOf(task.Order) + strings.Repeat(" ", task.RequestBytes))
	resolve := browser.Op{Resolve: &browser.Resolve{Targets: []browser.Target{{Text: "Note"}}}}
	click := browser.Op{Click: &browser.Click{Ref: 2}}
	for range task.Steps {
		// The turn, the intent, the result, and the result as a message are each made durable.
		err := cmp.Or(f.ask(task.ModelURL, prompt), f.commit(), exchange(ctx, conn, resolve), f.commit(), exchange(ctx, conn, click), f.commit(), f.commit())
		if err != nil {
			return err
		}
	}
	return f.ask(task.ModelURL, prompt)
}

func (f floor) ask(modelURL string, prompt []byte) error {
	response, err := f.http.Post(modelURL+"/chat/completions", "text/plain", bytes.NewReader(prompt))
	if err != nil {
		return err
	}
	defer response.Body.Close()
	_, err = io.Copy(io.Discard, response.Body)
	return err
}

func (f floor) commit() error {
	_, err := f.journal.WriteAt(make([]byte, 4096), 0)
	return cmp.Or(err, f.journal.Sync())
}

func exchange(ctx context.Context, conn *websocket.Conn, op browser.Op) error {
	err := wsjson.Write(ctx, conn, browser.HubMessage{Command: &browser.Command{Op: op}})
	for data := []byte(nil); err == nil && !bytes.HasPrefix(data, []byte(`{"reply"`)); {
		_, data, err = conn.Read(ctx)
	}
	return err
}
