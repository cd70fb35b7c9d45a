// Package e2e tests the hub, the built extension and bare Chromium together, on loopback servers of its own.
package e2e
