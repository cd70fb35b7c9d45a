package store

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/agent/act"
	"errand/agent/ask"
	"errand/agent/tasks"
	"errand/search"
)

// searchable is a history with its index.
type searchable struct {
	history
	index *search.History
	dir   string
}

func indexed(h history) *searchable {
	s := &searchable{history: h, dir: filepath.Join(h.TempDir(), "index")}
	s.open()
	h.Cleanup(func() { require.NoError(h, s.index.Close()) })
	return s
}

func (s *searchable) open() {
	var err error
	s.index, err = search.OpenHistory(s.Context(), s.Store, s.dir)
	require.NoError(s, err)
}

func (s *searchable) page(query string, window Window) []ListedConversation {
	require.Eventually(s, func() bool { return !s.index.Rebuilding() }, time.Minute, time.Millisecond)
	found, err := s.FindConversations(s.Context(), s.index, s.ownerID, query, window)
	require.NoError(s, err)
	return found
}

func (s *searchable) titles(query string) (titles []string) {
	for _, conversation := range s.page(query, Window{Limit: 50}) {
		titles = append(titles, conversation.Title)
	}
	return titles
}

func TestHistoryFindsAllThatWasSaid(t *testing.T) {
	s := indexed(newHistory(t))
	s.done(0, tasks.Task{Goal: "Water the plants"})
	task := s.begin(0, tasks.Task{Goal: "Pay the invoices"})
	assert.Equal(t, []string{task.Goal}, s.titles("invoice"), "while it is under way")

	require.NoError(t, s.AddRemark(t.Context(), tasks.Remark{ID: act.NewID(), OwnerID: s.ownerID, TaskID: task.ID, ThreadID: task.ID, Text: "Skip the plumber’s"}))
	assert.Equal(t, "Skip the plumber’s", s.page("plumber", Window{Limit: 5})[0].Excerpt)

	question, err := s.EnsureApproval(t.Context(), ask.Approval{ID: act.NewID(), OwnerID: s.ownerID, TaskID: task.ID, Kind: ask.Question, State: ask.Pending, Summary: "Which account?"})
	require.NoError(t, err)
	question.State, question.Answer = ask.Approved, "The one at Crédit Agricole"
	_, err = s.SettleApproval(t.Context(), question)
	require.NoError(t, err)
	assert.Equal(t, question.Answer, s.page("credit", Window{Limit: 5})[0].Excerpt)

	task.Status, task.Answer, task.EndedAt = tasks.Done, "Paid on bank.example: 绿茶, 12.50.", new(time.Now())
	require.NoError(t, s.SaveTask(t.Context(), &task))
	for _, query := range []string{`"plumber"`, "plumber?", "+plumber (account)", "PLUMB", "paying", "bank", "bank.example", "12.50", "茶", "the agricole pay"} {
		assert.Equal(t, []string{task.Goal}, s.titles(query), query)
	}
	for _, query := range []string{"plumber plants", "*", "text:/.*/", "\x00\xff"} {
		assert.Empty(t, s.titles(query), query)
	}
}

func TestHistoryFindsWordsWrittenApartOrAsOne(t *testing.T) {
	s := indexed(newHistory(t))
	const apart, asOne = "The e-mail didn’t open: 15 cm at 12.50", "The email didnt open: 15cm at 1250"
	s.done(0, tasks.Task{Goal: apart})
	s.done(0, tasks.Task{Goal: asOne})
	for _, query := range []string{"didnt open", "didn't open", "15cm", "15 cm", "email", "e-mail"} {
		assert.ElementsMatch(t, []string{apart, asOne}, s.titles(query), query)
	}
	assert.Equal(t, []string{apart}, s.titles("12.50"))
	assert.Equal(t, []string{asOne}, s.titles("1250"))

	task := s.begin(0, tasks.Task{Goal: "Fetch the report"})
	task.Status, task.Answer, task.EndedAt = tasks.Done, "It wasn't there.", new(time.Now())
	require.NoError(t, s.SaveTask(t.Context(), &task))
	assert.Equal(t, task.Answer, s.page("wasnt", Window{Limit: 5})[0].Excerpt)
}

func TestHistoryKeepsOwnersApart(t *testing.T) {
	s := indexed(newHistory(t))
	bob, err := s.AddUser(t.Context(), "Bob", false)
	require.NoError(t, err)
	bobs := &searchable{history: history{s.Store, t, bob.ID}, index: s.index}
	s.done(0, tasks.Task{Goal: "Order sencha"})
	bobs.done(0, tasks.Task{Goal: "Order coffee"})
	assert.Equal(t, []string{"Order sencha"}, s.titles("order"))
	assert.Equal(t, []string{"Order coffee"}, bobs.titles("order"))
	assert.Empty(t, s.titles("coffee"))
}

// spyingStore counts the matches of the index, before the rows have had their say.
type spyingStore struct {
	*Store
	offered int
}

func (s *spyingStore) LastUsed(ctx context.Context, ownerID string, among []string, before string, limit int) ([]string, error) {
	s.offered += len(among)
	return s.Store.LastUsed(ctx, ownerID, among, before, limit)
}

func TestWhatIsRemovedLeavesTheHistoryIndex(t *testing.T) {
	h := newHistory(t)
	spy := &spyingStore{Store: h.Store}
	index, err := search.OpenHistory(t.Context(), spy, t.TempDir())
	require.NoError(t, err)
	defer func() { require.NoError(t, index.Close()) }()
	held := func(ownerID, word string) int {
		spy.offered = 0
		_, err := index.Find(t.Context(), ownerID, word, "", 10)
		require.NoError(t, err)
		return spy.offered
	}
	bob, err := h.AddUser(t.Context(), "Bob", false)
	require.NoError(t, err)
	history{h.Store, t, bob.ID}.done(0, tasks.Task{Goal: "tea"})
	h.done(100, tasks.Task{Goal: "tea"})
	removed := h.done(0, tasks.Task{Goal: "tea"})
	require.Equal(t, 2, held(h.ownerID, "tea"))
	require.Equal(t, 1, held(bob.ID, "tea"))

	require.NoError(t, h.RemoveConversation(t.Context(), h.ownerID, removed.ConversationID))
	assert.Equal(t, 1, held(h.ownerID, "tea"))
	h.prune(Cutoffs{Tasks: daysAgo(30)})
	assert.Zero(t, held(h.ownerID, "tea"))
	require.NoError(t, h.RemoveUser(t.Context(), bob.ID))
	assert.Zero(t, held(bob.ID, "tea"))
}

func TestHistoryIndexIsACache(t *testing.T) {
	s := indexed(newHistory(t))
	s.done(0, tasks.Task{Goal: "Order sencha"})
	require.Len(t, s.titles("order"), 1)
	s.done(0, tasks.Task{Goal: "Order assam"})
	reopen := func(meanwhile func()) {
		require.NoError(t, s.index.Close())
		meanwhile()
		s.TakeChangedConversations() // a new process knows of no change
		s.open()
	}
	reopen(func() {})
	assert.False(t, s.index.Rebuilding(), "it was closed on these rows")
	assert.Equal(t, []string{"Order assam", "Order sencha"}, s.titles("order"))

	reopen(func() { s.done(0, tasks.Task{Goal: "Order oolong"}) })
	assert.Len(t, s.titles("order"), 3)
	reopen(func() { require.NoError(t, os.RemoveAll(s.dir)) })
	assert.Len(t, s.titles("order"), 3)
}

func TestTheFirstReleasesHistoryIsIndexed(t *testing.T) {
	t.Parallel()
	rows := upgraded(t, func(insert func(string, columns)) {
		insert("conversations", columns{"id": "c", "title": "Tea", "last_task_id": "a1"})
		insert("tasks", columns{"id": "a1", "conversation_id": "c", "answer": "Sencha is cheapest."})
	})
	assert.Equal(t, []string{"Tea"}, indexed(history{rows, t, "ada"}).titles("sencha?"))
}

func TestHistoryIsPagedInOrderHoweverManyMatch(t *testing.T) {
	h := newHistory(t)
	random := rand.New(rand.NewPCG(1, 2))
	conversations := make([]Conversation, 1200)
	for i := range conversations {
		moment := 0x01990000 + random.IntN(1<<(4*(i%5))) // a fifth are of the same minute
		conversations[i] = Conversation{
			ID: act.NewID(), OwnerID: h.ownerID, LastTaskID: fmt.Sprintf("%08x-%04x", moment, i),
			Title: fmt.Sprintf("all third%d rare%03d", i%3, i%100),
		}
	}
	require.NoError(t, h.writer.CreateInBatches(conversations, 50).Error)
	slices.SortFunc(conversations, func(a, b Conversation) int { return strings.Compare(b.LastTaskID, a.LastTaskID) })
	s := indexed(h)
	for _, query := range []string{"all", "all third1", "rare007", "third2 rare0"} {
		var want, got []string
		for _, c := range conversations {
			if !slices.ContainsFunc(strings.Fields(query), func(word string) bool { return !strings.Contains(c.Title, word) }) {
				want = append(want, c.LastTaskID)
			}
		}
		for window := (Window{Limit: 170}); len(got)%window.Limit == 0; window.Before = got[len(got)-1] {
			page := s.page(query, window)
			require.NotEmpty(t, page, query)
			for _, c := range page {
				got = append(got, c.LastTaskID)
			}
		}
		assert.Equal(t, want, got, query)
	}
}
