package api

import (
	"context"
	"net/http"
	"strings"
	"unicode"

	"errand/hub/auth"
	"errand/hub/store"
	"errand/internal/words"
)

// Person is someone who uses the hub.
type Person struct {
	store.User
	Joined bool `json:"joined" doc:"They have set a password."`
}

func personOf(user store.User) Person { return Person{user, user.PasswordHash != ""} }

// NewPerson invites someone.
type NewPerson struct {
	Name  string `json:"name" maxLength:"64" pattern:"\\S" patternDescription:"not blank"`
	Admin bool   `json:"admin,omitempty"`
}

// Invitation is a new person, and the link with which they join.
type Invitation struct {
	Person
	Link auth.Link `json:"link"`
}

// PersonEdit changes a person's rights.
type PersonEdit struct {
	Admin bool `json:"admin"`
}

func (s *Server) mountPeople() {
	route(s, admins, op(http.MethodGet, "/people", "listPeople", "List the people"), s.listPeople)
	route(s, admins, creates("/people", "invite", "Invite someone, with a link that works once"), s.invite)
	route(s, admins, op(http.MethodPatch, "/people/{id}", "editPerson", "Give or take admin rights"), s.editPerson)
	route(s, admins, creates("/people/{id}/link", "newLink", "Make a link that sets a person's password, once"), s.newLink)
	route(s, admins, op(http.MethodDelete, "/people/{id}", "removePerson", "Remove a person, with all that is theirs"), s.removePerson)
}

func (s *Server) listPeople(ctx context.Context, _ auth.Caller, _ *nothing) (*withBody[List[Person]], error) {
	users, err := s.Store.Users(ctx)
	items := make([]Person, len(users))
	for i, user := range users {
		items[i] = personOf(user)
	}
	return list(items, err)
}

// tidyName keeps out names that look alike and are not.
func tidyName(written string) (string, error) {
	name := words.Line(written)
	if strings.ContainsFunc(name, unicode.IsControl) {
		return "", invalid("name", nameUnshowable.New())
	}
	return name, nil
}

func (s *Server) invite(ctx context.Context, _ auth.Caller, in *withBody[NewPerson]) (*withBody[Invitation], error) {
	name, err := tidyName(in.Body.Name)
	if err != nil {
		return nil, err
	}
	if name == "" {
		return nil, invalid("name", nameNeeded.New())
	}
	user, err := s.Store.AddUser(ctx, name, in.Body.Admin)
	if err != nil {
		return nil, err
	}
	link, err := s.Auth.NewLink(ctx, user.ID, s.PublicURL, auth.InvitationLife)
	return reply(Invitation{personOf(user), link}, err)
}

func (s *Server) editPerson(ctx context.Context, _ auth.Caller, in *idAndBody[PersonEdit]) (*withBody[Person], error) {
	if err := s.Store.SetAdmin(ctx, in.ID, in.Body.Admin); err != nil {
		return nil, err
	}
	user, err := s.Store.User(ctx, in.ID)
	return reply(personOf(user), err)
}

func (s *Server) newLink(ctx context.Context, _ auth.Caller, in *byID) (*withBody[auth.Link], error) {
	user, err := s.Store.User(ctx, in.ID)
	if err != nil {
		return nil, err
	}
	hub, err := s.Store.EnsureHub(ctx)
	if err != nil {
		return nil, err
	}
	life := auth.InvitationLife
	if user.PasswordHash != "" || user.ID == hub.OwnerID {
		life = auth.SetupLife // this one opens an account that is in use, as the first admin's is from the start
	}
	return reply(s.Auth.NewLink(ctx, user.ID, s.PublicURL, life))
}

func (s *Server) removePerson(ctx context.Context, _ auth.Caller, in *byID) (*nothing, error) {
	if err := s.Store.LockOut(ctx, in.ID); err != nil {
		return nil, err
	}
	paired, err := s.Store.Browsers(ctx, in.ID)
	if err != nil {
		return nil, err
	}
	for _, browser := range paired {
		s.dismiss(browser.ID)
	}
	defer s.Memory.Resync()
	return nil, s.Scheduler.RemoveOwner(in.ID, func() error { return s.Store.RemoveUser(ctx, in.ID) })
}
