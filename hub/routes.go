package hub

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/labstack/echo/v4"

	"errand/extension"
	"errand/hub/api"
	"errand/hub/arrival"
	"errand/hub/mcp"
	"errand/hub/metrics"
)

const contentPolicy = "default-src 'self'; img-src 'self' blob: data:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; object-src 'none'"

func routes(server *api.Server, p place, figures *metrics.Metrics) http.Handler {
	e := echo.New()
	e.HTTPErrorHandler = writeProblem
	e.Pre(figures.Requests, p.door)
	server.Mount(e)
	server.MountMCP(mcp.Handler(e))
	e.GET("/link", func(c echo.Context) error {
		server.Links.Accept(linkHost{server}, c.Response(), c.Request())
		return nil
	})
	e.StaticFS("/", extension.Admin())
	return e
}

// door turns away requests that a web page made, whether under a foreign name or from a foreign origin.
func (p place) door(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		request, header := c.Request(), c.Response().Header()
		header.Set("Content-Security-Policy", contentPolicy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("Cache-Control", "no-store")
		if !p.answersTo(request.Host) {
			return echo.NewHTTPError(http.StatusForbidden, "The hub does not answer to this host name. Start it with --allow-host and the name.")
		}
		if origin := request.Header.Get("Origin"); origin != "" && !p.trusts(origin, request.Host) {
			return echo.NewHTTPError(http.StatusForbidden, "Only the admin page and the extension may call the hub from a browser.")
		}
		came := arrival.Of(request, p.proxies)
		if p.tls && came.Unencrypted {
			if request.URL.Path == "/" {
				return c.Redirect(http.StatusTemporaryRedirect, p.publicURL)
			}
			return echo.NewHTTPError(http.StatusForbidden, "This hub uses TLS. Its address is "+p.publicURL)
		}
		c.SetRequest(request.WithContext(came.Into(request.Context())))
		return next(c)
	}
}

func (p place) trusts(origin, host string) bool {
	if id, isExtension := strings.CutPrefix(origin, "chrome-extension://"); isExtension {
		return id == extension.ID || slices.Contains(p.extensionIDs, id)
	}
	for _, own := range []string{"http://" + host, "https://" + host, p.publicURL} {
		if strings.EqualFold(origin, own) {
			return true
		}
	}
	return false
}

// writeProblem gives Echo's own errors the shape of the API's.
func writeProblem(err error, c echo.Context) {
	known := echo.ErrInternalServerError
	errors.As(err, &known)
	if !c.Response().Committed {
		c.Response().Header().Set("Content-Type", "application/problem+json")
		_ = c.JSON(known.Code, huma.NewError(known.Code, fmt.Sprint(known.Message)))
	}
}
