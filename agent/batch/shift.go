package batch

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"errand/agent/tasks"
	"errand/agent/workflow"
)

// lookAgain is how often a batch looks for a browser of its own that has come back.
const lookAgain = time.Second

// shift is a stretch of work on a batch. One goroutine claims and settles all its rows, so none is handed out twice,
// and none begins after another has paused the batch.
type shift struct {
	*Runner
	batch workflow.Batch
	crew  *crew

	busy     map[int]bool // the numbers of the rows that are out
	next     *workflow.BatchRow
	ended    chan ending
	awaiting sync.WaitGroup

	// A conversation has one task at a time, so each tab needs its own. These are free.
	conversations []string
	failures      int  // one after the other
	untold        bool // a row has been settled since the user was last told
	stopped       bool // by the user, who needs no telling
}

// ending is what came of a row's try. With an error it had no task, or its task was lost.
type ending struct {
	row          workflow.BatchRow
	seat         string // the browser that it took a tab of
	conversation string
	task         tasks.Task
	err          error
}

// work runs rows until none is queued. A shutdown is no failure: the rows go on at the next start.
func (b *Runner) work(batch workflow.Batch, woken <-chan struct{}) error {
	batch, err := b.store.Batch(b.ctx, batch.OwnerID, batch.ID)
	if err != nil {
		return err
	}
	s := &shift{
		Runner: b, batch: batch, crew: newCrew(batch, b.browsers), busy: map[int]bool{},
		ended: make(chan ending), conversations: []string{batch.ConversationID},
	}
	ctx, cancel := context.WithCancel(b.ctx)
	defer s.awaiting.Wait()
	defer cancel()
	for {
		if err := s.handOut(ctx); err != nil {
			return err
		}
		if len(s.busy) == 0 {
			s.tell()
			return nil
		}
		if err := s.await(ctx, woken); err != nil {
			return err
		}
	}
}

// handOut starts rows while there is a free tab for the next one.
func (s *shift) handOut(ctx context.Context) error {
	for {
		free := s.crew.freest()
		if free == "" {
			return nil
		}
		if s.next == nil {
			row, err := s.claim(s.batch, slices.Collect(maps.Keys(s.busy)))
			if row == nil || err != nil {
				return err
			}
			if row.State != workflow.RowRunning {
				s.untold = true
				continue
			}
			s.next = row
		}
		seat := free
		if s.next.TaskID != "" || goesOn(*s.next) {
			seat = cmp.Or(s.next.BrowserID, s.batch.BrowserID)
		}
		if !s.crew.hasRoom(seat) {
			return nil
		}
		s.start(ctx, *s.next, seat)
		s.next = nil
	}
}

func (s *shift) start(ctx context.Context, row workflow.BatchRow, seat string) {
	end := ending{row: row, seat: seat}
	if last := len(s.conversations) - 1; last >= 0 {
		end.conversation = s.conversations[last]
		s.conversations = s.conversations[:last]
	}
	s.busy[row.Number] = true
	s.crew.take(seat)
	s.awaiting.Go(func() {
		end.task, end.err = s.runRow(ctx, s.batch, row, place{seat, end.conversation})
		select {
		case s.ended <- end:
		case <-ctx.Done():
		}
	})
}

// await returns once there may be a row to hand out.
func (s *shift) await(ctx context.Context, woken <-chan struct{}) error {
	var tick <-chan time.Time
	if len(s.crew.browsers) > 1 {
		tick = time.After(lookAgain)
	}
	select {
	case end := <-s.ended:
		return s.takeBack(end)
	case <-woken:
	case <-tick:
	case <-ctx.Done():
	}
	return ctx.Err()
}

func (s *shift) takeBack(end ending) error {
	if s.ctx.Err() != nil || s.store.Outage(end.err) != nil {
		return cmp.Or(end.err, s.ctx.Err())
	}
	row, task := end.row, end.task
	if end.err != nil {
		task = unstarted(row, end.err)
	}
	settle(&row, task)
	delete(s.busy, row.Number)
	s.conversations = append(s.conversations, cmp.Or(task.ConversationID, end.conversation))
	s.crew.free(end.seat, row.State == workflow.RowDone)
	s.untold = true
	s.stopped = s.stopped || task.Status == tasks.Stopped
	if lostItsBrowser(task) && s.crew.goOnWithout(end.seat) {
		return s.passOn(row)
	}
	s.failures++
	if row.State == workflow.RowDone {
		s.failures = 0
	}
	return s.store.SaveRow(s.ctx, row, "", pauseAfter(row, task, s.failures))
}

// passOn leaves a row to the other browsers, unless the site has or may have something of it.
func (s *shift) passOn(row workflow.BatchRow) error {
	batch, err := s.store.Batch(s.ctx, s.batch.OwnerID, s.batch.ID)
	if err != nil {
		return err
	}
	paused := batch.Counts[workflow.Held] > 0
	if row.State == workflow.RowFailed && !row.Sent && !paused {
		row.State = workflow.Queued
	}
	return s.store.SaveRow(s.ctx, row, "", nil)
}

func (s *shift) tell() {
	if s.untold && !s.stopped {
		s.tellIfOver(s.batch)
	}
}
