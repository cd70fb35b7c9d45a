package llm

import (
	"cmp"

	"errand/internal/failure"
)

// defineCure registers a sentence that says what to do. It follows its cause.
func defineCure(key, english string) failure.Kind {
	return failure.Define("", "cure_"+key, "{cause} "+english)
}

var (
	cureOverflow = defineCure("overflow",
		"Give the model a larger context on its server, or set the backend's context size to what it really has.")
	cureServer = defineCure("server", "Try again; if it lasts, look at the server's log.")
	cureTunnel = defineCure("tunnel",
		"Start the notebook or tunnel again, and paste its address if that has changed.")
	cureGateway   = defineCure("gateway", "Start the model server or its tunnel again, and paste the address if that has changed.")
	cureProxyTime = defineCure("proxy_time", "Check that the model server runs. If it is only slow, raise the time limit of the proxy in front of it.")
	cureSilent    = defineCure("silent", "If its tunnel has ended, start it again and paste the new address.")
	cureAskAdmin  = defineCure("ask_admin", "Ask an admin of this hub to see to the backend.")
	cureAddress   = defineCure("address", "Check the address: it is the API's base, and usually ends in /v1.")
	cureHeader    = defineCure("header",
		"A proxy on the way drops the ngrok-skip-browser-warning header; let it through.")
	cureAllowance      = defineCure("allowance", "Use cloudflared instead, or a larger ngrok plan.")
	curePort           = defineCure("port", "Start the model server again, on the port that the tunnel points to.")
	cureSmallerOrNgrok = defineCure("smaller_or_ngrok", "Use a smaller model or context, or ngrok instead.")
	cureHostHeader     = defineCure("host_header",
		"Start ngrok with --host-header=localhost:11434, or cloudflared with --http-host-header localhost:11434.")
	cureAddKey   = defineCure("add_key", "Add the key to this backend.")
	cureRightKey = defineCure("right_key", "Paste the right key into this backend.")
	cureCredit   = defineCure("credit", "Add credit with the provider, or use another backend.")
	cureTomorrow = defineCure("tomorrow", "Wait until tomorrow, or use another model or backend.")
	cureToolsOn  = defineCure("tools_on",
		"Set the tool mode to auto or json, or turn tools on (vLLM: --enable-auto-tool-choice and --tool-call-parser; llama-server: --jinja).")
	cureJSON         = defineCure("json", "Set the tool mode to json.")
	cureVision       = defineCure("vision", "Choose a vision model; llama-server also needs its --mmproj file.")
	cureWait         = defineCure("wait", "Wait a moment.")
	cureInstall      = defineCure("install", "Choose one from its list, or install it (Ollama: ollama pull).")
	cureSmaller      = defineCure("smaller", "Use a smaller model or context.")
	cureConcurrency  = defineCure("concurrency", "Wait a moment, or lower its limit of concurrent requests.")
	cureOtherBackend = defineCure("other_backend", "Use another backend for this task.")
	cureAccess       = defineCure("access", "Check the key, and that it may use this model.")
	cureSettings     = defineCure("settings",
		"Check the backend's model and settings, or try the other tool mode.")
	curePlainHTTP   = defineCure("plain_http", "Start the address with http:// instead of https://.")
	cureCertificate = defineCure("certificate",
		"Give the server a certificate that the hub's machine trusts.")
	curePasteAgain   = defineCure("paste_again", "Paste it again.")
	cureStart        = defineCure("start", "Start the model server, or correct its address.")
	cureLocalNetwork = defineCure("local_network",
		"If that machine is on, allow errand under System Settings, Privacy & Security, Local Network, or start the hub from Terminal.")
	cureToolModel = defineCure("tool_model",
		"Set the tool mode to auto or json, or choose a model that is trained for tools.")
	cureSchema = defineCure("schema",
		"Choose a stronger model, or a server that can hold replies to a JSON schema.")
	cureRaiseSetting = defineCure("raise_setting", "Raise the setting, or clear it.")
	cureEmbeddings   = defineCure("embeddings",
		"Use an embedding model; start llama-server with --embeddings.")
	cureRetry       = defineCure("retry", "Try again.")
	cureModelServer = defineCure("model_server", "Check that the address is that of a model server.")
	cureReplyLimit  = defineCure("reply_limit",
		"Raise the backend's reply limit, or use a model that thinks less.")
	cureStronger  = defineCure("stronger", "Try again, or use a stronger model.")
	cureMemory    = defineCure("memory", "Look at the server's log: it may have run out of memory.")
	cureRetryJSON = defineCure("retry_json", "Try again, or set the tool mode to json.")
	cureRedirect  = defineCure("redirect",
		"If that is your model server, use that address; a login page in front of it must let the hub through.")
	cureTimeout  = defineCure("timeout", "Use a smaller model or context, or raise the backend's time-out.")
	cureOllama   = defineCure("ollama", "For a larger context, start Ollama with OLLAMA_CONTEXT_LENGTH=8192.")
	cureLlamaCpp = defineCure("llama_cpp", "For a larger context, start llama-server with -c 8192 -np 1.")
	cureLMStudio = defineCure("lm_studio",
		"For a larger context, load the model in LM Studio with a context length of 8192.")
	cureVLLM         = defineCure("vllm", "For a larger context, start vLLM with --max-model-len 8192.")
	cureLargerModel  = defineCure("larger_model", "Choose a model with a larger context.")
	cureClearSetting = defineCure("clear_setting", "Clear the setting.")
	cureListed       = defineCure("listed", "Its list starts with: {models}.")
	cureUseAddress   = defineCure("use_address", "Use the address {address}.")
	cureOtherModel   = defineCure("other_model", "Try another model, or the other tool mode.")
	cureShorten      = defineCure("shorten", "Give the model a larger context, or shorten the goal.")
)

// anyonesCures need no admin.
var anyonesCures = []failure.Kind{{}, cureWait, cureTomorrow, cureOtherBackend, cureRetry, cureStronger, cureOtherModel}

func cureContext(server string) failure.Kind {
	return cmp.Or(map[string]failure.Kind{
		ollama:   cureOllama,
		llamaCpp: cureLlamaCpp,
		lmStudio: cureLMStudio,
		vLLM:     cureVLLM,
	}[server], cureLargerModel)
}
