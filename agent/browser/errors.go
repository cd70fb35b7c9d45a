package browser

import "errors"

var (
	// ErrOffline means that a command was not sent, because the browser has no socket.
	ErrOffline = errors.New("the browser is offline")
	// ErrLost means that a command may have arrived, but no reply did.
	ErrLost = errors.New("the browser did not answer")
	// ErrSuspended is a cause of a context's end. It means that the hub is shutting down. The command is left to
	// finish, and its result is collected after the restart. Any other cause cancels the command.
	ErrSuspended = errors.New("the hub is shutting down")
)
