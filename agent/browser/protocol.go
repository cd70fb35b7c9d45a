// Package browser holds the words that the hub and the extension share. The extension's TypeScript types and Zod
// schemas are generated from it.
//
// A socket carries JSON text messages. Each is an envelope with exactly one field set, and a reader ignores an
// envelope or a field that it does not know, so additions need no new protocol version.
//
//	extension: hello          hub: welcome, or a close code
//	hub: command              extension: reply, in any order, matched by id
//	hub: cancel               the command's reply still follows
//	hub: notice               a task needs the user, or no longer does
//	extension: beat           hub: beat
//	extension: stop           the user stopped a task from the page or from Chrome's debugger bar
//	extension: held           a request is held back, and no task is left to ask about it
package browser

import "errand/internal/failure"

// Protocol is the version that this hub speaks.
const Protocol = 1

// MaxMessageBytes bounds one socket message in either direction.
const MaxMessageBytes = 48 << 20

// Close codes tell the extension why the hub hung up.
const (
	CloseUnpaired = 4401 // the token is unknown or revoked: pair again
	CloseReplaced = 4409 // a newer connection holds this browser's token
	CloseProtocol = 4426 // the two sides share no protocol version
)

// DirectSession is the session of tool calls made outside any task. It needs no Begin.
const DirectSession = "direct"

// ExtensionMessage is what the extension sends.
type ExtensionMessage struct {
	Hello *Hello `json:"hello,omitempty"`
	Reply *Reply `json:"reply,omitempty"`
	Stop  *Stop  `json:"stop,omitempty"`
	Held  bool   `json:"held,omitempty" doc:"A request is held in a tab that no task has. The direct session's results list it."`
	Beat  bool   `json:"beat,omitempty"`
}

// HubMessage is what the hub sends.
type HubMessage struct {
	Welcome *Welcome `json:"welcome,omitempty"`
	Command *Command `json:"command,omitempty"`
	Cancel  string   `json:"cancel,omitempty" doc:"The id of a command to abandon."`
	Notice  *Notice  `json:"notice,omitempty"`
	Beat    bool     `json:"beat,omitempty"`
}

// Hello is the first message. The token travels here because a browser cannot set headers on a WebSocket.
type Hello struct {
	Protocol int    `json:"protocol"`
	Token    string `json:"token"`
	Version  string `json:"version" doc:"The extension's version."`
	Typed    bool   `json:"typed,omitempty" doc:"Its results have lines, controls, tabs, problems and receipts. Version 0.1.0 sends only their text."`
}

// Welcome accepts a Hello.
type Welcome struct {
	Protocol int      `json:"protocol"`
	Name     string   `json:"name" doc:"The browser's name on the hub."`
	Sessions []string `json:"sessions" nullable:"false" doc:"The sessions still live. The extension ends every other."`
}

// Command asks for one Op in the tab of a session.
type Command struct {
	ID        string `json:"id"`
	Session   string `json:"session" doc:"A task's id, or \"direct\". The extension remembers each session's tab."`
	TimeoutMS int    `json:"timeout_ms" doc:"Counted from receipt, since the two clocks may differ."`
	Once      bool   `json:"once,omitempty" doc:"Record the id before running, and answer a repeat from that record."`
	Repeat    bool   `json:"repeat,omitempty" doc:"This id may have been sent before."`
	Paced     bool   `json:"paced,omitempty" doc:"Type and scroll at a person's pace."`
	Fenced    bool   `json:"fenced,omitempty" doc:"Hold back a navigation's redirect to another host, and report it."`
	Guard     *Guard `json:"guard,omitempty"`
	MaxChars  int    `json:"max_chars" doc:"The most that the result's text may hold."`
	Op        Op     `json:"op"`
}

// Reply answers the Command with the same id.
type Reply struct {
	ID     string `json:"id"`
	Result Result `json:"result"`
}

// Stop asks the hub to stop the task of a session.
type Stop struct {
	Session string `json:"session"`
}

// Notice tells the user, whose panel may be closed, that a task waits for them.
type Notice struct {
	TaskID     string `json:"task_id"`
	Reason     string `json:"reason,omitempty" doc:"The task's status, such as waiting_user. Empty withdraws the notice."`
	Text       string `json:"text,omitempty"`
	ScheduleID string `json:"schedule_id,omitempty" doc:"Makes it a schedule's news: task_id is then the id of the news, and reason its event."`
	Title      string `json:"title,omitempty" doc:"The name of the schedule or the workflow."`
	NewsID     string `json:"news_id,omitempty" doc:"Makes it a workflow's news, which pops up once and waits for nothing. Its reason is its event."`
	ApprovalID string `json:"approval_id,omitempty" doc:"Of an action, which the notice itself can answer."`

	Failure *failure.Failure `json:"failure,omitempty" doc:"The text, for translations."`
}
