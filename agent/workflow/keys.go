package workflow

import "context"

// claimItem is asked before an item of a For begins, and says whether it is to be passed over.
func (*Player) claimItem(context.Context, Step, string) (pass bool, err error) { return false, nil }

// finishItem is told of an item whose steps are done, and may be told again after a restart.
func (*Player) finishItem(context.Context, Step, string) error { return nil }

// dropItem is told of an item that on_error has given up.
func (*Player) dropItem(context.Context, Step, string) error { return nil }
