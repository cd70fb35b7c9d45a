package llm

import "errand/internal/failure"

// defineCause registers a sentence that says what went wrong. Its code is given where it is met.
func defineCause(key, english string) failure.Kind {
	return failure.Define("", "backend_"+key, english)
}

var (
	ngrokWarning = defineCause("ngrok_warning",
		"ngrok showed its warning page instead of passing the request on.")
	ngrokAllowance = defineCause("ngrok_allowance", "The ngrok account has used up its monthly allowance.")
	tunnelEmpty    = defineCause("tunnel_empty",
		"The tunnel is up, but the model server behind it does not answer.")
	ngrokOffline     = defineCause("ngrok_offline", "The ngrok tunnel is offline (ERR_NGROK_{error}).")
	cloudflareGaveUp = defineCause("cloudflare_gave_up",
		"Cloudflare gave up waiting for the model's first word.")
	cloudflareOffline = defineCause("cloudflare_offline",
		"The Cloudflare tunnel, or the server behind it, is offline.")
	hostRefused = defineCause("host_refused",
		"The server refuses this host name, as Ollama does behind a tunnel.")
	promptTooLarge  = defineCause("prompt_too_large", "The prompt is larger than the backend takes.")
	keyWanted       = defineCause("key_wanted", "The server wants a key.")
	keyRefused      = defineCause("key_refused", "The server does not accept the key.")
	noCredit        = defineCause("no_credit", "The account has no credit left.")
	dailyQuota      = defineCause("daily_quota", "The daily quota is used up.")
	noToolCalls     = defineCause("no_tool_calls", "This model or server does not take tool calls.")
	templateRefuses = defineCause("template_refuses",
		"The model's chat template refuses the order of these messages.")
	noVision        = defineCause("no_vision", "This model cannot see images.")
	stillLoading    = defineCause("still_loading", "The server is still loading the model.")
	noRoute         = defineCause("no_route", "The server has no such route.")
	noModel         = defineCause("no_model", "The server has no model \"{model}\".")
	outOfMemory     = defineCause("out_of_memory", "The model does not fit in the server's memory.")
	tooManyRequests = defineCause("too_many_requests", "The backend is taking no more requests for now.")
	moderated       = defineCause("moderated", "The provider's moderation refused the prompt.")
	accessDenied    = defineCause("access_denied", "The server denies access.")
	serverGaveUp    = defineCause("server_gave_up", "The server gave up waiting for the model.")
	notAvailable    = defineCause("not_available", "The server, or a proxy in front of it, says that the model is not available (HTTP {status}).")
	addressGone     = defineCause("address_gone", "The model is no longer at its address (HTTP 404).")
	serverFailed    = defineCause("server_failed", "The server failed.")
	requestRefused  = defineCause("request_refused", "The server refused the request.")
	notAnAPI        = defineCause("not_an_api",
		"What answers at this address (HTTP {status}) is not a model's API.")
	cannotReach   = defineCause("cannot_reach", "The hub cannot reach {host} ({reason}).")
	keyMalformed  = defineCause("key_malformed", "The key holds characters that no key has.")
	toolNotCalled = defineCause("tool_not_called",
		"The model answers, but did not call the tool that it was asked to.")
	actionNotGiven = defineCause("action_not_given",
		"The model answers, but not with the JSON action that it was asked for.")
	contextTooSmall = defineCause("context_too_small",
		"The model's context of {tokens} tokens is too small: a task needs {needed}.")
	settingTooSmall = defineCause("setting_too_small",
		"The backend's context is set to {tokens} tokens, which is too small: a task needs {needed}.")
	settingTooLarge = defineCause("setting_too_large",
		"The backend's context is set to {tokens} tokens, but the server gives the model only {given}.")
	noVectors      = defineCause("no_vectors", "The server did not answer with one vector for each text.")
	partUnreadable = defineCause("part_unreadable", "Part of the server's reply could not be read.")
	replyTooLong   = defineCause("reply_too_long", "The server's reply is far longer than its limit.")
	promptCut      = defineCause("prompt_cut", "Ollama cut the prompt to its context of {tokens} tokens.")
	noModelList    = defineCause("no_model_list", "What answers at this address has no list of models.")
	replyCut       = defineCause("reply_cut",
		"The model's reply was cut off by its limit of {tokens} tokens or by the end of the context, so nothing of it was run.")
	callUnfinished = defineCause("call_unfinished",
		"The model stopped in the middle of a tool call, so it was not run.")
	silentEnd = defineCause("silent_end",
		"The server ended its reply without a word, as LM Studio does when the prompt does not fit.")
	brokeOff      = defineCause("broke_off", "The reply broke off before its end.")
	failedMidway  = defineCause("failed_midway", "The server failed in the middle of its reply.")
	filtered      = defineCause("filtered", "The provider's content filter stopped the reply.")
	callMalformed = defineCause("call_malformed",
		"The model wrote a tool call that the server could not read.")
	redirected   = defineCause("redirected", "The server redirects to {address}.")
	noAnswer     = defineCause("no_answer", "The model gave no answer within {duration}.")
	serverSilent = defineCause("server_silent", "The server has gone silent, and does not answer a check either.")
	superseded   = failure.Define(string(CodeUnreachable), "backend_superseded", "The backend has changed, and is being asked again.")
	modelSlow    = failure.Define(string(CodeTimeout), "backend_model_slow", "The model is taking long. Its server answers, so the task goes on waiting.")
	serverSaid   = defineCause("server_said", "{cause} It said: “{said}”")
	emptyReply   = defineCause("empty_reply", "The model's reply was empty.")
	noRoom       = defineCause("no_room",
		"A context of {tokens} tokens has no room for a page beside the goal and the tools.")
)
