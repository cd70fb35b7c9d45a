package timing

import "errand/internal/failure"

var (
	notOneRule = failure.Define(failure.CodeInvalid, "schedule_one_rule", "Give a time, an interval or a cron line.")
	farTime    = failure.Define(failure.CodeInvalid, "schedule_far_time", "Choose a time in this century or the next.")
	noZone     = failure.Define(failure.CodeInvalid, "schedule_zone", "That is not the name of a time zone, such as Europe/Lisbon.")
	noInterval = failure.Define(failure.CodeInvalid, "schedule_interval",
		"Give an interval from a second to a year, such as 15m, 1h30m or 2d.")
	noCron = failure.Define(failure.CodeInvalid, "schedule_cron",
		"A cron line has five fields: minute (0-59), hour (0-23), day (1-31), month (1-12) and weekday (0-7), as in 0 8 * * 1-5.")
	noDay = failure.Define(failure.CodeInvalid, "schedule_no_day", "No day of any year fits that cron line.")
)

// FieldError is a fault in a field. Why is for a person, who need not know the field's name.
type FieldError struct {
	Field string
	Why   *failure.Failure
}

// Invalid makes a FieldError.
func Invalid(field string, why failure.Kind) error { return FieldError{Field: field, Why: why.New()} }

func (e FieldError) Error() string { return e.Field + ": " + e.Why.Message }

func (e FieldError) Unwrap() error { return e.Why }
