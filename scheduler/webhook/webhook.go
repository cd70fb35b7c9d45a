// Package webhook sends news to the addresses that a person has set: as JSON, or as ntfy takes it.
package webhook

import (
	"bytes"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"syscall"
	"time"

	"errand/scheduler"
)

const sendTimeout = 10 * time.Second

// urgent are the events that need the user to act.
var urgent = []scheduler.Event{scheduler.NeedsApproval, scheduler.PausedItself, scheduler.RunUnconfirmed}

// Format is how news is written.
type Format string

// The formats.
const (
	JSON Format = "json"
	Ntfy Format = "ntfy"
)

// Webhook is an address that is told of results, failures and pending approvals.
type Webhook struct {
	ID        string    `json:"id"`
	OwnerID   string    `json:"-"`
	Name      string    `json:"name,omitempty" doc:"By which a workflow's step sends to it."`
	StepsOnly bool      `json:"steps_only,omitempty" doc:"It gets only what webhook steps send, and no news."`
	Format    Format    `json:"format" enum:"json,ntfy"`
	Host      string    `json:"host" doc:"The rest of the address is often a secret, and is never given back."`
	HasToken  bool      `json:"has_token"`
	LastError string    `json:"last_error,omitempty" doc:"Absent if the last news arrived."`
	CreatedAt time.Time `json:"created_at"`

	URL   string `json:"-" gorm:"-"`
	Token string `json:"-" gorm:"-"`
	// Inward says that it may lead to the hub's own machine and network, which only an admin's may.
	Inward bool `json:"-" gorm:"-"`
}

// IsCalled reports whether a step that gives a name or an id means this webhook.
func (w Webhook) IsCalled(name string) bool {
	return name == w.ID || name != "" && strings.EqualFold(name, w.Name)
}

// Parse checks an address, and returns its host.
func Parse(address string) (host string, err error) {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Scheme != "http" && parsed.Scheme != "https" || parsed.Hostname() == "" {
		return "", errors.New("give a whole http or https address, such as https://ntfy.sh/your-topic")
	}
	return parsed.Host, nil
}

// Send makes one try. Its error holds nothing of the address but the host, and nothing that the receiver wrote.
func (w Webhook) Send(ctx context.Context, news scheduler.News) error {
	ctx, cancel := context.WithTimeout(ctx, sendTimeout)
	defer cancel()
	request, err := w.request(ctx, news)
	if err != nil {
		return errors.New("its address cannot be read with the hub's key; add the webhook again")
	}
	// A bare transport follows no redirect, and uses no proxy that would hide where the request goes.
	transport := &http.Transport{DialContext: (&net.Dialer{Control: w.admit}).DialContext, DisableKeepAlives: true}
	response, err := transport.RoundTrip(request)
	if errors.Is(err, context.DeadlineExceeded) {
		return fmt.Errorf("%s did not answer within %s", w.Host, sendTimeout)
	}
	if network := (*net.OpError)(nil); errors.As(err, &network) {
		return fmt.Errorf("%s could not be reached: %w", w.Host, network.Err)
	}
	if err != nil {
		return fmt.Errorf("%s gave no valid answer; check the address and its certificate", w.Host)
	}
	defer response.Body.Close()
	switch response.StatusCode / 100 {
	case 2:
		return nil
	case 3:
		return fmt.Errorf("%s redirects, and no redirect is followed; give the final address", w.Host)
	}
	return fmt.Errorf("%s answered %d %s", w.Host, response.StatusCode, http.StatusText(response.StatusCode))
}

func (w Webhook) request(ctx context.Context, news scheduler.News) (*http.Request, error) {
	if _, err := Parse(w.URL); err != nil {
		return nil, err
	}
	body, err := json.Marshal(news)
	if err != nil {
		return nil, err
	}
	header := http.Header{"Content-Type": {"application/json"}, "User-Agent": {"Errand"}, "Idempotency-Key": {news.ID}}
	if w.Format == Ntfy {
		body = []byte(strings.ToValidUTF8(news.Message, "?")) // ntfy makes an attachment of anything else
		header.Set("Content-Type", "text/plain; charset=utf-8")
		header.Set("Title", "=?UTF-8?B?"+base64.StdEncoding.EncodeToString([]byte(news.Title))+"?=")
		if slices.Contains(urgent, news.Event) {
			header.Set("Priority", "high")
		}
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, w.URL, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header = header
	if user := request.URL.User; user != nil {
		password, _ := user.Password()
		request.SetBasicAuth(user.Username(), password)
	}
	if w.Token != "" {
		header.Set("Authorization", "Bearer "+w.Token)
	}
	return request, nil
}

var sharedSpace = netip.MustParsePrefix("100.64.0.0/10") // of carriers and of overlay networks

// admit judges the address that is really dialled, whatever name led to it.
func (w Webhook) admit(_, address string, _ syscall.RawConn) error {
	dialled, err := netip.ParseAddrPort(address)
	if err != nil {
		return err
	}
	if ip := dialled.Addr().Unmap(); !w.Inward && (!ip.IsGlobalUnicast() || ip.IsPrivate() || sharedSpace.Contains(ip)) {
		return errors.New("only an admin's webhook may lead into the hub's own network")
	}
	return nil
}
