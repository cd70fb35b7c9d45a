package api

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"time"

	"errand/agent/browser"
	"errand/agent/budget"
	"errand/agent/memory"
	"errand/agent/tools"
	"errand/hub/auth"
	"errand/hub/link/legacy"
	"errand/hub/store"
	"errand/internal/site"
	"errand/search"
)

const maxImportBytes = 256 << 20

// MemorySettingsEdit changes the settings that it has.
type MemorySettingsEdit struct {
	CaptureSites *[]string        `json:"capture_sites,omitempty" maxItems:"500"`
	KeepDays     *search.KeepDays `json:"keep_days,omitempty" doc:"What has been kept for longer is removed at once."`
}

// Capture is a page that the user is looking at.
type Capture struct {
	URL         string            `json:"url" maxLength:"8000"`
	Title       string            `json:"title" maxLength:"300"`
	Lines       browser.Lines     `json:"lines,omitempty" maxItems:"25000"`
	Controls    []browser.Control `json:"controls,omitempty" maxItems:"25000"`
	Text        string            `json:"text,omitempty" maxLength:"50000" doc:"The page as a reading, where there are no lines."`
	Fingerprint string            `json:"fingerprint" maxLength:"64"`
}

// Captured says whether a page was memorised. It is not if it is blank, or has not changed since its summary.
type Captured struct {
	Stored bool `json:"stored"`
}

// Forgotten counts the memories that were removed.
type Forgotten struct {
	Removed int `json:"removed"`
}

type (
	bySite struct {
		Site string `path:"host" maxLength:"300"`
	}
	importMemories struct {
		RawBody []byte `contentType:"application/octet-stream"`
	}
)

func (s *Server) mountMemoryCare() {
	route(s, browsers, op(http.MethodGet, "/memory/status", "getMemoryStatus", "Get the state of the index and the embeddings"),
		func(ctx context.Context, caller auth.Caller, _ *nothing) (*withBody[search.MemoryStatus], error) {
			status, err := s.Memory.Status(ctx, caller.OwnerID)
			status.IndexingHistory = s.History.Rebuilding()
			return reply(status, err)
		})
	route(s, browsers, op(http.MethodGet, "/memory/settings", "getMemorySettings", "Get the sites that are captured, and how long memories are kept"),
		func(ctx context.Context, caller auth.Caller, _ *nothing) (*withBody[search.MemorySettings], error) {
			return reply(s.Store.MemorySettings(ctx, caller.OwnerID))
		})
	route(s, browsers, op(http.MethodPatch, "/memory/settings", "editMemorySettings", "Change those settings"), s.editMemorySettings)
	route(s, browsers, op(http.MethodGet, "/memory/sites", "listMemorySites", "List the sites that memories came from"),
		func(ctx context.Context, caller auth.Caller, _ *nothing) (*withBody[List[store.MemorySite]], error) {
			return list(s.Store.MemorySites(ctx, caller.OwnerID))
		})
	route(s, browsers, op(http.MethodDelete, "/memory/sites/{host}", "forgetSite", "Remove all memories of a site and its subdomains, and stop capturing them"), s.forgetSite)
	route(s, browsers, op(http.MethodPost, "/memory/captures", "capturePage", "Memorise a page of a site that is switched on"), s.capturePage)
	route(s, browsers, op(http.MethodGet, "/memory/export", "exportMemories", "Download all memories"),
		func(ctx context.Context, caller auth.Caller, _ *nothing) (*download, error) {
			file, err := s.Memory.Export(ctx, caller.OwnerID)
			return attachment("errand-memories.json", "application/json", file), err
		})
	upload := op(http.MethodPost, "/memory/import", "importMemories", "Add the memories of an export of up to 256 MiB, all or none")
	upload.MaxBodyBytes, upload.BodyReadTimeout = maxImportBytes, 5*time.Minute
	route(s, browsers, upload, func(ctx context.Context, caller auth.Caller, in *importMemories) (*withBody[search.Imported], error) {
		count, err := s.Memory.Import(ctx, caller.OwnerID, in.RawBody)
		return reply(count, unprocessable(err))
	})
}

func (s *Server) editMemorySettings(ctx context.Context, caller auth.Caller, in *withBody[MemorySettingsEdit]) (_ *withBody[search.MemorySettings], err error) {
	edit := in.Body
	if sites := edit.CaptureSites; sites != nil {
		for i, written := range *sites {
			if (*sites)[i], err = hostOf("capture_sites", written); err != nil {
				return nil, err
			}
		}
		slices.Sort(*sites)
		*sites = slices.Compact(*sites)
	}
	settings, err := s.Store.ChangeMemorySettings(ctx, caller.OwnerID, func(settings *search.MemorySettings) {
		set(&settings.CaptureSites, edit.CaptureSites)
		set(&settings.KeepDays, edit.KeepDays)
	})
	if err != nil {
		return nil, err
	}
	return reply(settings, s.Memory.Expire(ctx, caller.OwnerID))
}

func (s *Server) forgetSite(ctx context.Context, caller auth.Caller, in *bySite) (*withBody[Forgotten], error) {
	entry, err := hostOf("site", in.Site)
	if err != nil {
		return nil, err
	}
	_, err = s.Store.ChangeMemorySettings(ctx, caller.OwnerID, func(settings *search.MemorySettings) {
		settings.CaptureSites = slices.DeleteFunc(settings.CaptureSites, func(host string) bool { return site.Covers(entry, host) })
	})
	if err != nil {
		return nil, err
	}
	count, err := s.Memory.Forget(ctx, caller.OwnerID, search.Selection{Filter: search.Filter{Site: entry}})
	return reply(Forgotten{count}, err)
}

func (s *Server) capturePage(ctx context.Context, caller auth.Caller, in *withBody[Capture]) (*withBody[Captured], error) {
	page := in.Body
	settings, err := s.Store.MemorySettings(ctx, caller.OwnerID)
	if err != nil {
		return nil, err
	}
	if !slices.Contains(settings.CaptureSites, search.SiteOf(page.URL)) {
		return nil, refusal(http.StatusConflict, captureOff.New())
	}
	if err := s.Gate.Admit(ctx, caller.OwnerID, page.URL); err != nil {
		if refusal, blocked := errors.AsType[*tools.FailedError](err); blocked {
			err = blockedSite(refusal)
		}
		return nil, err
	}
	reading := browser.Result{Lines: page.Lines, Controls: page.Controls}
	if len(page.Lines) == 0 {
		reading = legacy.FromPage(page.Text)
	}
	stored, err := memory.Capture(ctx, s.Memory, search.Memory{
		OwnerID: caller.OwnerID, URL: page.URL, Title: page.Title, Fingerprint: page.Fingerprint,
	}, budget.Page{Lines: reading.Lines, Controls: reading.Controls})
	return reply(Captured{stored}, unprocessable(err))
}
