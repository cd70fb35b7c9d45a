package search

import "errand/internal/failure"

// RefusedError says what is wrong with a memory or a file that was handed in.
type RefusedError struct{ Why *failure.Failure }

func (e RefusedError) Error() string { return e.Why.Message }

func (e RefusedError) Unwrap() error { return e.Why }

var tooSlow = failure.Define("", "memory_embeddings_slow", "the embeddings backend gave no answer within {duration}")

var mistake = failure.Mistakes("memory_")

// What may be wrong with a memory.
var (
	unknownType   = mistake("unknown_type", "type {type} is none of preference, extracted_data, page_summary, workflow_learning and conversation")
	blankText     = mistake("blank_text", "text is blank")
	longText      = mistake("long_text", "text is longer than {limit} characters; split it")
	longTitle     = mistake("long_title", "title is longer than {limit} characters")
	badURL        = mistake("bad_url", "url {url} is no http or https address of at most {limit} characters")
	badImportance = mistake("bad_importance", "importance {value} is not between 0 and 1")
	notOwnWords   = mistake("not_own_words", "only the user's own words can be a preference")
	badSites      = mistake("bad_sites", "sites {sites} are not all host names")
	badTime       = mistake("bad_time", "{name} {value} is no time such as 2026-01-31T09:30:00Z")
	wrongType     = mistake("wrong_type", "{name} cannot be a JSON {type}")
)

// What may be wrong with a file of them.
var (
	notImported  = mistake("not_imported", "Nothing was imported: {cause}.")
	inMemory     = mistake("in_memory", "memory {number} of {count}: {cause}")
	notUTF8      = mistake("not_utf8", "the file is not UTF-8 text; save it as UTF-8")
	notAnExport  = mistake("not_an_export", `this is no export of memories, which is one JSON object with "format": "`+archiveFormat+`"`)
	newerVersion = mistake("newer_version", "the file has version {version}, and this Errand reads up to {most}; update Errand")
	badVersion   = mistake("bad_version", `"version" must be a number such as 1, without quotation marks`)
	noList       = mistake("no_list", `the list "memories" is missing`)
)
