package timing

import "errand/internal/failure"

// CodeInvalid is the code of a fault in what the user says about a schedule.
const CodeInvalid = "invalid"

// These sentences have no blanks, since a refused request gives a view only their key.
var (
	notOneRule = failure.Define(CodeInvalid, "schedule_one_rule", "Give a time, an interval or a cron line.")
	farTime    = failure.Define(CodeInvalid, "schedule_far_time", "Choose a time in this century or the next.")
	noZone     = failure.Define(CodeInvalid, "schedule_zone", "That is not the name of a time zone, such as Europe/Lisbon.")
	noInterval = failure.Define(CodeInvalid, "schedule_interval",
		"Give an interval from a second to a year, such as 15m, 1h30m or 2d.")
	noCron = failure.Define(CodeInvalid, "schedule_cron",
		"A cron line has five fields: minute (0-59), hour (0-23), day (1-31), month (1-12) and weekday (0-7), as in 0 8 * * 1-5.")
	noDay = failure.Define(CodeInvalid, "schedule_no_day", "No day of any year fits that cron line.")
)

// FieldError is a fault in a field. Why is for a person, who need not know the field's name.
type FieldError struct {
	Field string
	Why   *failure.Failure
}

// Invalid makes a FieldError.
func Invalid(field string, why failure.Kind) error { return FieldError{Field: field, Why: why.New()} }

func (e FieldError) Error() string { return e.Field + ": " + e.Why.Message }
