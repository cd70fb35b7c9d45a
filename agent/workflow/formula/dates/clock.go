package dates

import (
	"regexp"
	"strconv"
	"strings"
	"time"
)

type clock struct {
	given bool
	time  time.Duration
	zone  *time.Location
}

var (
	clockShape = regexp.MustCompile(`(?:^|(\D))(\d{1,2})(?:(?::|h| h )(\d\d)(?::(\d\d)(?:[.,]\d+)?)?(?: ?([ap])\.? ?m\b\.?)?| ?([ap])\.?m\b\.?)`)
	zoneShape  = regexp.MustCompile(`^ ?(?:(?:gmt|utc)? ?([+-])(\d\d?):?(\d\d)?\b(?: \(?[a-z]{3,4}\b\)?)?|\(?([a-z]{1,4})\b\)?)`)
	isoDay     = regexp.MustCompile(`(\d)t$`)
	clockWords = strings.NewReplacer("noon", "12:00", "midnight", "0:00")
	// Only abbreviations that mean one thing: CST, IST and BST do not.
	zoneHours = map[string]int{
		"z": 0, "utc": 0, "gmt": 0, "wet": 0, "west": 1, "cet": 1, "cest": 2, "mez": 1, "mesz": 2, "eet": 2, "eest": 3,
		"brt": -3, "est": -5, "edt": -4, "mst": -7, "mdt": -6, "pst": -8, "pdt": -7, "jst": 9,
	}
	errNoTime = noSuchTime.New()
)

// cutClock takes the time of day, and a time zone after it, out of a text.
func cutClock(text string, now time.Time) (string, clock, error) {
	read := clock{zone: now.Location()}
	text = clockWords.Replace(text)
	at := clockShape.FindStringIndex(text)
	if at == nil {
		return text, read, nil
	}
	parts := clockShape.FindStringSubmatch(text)
	hours, minutes, seconds := whole(parts[2]), whole(parts[3]), whole(parts[4])
	half := parts[5] + parts[6]
	if hours > 23 || minutes > 59 || seconds > 59 || half != "" && (hours < 1 || hours > 12) {
		return "", read, errNoTime
	}
	if half != "" {
		hours %= 12
	}
	if half == "p" {
		hours += 12
	}
	read.given = true
	read.time = time.Duration(hours*3600+minutes*60+seconds) * time.Second
	before := isoDay.ReplaceAllString(text[:at[0]]+parts[1], "$1")
	after, zone := cutZone(text[at[1]:], now)
	read.zone = zone
	return before + " " + after, read, nil
}

func cutZone(text string, now time.Time) (string, *time.Location) {
	parts := zoneShape.FindStringSubmatch(text)
	if parts == nil {
		return text, now.Location()
	}
	rest := text[len(parts[0]):]
	if parts[1] != "" && whole(parts[2]) <= 14 {
		return rest, time.FixedZone("", whole(parts[1]+"1")*(whole(parts[2])*3600+whole(parts[3])*60))
	}
	if hours, known := zoneHours[parts[4]]; known {
		return rest, time.FixedZone("", hours*3600)
	}
	if own, offset := now.Zone(); strings.EqualFold(own, parts[4]) {
		return rest, time.FixedZone("", offset)
	}
	return text, now.Location()
}

// whole reads digits that a pattern has matched, and nothing as zero.
func whole(digits string) int {
	number, _ := strconv.Atoi(digits)
	return number
}
