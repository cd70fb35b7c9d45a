package act

import (
	"context"
	"fmt"
	"reflect"

	"errand/agent/browser"
)

// UpdateReceipt gives an action its receipt as it stands now, and stores that. It reports false if the browser knows
// of none, as after its restart.
func (a *Actor) UpdateReceipt(ctx context.Context, session Session, action *Action) (bool, error) {
	result, err := a.Look(ctx, session, browser.Op{Receipt: &browser.ReceiptOf{Action: action.ID}})
	if err != nil || result.Receipt == nil {
		return false, err
	}
	if reflect.DeepEqual(action.Receipt, result.Receipt) {
		return true, nil
	}
	action.Receipt = result.Receipt
	if err := a.Journal.SaveAction(context.WithoutCancel(ctx), action); err != nil {
		return true, fmt.Errorf("store a receipt: %w", err)
	}
	return true, nil
}
