package scheduler_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"errand/agent/ask"
	"errand/agent/risk"
	"errand/internal/failure"
	"errand/scheduler"
)

func TestAnApprovalIsToldInALanguage(t *testing.T) {
	french := failure.Language{
		"quoted": "« {words} »", "chrome.noticeUser": "Errand a besoin de vous", "concern.pay": "Payer", "tool.click_element": "Cliquer",
	}
	approval := ask.Approval{Summary: "In English.", Action: &ask.Details{
		Tool: "click_element", Concerns: []risk.Concern{risk.Pay}, Target: `[3] button "Buy $1", link "More"`, Address: "https://shop.test/",
		About: &ask.About{Row: "Green tea"}, Values: []ask.Value{{Name: "Note", Value: "private"}},
	}}
	news := scheduler.ApprovalNews(approval)

	told := news.In(french, approval)
	assert.Equal(t, "Errand a besoin de vous", told.Title)
	assert.Equal(t, "Payer\nCliquer « Buy $1 », « More »\nhttps://shop.test/\nGreen tea", told.Message)
	assert.Equal(t, news, news.In(nil, approval))
}
