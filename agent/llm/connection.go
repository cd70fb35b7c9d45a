package llm

import (
	"crypto/tls"
	"errors"
	"net/http"
	"net/url"
	"runtime"
	"strings"
	"syscall"

	"errand/internal/failure"
)

// asFailure returns the *Error in err, or else describes err as a failure to reach the backend.
func asFailure(b Backend, err error) *Error {
	if failure, ok := errors.AsType[*Error](err); ok {
		return failure
	}
	return connectionFailure(b, err)
}

func connectionFailure(b Backend, err error) *Error {
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		err = wrapped.Err
	}
	reason := failure.OfConnection(err, func(text string) string { return quote(b, text) })
	cause := cannotReach.New("host", hostOf(b.URL), "reason", reason)
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	switch {
	case errors.Is(err, http.ErrSchemeMismatch):
		return lasting(CodeUnreachable, cause, curePlainHTTP)
	case untrusted:
		return lasting(CodeUnreachable, cause, cureCertificate)
	case strings.Contains(err.Error(), "invalid header field value"):
		return lasting(CodeAuth, keyMalformed.New(), curePasteAgain)
	case blockedByMac(runtime.GOOS, err):
		return passing(CodeUnreachable, cause, cureLocalNetwork)
	case isTunnel(b.URL):
		return passing(CodeTunnelOffline, cause, cureTunnel)
	}
	return passing(CodeUnreachable, cause, cureStart)
}

// blockedByMac reports whether a failure looks as macOS makes it look for a program without Local Network permission.
func blockedByMac(system string, err error) bool {
	return system == "darwin" && errors.Is(err, syscall.EHOSTUNREACH)
}
