package token

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

const (
	app        = "https://app.test"
	one, other = "9f86d081884c7d659a2feaa0c55ad015", "Qm3xT7vLp0aZr8KdWc2YhN5b"
)

func TestTokensAreLeftOut(t *testing.T) {
	for address, bare := range map[string]string{
		"/?_task=logout&_token=" + other:                           "/?_task=logout",
		"/doku.php?id=start&do=logout&sectok=ab12":                 "/doku.php?id=start&do=logout",
		"/post.php?post=7&action=trash&_wpnonce=1234567890":        "/post.php?post=7&action=trash",
		"/cart;jsessionid=ABCDEF.node1?item=4":                     "/cart?item=4",
		"/(S(lit3py55t21z5v55vlm25s55))/orders.aspx":               "/orders.aspx",
		"/view.php?f=2&sid=" + one:                                 "/view.php?f=2",
		"/a?PHPSESSID=" + one + "#top":                             "/a#top",
		"/a?__RequestVerificationToken=x":                          "/a",
		"/w?action=watch&token=" + one + "%2B%5C":                  "/w?action=watch",
		"/f.pdf?v=2&Expires=1790000000&Signature=" + other:         "/f.pdf?v=2",
		"/f?X-Amz-Date=20261230T080000Z&X-Amz-Signature=" + one:    "/f",
		"/f?pass=eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.c2ln":        "/f",
		"/del?id=5&k=" + one:                                       "/del?id=5",
		"/#access_token=" + other:                                  "/",
		"/#/inbox?folder=2&csrfToken=" + one:                       "/#/inbox?folder=2",
		"/login?next=%2Fdel%3Fid%3D5%26csrf%3D" + one + "&lang=fr": "/login?next=%2Fdel%3Fid%3D5&lang=fr",
		"/logout/form_key/" + other:                                "/logout/form_key/",
	} {
		assert.Equal(t, app+bare, Without(app+address))
		for _, stored := range []string{Blanked(app + address), Mark(app+address, true), Mark(app+address, false)} {
			assert.NotContains(t, stored, one)
			assert.NotContains(t, stored, other)
		}
		assert.Equal(t, Blanked(app+address), Blanked(Blanked(app+address)))
		assert.True(t, Same(Mark(app+address, true), app+address), address)
	}
}

func TestWhatNamesARecordStays(t *testing.T) {
	for _, address := range []string{
		"/a?stock_id=5", "/a?assessment=7", "/talks?session=42", "/talks?session_id=42", "/coins?token=ETH", "/a?token_id=" + one,
		"/a?id=" + one, "/a?orderId=" + other, "/a?doc=" + one, "/docs/" + other + "/edit", "/a?announcement=3", "/a?expires=2027",
		"/talks?session=123e4567-e89b-12d3-a456-426614174000", "/a?ticket=OPS-1234", "/a?title=my-post-about-2026-plans",
		"/a?sectok=${key}", "/a?q=a%20b&&flag#", "/a?", "/a;view=list", "/a?author=ada",
	} {
		for _, stored := range []string{Without(app + address), Blanked(app + address), Mark(app+address, true)} {
			assert.Equal(t, app+address, stored)
		}
	}
	assert.Equal(t, app+"/form?token="+one, Start(app+"/form?token="+one))
	assert.Equal(t, app+"/form?page=2", Start(app+"/form?page=2&token="+one))
}

func TestWhatMayBeEitherIsKeptAsADigest(t *testing.T) {
	for _, before := range []string{"/logout?guard=", "/share?token=", "/posts/7/delete/", "/del?id=5&check="} {
		mark := Mark(app+before+one, before != "/logout?guard=")
		assert.NotContains(t, mark, one)
		assert.Equal(t, mark, Mark(mark, true))
		assert.True(t, Same(mark, app+before+one))
		assert.False(t, Same(mark, app+before+other))
		assert.True(t, Alike(mark, app+before+other))
	}
	assert.False(t, Alike(app+"/a?id="+one, app+"/a?id="+other))
}

func TestBlanksAreFilledFromThePage(t *testing.T) {
	wanted := Blanked(app + "/del?id=5&_wpnonce=old")
	for want, links := range map[string][]string{
		"/del?id=5&_wpnonce=five":    {app + "/del?id=4&_wpnonce=four", app + "/del?id=5&_wpnonce=five"},
		"/del?id=5&_wpnonce=session": {app + "/logout?_wpnonce=session", "https://app.test:81/?_wpnonce=foreign"},
		"/del?id=5":                  {app + "/del?id=4&_wpnonce=four", app + "/del?id=6&_wpnonce=six"},
	} {
		assert.Equal(t, app+want, Filled(wanted, links))
	}
}
