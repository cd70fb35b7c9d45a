package compare

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"errand/agent/browser"
)

const stampMark = "\x00"

var (
	subSecond = regexp.MustCompile(`[.,]|m|[µμ]`)
	rendering = regexp.MustCompile(`\b(?:generat|render|execut|gerad|gener|rendu|(?:page|pagina)\b.*\b(?:load|took|carreg|charg))`)
)

// Reading is what was watched, at one moment.
type Reading struct {
	Lines []Line    `json:"lines"`
	At    time.Time `json:"at"`
	// Timed holds the shapes of the lines whose duration has been seen to differ from load to load.
	Timed []string `json:"timed,omitempty"`
}

// Since returns how a reading differs from an earlier one, without what time or loading alone explains.
// Again is another load from a moment later, or nil.
func (r Reading) Since(earlier Reading, again *Reading) Difference {
	var twins map[int]int
	if again != nil {
		twins = counterparts(r.Lines, again.Lines)
	}
	before := Texts(earlier.Lines)
	for is, was := range counterparts(r.Lines, earlier.Lines) {
		change := change{was: earlier.Lines[was], is: r.Lines[is], earlier: earlier, now: r.At, alone: len(r.Lines) == 1}
		if twin, differs := twins[is]; differs {
			change.next = &again.Lines[twin]
		}
		if change.isNoise() {
			before[was] = change.is.Text
		}
	}
	return Between(before, Texts(r.Lines))
}

// HasDurations reports whether a second load could teach anything that lasts.
func (r Reading) HasDurations() bool {
	return slices.ContainsFunc(r.Lines, func(line Line) bool {
		return slices.ContainsFunc(parse(line.Text).figures, func(f figure) bool { return f.kind == isLapse })
	})
}

// TimedLines adds to what is known the shapes of the lines whose duration differs in another load.
func (r Reading) TimedLines(again Reading, known []string) []string {
	timed := slices.Clone(known)
	for i, twin := range counterparts(r.Lines, again.Lines) {
		one, other := parse(r.Lines[i].Text), parse(again.Lines[twin].Text)
		for _, found := range one.figures {
			if found.kind == isLapse && one.shape == other.shape && !slices.Contains(other.figures, found) {
				timed = append(timed, one.shape)
			}
		}
	}
	slices.Sort(timed)
	return slices.Compact(timed)
}

// counterparts finds, for lines that are not in the other list, the one that stands in their place there.
func counterparts(lines, others []Line) map[int]int {
	found := map[int]int{}
	for _, edit := range hunks(Texts(lines), Texts(others)) {
		if edit.start == edit.end || edit.newStart == edit.newEnd {
			continue
		}
		one, other := shapes(lines[edit.start:edit.end]), shapes(others[edit.newStart:edit.newEnd])
		if len(one) == len(other) {
			for i := range one {
				found[edit.start+i] = edit.newStart + i
			}
			continue
		}
		for _, pair := range common(one, other) {
			found[edit.start+pair[0]] = edit.newStart + pair[1]
		}
	}
	return found
}

func shapes(lines []Line) []string {
	found := make([]string, len(lines))
	for i, line := range lines {
		for _, stamp := range line.Stamps {
			line.Text = strings.Replace(line.Text, stamp.Text, "#", 1)
		}
		found[i] = parse(line.Text).shape
	}
	return found
}

// change is a line that reads differently than it did.
type change struct {
	was, is Line
	next    *Line // as the next load had it, if differently
	earlier Reading
	now     time.Time
	alone   bool // it is all that is watched, so that it differs at every load is no reason to ignore it
}

func (c change) isNoise() bool {
	for i := range min(len(c.was.Stamps), len(c.is.Stamps)) {
		was, is := c.was.Stamps[i], c.is.Stamps[i]
		if c.sameStamp(was, is) {
			c.was.Text = strings.Replace(c.was.Text, was.Text, stampMark, 1)
			c.is.Text = strings.Replace(c.is.Text, is.Text, stampMark, 1)
			c.next = withoutStamp(c.next, i)
		}
	}
	if c.was.Text == c.is.Text {
		return true
	}
	was, is := parse(c.was.Text), parse(c.is.Text)
	next := is
	if c.next != nil {
		next = parse(c.next.Text)
	}
	if next.shape != is.shape {
		return !c.alone // other words at every load, such as a tip or an advertisement
	}
	if was.shape != is.shape || len(was.figures) != len(is.figures) || len(next.figures) != len(is.figures) ||
		slices.Equal(was.figures, is.figures) {
		return false
	}
	for i, found := range is.figures {
		if !c.sameFigure(was.figures[i], found, found.text != next.figures[i].text, is.shape) {
			return false
		}
	}
	return true
}

func withoutStamp(line *Line, index int) *Line {
	if line == nil || index >= len(line.Stamps) {
		return line
	}
	return &Line{Text: strings.Replace(line.Text, line.Stamps[index].Text, stampMark, 1), Stamps: line.Stamps}
}

// sameStamp trusts the text over the markup where both readings spell out a time: a site may leave the markup stale.
func (c change) sameStamp(was, is browser.Stamp) bool {
	present := func(stamp, read time.Time) bool { return read.Sub(stamp).Abs() < clockBehind }
	if was.At.Equal(is.At) {
		return !namesAMoment(was.Text) || !namesAMoment(is.Text)
	}
	return present(was.At, c.earlier.At) && present(is.At, c.now)
}

// sameFigure is told whether the figure differs from load to load.
func (c change) sameFigure(was, is figure, restless bool, shape string) bool {
	switch {
	case was.text == is.text:
		return true
	case was.kind == isPast:
		return is.kind == isPast || is.kind == isToday || is.kind == isDate
	case was.kind == isToday:
		return is.kind == isPast
	case was.kind == isFuture && (is.kind == isFuture || is.kind == isToday):
		return restless || countsDown(was, is, c.now.Sub(c.earlier.At)) || c.timesTheLoad(is, shape)
	case was.kind == is.kind && (is.kind == isClock || is.kind == isDate):
		return restless || bothPresent(was, is, c.earlier.At, c.now)
	case is.kind == isLapse || is.kind == isFuture:
		return restless || c.timesTheLoad(is, shape)
	}
	return restless && !is.money && !c.alone
}

// timesTheLoad reports whether a duration is how long the page took to make.
func (c change) timesTheLoad(found figure, shape string) bool {
	if found.kind == isFuture { // "generated in 2 s"
		distance, _ := found.ahead()
		return distance < time.Minute && rendering.MatchString(shape)
	}
	return slices.Contains(c.earlier.Timed, shape) || rendering.MatchString(shape) ||
		c.is.Footer && subSecond.MatchString(found.text)
}
