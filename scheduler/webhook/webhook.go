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

	"errand/internal/failure"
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
	ID          string           `json:"id"`
	OwnerID     string           `json:"-"`
	Name        string           `json:"name,omitempty" doc:"By which a workflow's step sends to it."`
	StepsOnly   bool             `json:"steps_only,omitempty" doc:"It gets only what webhook steps send, and no news."`
	Format      Format           `json:"format" enum:"json,ntfy"`
	Language    string           `json:"language,omitempty" doc:"Of the titles and messages that it gets. Absent for English."`
	Host        string           `json:"host" doc:"The rest of the address is often a secret, and is never given back."`
	Ending      string           `json:"ending,omitempty" gorm:"-" doc:"The last few characters of the address, to tell those of one host apart."`
	HasToken    bool             `json:"has_token"`
	LastError   string           `json:"last_error,omitempty" doc:"Absent if the last news arrived."`
	LastFailure *failure.Failure `json:"last_failure,omitempty" gorm:"serializer:json" doc:"The same, for translations."`
	CreatedAt   time.Time        `json:"created_at"`

	URL   string `json:"-" gorm:"-"`
	Token string `json:"-" gorm:"-"`
	// Inward says that it may lead to the hub's own machine and network, which only an admin's may.
	Inward bool `json:"-" gorm:"-"`
}

// IsCalled reports whether a step that gives a name or an id means this webhook.
func (w Webhook) IsCalled(name string) bool {
	return name == w.ID || name != "" && strings.EqualFold(name, w.Name)
}

var (
	notAnAddress = failure.Refusal("webhook_address", "Give a whole http or https address, such as https://ntfy.sh/your-topic.")
	unsealed     = failure.Refusal("webhook_unsealed", "Its address cannot be read with the hub's key. Add the webhook again.")
	tooSlow      = failure.Refusal("webhook_slow", "{host} did not answer within {duration}.")
	unreached    = failure.Refusal("webhook_unreached", "{host} could not be reached: {reason}.")
	garbled      = failure.Refusal("webhook_garbled", "{host} gave no valid answer. Check the address and its certificate.")
	redirects    = failure.Refusal("webhook_redirects", "{host} redirects, and no redirect is followed. Give the final address.")
	refused      = failure.Refusal("webhook_status", "{host} answered {status}.")
	inward       = failure.Refusal("webhook_inward", "only an admin's webhook may lead into the hub's own network")
)

// Parse checks an address, and returns its host.
func Parse(address string) (host string, err error) {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Scheme != "http" && parsed.Scheme != "https" || parsed.Hostname() == "" {
		return "", notAnAddress.New()
	}
	return parsed.Host, nil
}

// EndingOf is the end of what follows an address's host: four characters at most, and never more than a third of it.
func EndingOf(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	rest := strings.TrimRight(parsed.RequestURI(), "/")
	return rest[len(rest)-min(len(rest)/3, 4):]
}

// Send makes one try. Its error holds nothing of the address but the host, and nothing that the receiver wrote.
func (w Webhook) Send(ctx context.Context, news scheduler.News) error {
	ctx, cancel := context.WithTimeout(ctx, sendTimeout)
	defer cancel()
	request, err := w.request(ctx, news)
	if err != nil {
		return unsealed.New()
	}
	// A bare transport follows no redirect, and uses no proxy that would hide where the request goes.
	transport := &http.Transport{DialContext: (&net.Dialer{Control: w.admit}).DialContext, DisableKeepAlives: true}
	response, err := transport.RoundTrip(request)
	if errors.Is(err, context.DeadlineExceeded) {
		return tooSlow.New("host", w.Host, "duration", sendTimeout)
	}
	if network := (*net.OpError)(nil); errors.As(err, &network) {
		return unreached.New("host", w.Host, "reason", failure.OfConnection(network, strings.TrimSpace))
	}
	if err != nil {
		return garbled.New("host", w.Host)
	}
	defer response.Body.Close()
	switch response.StatusCode / 100 {
	case 2:
		return nil
	case 3:
		return redirects.New("host", w.Host)
	}
	return refused.New("host", w.Host, "status", fmt.Sprint(response.StatusCode, " ", http.StatusText(response.StatusCode)))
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
		return inward.New()
	}
	return nil
}
