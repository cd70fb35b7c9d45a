package scheduler

import (
	"slices"

	"errand/scheduler/compare"
)

// Baseline is what a watch saw last.
type Baseline struct {
	Of       [4]string        `json:"of"` // what was watched, which an edit may change
	URL      string           `json:"url"`
	Password bool             `json:"password,omitempty"`
	Seen     *compare.Reading `json:"seen,omitempty"`  // nil in one of Errand 0.1.0
	Named    bool             `json:"named,omitempty"` // the part was a label or a heading, and not just mentioned
	// Derived says that extension 0.1.0 read it, whose lines are not those of a later one.
	Derived bool `json:"derived,omitempty"`
	// Lines are as Errand 0.1.0 picked them. They bridge an upgrade of the hub or the extension, and are then dropped.
	Lines []string `json:"lines,omitempty"`
}

// comparable reports whether the two were read in the same way.
func (b *Baseline) comparable(other Baseline) bool {
	return b.Seen != nil && b.Derived == other.Derived
}

// kept is the baseline after a check that found no change, or nil if that is this one. The lines stay, so that a change
// which came between two loads, and was taken for noise, is found by the next check.
func (b *Baseline) kept(seen Baseline) *Baseline {
	if !b.comparable(seen) {
		return &seen
	}
	if slices.Equal(b.Seen.Timed, seen.Seen.Timed) && b.Password == seen.Password {
		return nil
	}
	b.Seen.Timed = seen.Seen.Timed
	b.Password = seen.Password
	return b
}

// sight is one reading of a watched page.
type sight struct {
	Baseline
	released     []string
	status       int
	loginPage    bool
	loginAddress bool
}

func (s sight) empty() bool { return len(s.Seen.Lines) == 0 }

// since compares with a baseline, in the way in which that was read. Again may be nil.
func (s sight) since(known *Baseline, again *sight) compare.Difference {
	if known.comparable(s.Baseline) {
		earlier := *known.Seen
		earlier.Timed = s.Seen.Timed
		if again == nil {
			return s.Seen.Since(earlier, nil)
		}
		return s.Seen.Since(earlier, again.Seen)
	}
	if known.Seen != nil && !known.Derived {
		return nil // the extension was downgraded, and nothing can be compared
	}
	var next *compare.Reading
	if again != nil {
		next = again.asReleased()
	}
	return s.asReleased().Since(compare.Reading{Lines: compare.Bare(known.Lines)}, next)
}

// asReleased takes from the typed lines which ones are in the footer.
func (s sight) asReleased() *compare.Reading {
	inFooter := map[string]bool{}
	for _, line := range s.Seen.Lines {
		inFooter[line.Text] = line.Footer
	}
	lines := compare.Bare(s.released)
	for i, line := range lines {
		lines[i].Footer = inFooter[line.Text]
	}
	return &compare.Reading{Lines: lines, At: s.Seen.At}
}
