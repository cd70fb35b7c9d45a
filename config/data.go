package config

import (
	"errors"
	"fmt"
	"strings"
)

const maxKeepDays = 36500

// Storage says which database holds the rows.
type Storage struct {
	Database string `placeholder:"URL" help:"A PostgreSQL database, as postgres://USER:PASSWORD@HOST/NAME. Default: SQLite, in the data folder."`
}

// CheckDatabase does not repeat the address, which may hold a password.
func (s Storage) CheckDatabase() error {
	if s.Database != "" && !strings.HasPrefix(s.Database, "postgres://") && !strings.HasPrefix(s.Database, "postgresql://") {
		return errors.New("--database: give an address that starts with postgres://, or leave the flag out for SQLite")
	}
	return nil
}

// Retention says for how many days history is kept. Zero is for ever.
type Retention struct {
	KeepTaskDays       int `placeholder:"N" help:"Remove a conversation, with its tasks, this many days after its last one. Default: never."`
	KeepLogDays        int `placeholder:"N" help:"Remove its steps, which hold the pages' text, after this many days. Goals and answers stay. Default: never."`
	KeepScreenshotDays int `default:"30" help:"Remove a screenshot after this many days. 0 keeps them."`
}

func (r Retention) checkDays() error {
	for flag, days := range map[string]int{"task": r.KeepTaskDays, "log": r.KeepLogDays, "screenshot": r.KeepScreenshotDays} {
		if days < 0 || days > maxKeepDays {
			return fmt.Errorf("--keep-%s-days: give a number of days up to %d, or 0 to keep them for ever", flag, maxKeepDays)
		}
	}
	return nil
}

// Monitoring says how the hub reports on itself.
type Monitoring struct {
	MetricsListen string `placeholder:"ADDRESS" help:"Serve /metrics for Prometheus on this address, without a token. Default: not at all."`
	LogFormat     string `default:"text" enum:"text,json" help:"The form of the log: text or json."`
	LogLevel      string `default:"info" enum:"debug,info,warn,error" help:"The least level that is logged: debug, info, warn or error."`
}
