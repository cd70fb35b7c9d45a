package store

import (
	"cmp"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"gorm.io/gorm"
)

// longestGroup bounds how long a write waits for those that join it.
const longestGroup = 4 * time.Millisecond

var errPanicked = errors.New("the write panicked")

// committer lets writes that would wait for each other share a commit, and so one wait for the disk. Each still
// happens whole or not at all, and none returns before it is durable. A write that is alone waits for nobody.
type committer struct {
	waiting atomic.Int32
	turn    sync.Mutex
	open    *commitGroup
}

type commitGroup struct {
	tx    *gorm.DB
	began time.Time
	ended chan struct{}
	err   error // set before ended is closed
}

func (c *committer) run(db *gorm.DB, change func(tx *gorm.DB) error) error {
	group, err := c.join(db, change)
	if group == nil {
		return err
	}
	<-group.ended // also after a refusal, which may rest on the group's earlier writes
	return cmp.Or(group.err, err)
}

// await returns once every write that has begun is committed or undone.
func (c *committer) await() {
	c.turn.Lock()
	group := c.open
	c.turn.Unlock()
	if group != nil {
		<-group.ended
	}
}

func (c *committer) join(db *gorm.DB, change func(tx *gorm.DB) error) (group *commitGroup, err error) {
	c.waiting.Add(1)
	c.turn.Lock()
	defer c.turn.Unlock()
	c.waiting.Add(-1)

	first := c.open == nil
	if first {
		tx := db.Begin()
		if tx.Error != nil {
			return nil, tx.Error
		}
		c.open = &commitGroup{tx: tx, began: time.Now(), ended: make(chan struct{})}
	} else if err := c.open.tx.Exec("SAVEPOINT joined").Error; err != nil {
		c.abandon(err)
		return nil, err
	}
	group, err = c.open, errPanicked
	defer func() { c.settle(first, err) }()
	return group, change(group.tx)
}

// settle keeps or undoes the latest write, and commits unless another is about to join.
func (c *committer) settle(first bool, failure error) {
	tx := c.open.tx
	var broken error
	switch {
	case first:
		broken = failure
	case failure == nil:
		broken = tx.Exec("RELEASE SAVEPOINT joined").Error
	case cmp.Or(tx.Exec("ROLLBACK TO SAVEPOINT joined").Error, tx.Exec("RELEASE SAVEPOINT joined").Error) != nil:
		// The database has undone everything, as it does when the disk is full.
		broken = fmt.Errorf("a write in the same commit failed: %w", failure)
	}
	switch {
	case broken != nil:
		c.abandon(broken)
	case c.waiting.Load() == 0 || time.Since(c.open.began) > longestGroup:
		c.end(tx.Commit().Error)
	}
}

func (c *committer) abandon(cause error) {
	c.open.tx.Rollback()
	c.end(cause)
}

func (c *committer) end(err error) {
	c.open.err = err
	close(c.open.ended)
	c.open = nil
}
