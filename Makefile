.PHONY: test test-go test-extension test-postgres prove prove-brief prove-examples widgets widgets-brief bench-batch lint bundle generate fresh release

# As in a release, so that the tests' binaries, the generator and the linter all share one set of compiled packages.
export CGO_ENABLED := 0
export GOFLAGS += -trimpath

# SQLite's translated C runs ten times slower under the race detector, so it is left out. Its driver must stay in: it
# uses sync.Map, whose unchecked copy would be linked for the whole program and raise false alarms.
RACE_TEST := go test -race $(foreach package,sqlite/lib libc,-gcflags=modernc.org/$(package)=-race=false)

NODE_MODULES := extension/node_modules/.package-lock.json
WIDGET_MODULES := extension/tests/widgets/node_modules/.package-lock.json

# The packages whose own tests run goroutines side by side. The others meet the race detector in hub/e2e.
CONCURRENT := ^errand/(hub|hub/.*|agent|agent/(act|batch|direct|llm)|scheduler|scheduler/webhook|search)$$

test: test-go test-extension

# GO_TAGS=realservers adds the tests that need Ollama and llama-server; see docs/contributing.md.
test-go: bundle
	CHROMIUM=$$(.ci/chromium) && export CHROMIUM && \
		go test -tags '$(GO_TAGS)' $$(go list ./... | grep -Ev '$(CONCURRENT)') && \
		CGO_ENABLED=1 $(RACE_TEST) -parallel 4 -timeout 30m -tags '$(GO_TAGS)' $$(go list ./... | grep -E '$(CONCURRENT)')

test-extension: bundle
	CHROMIUM=$$(.ci/chromium) && export CHROMIUM && cd extension && npm test

# The store's and the scheduler's tests again, on PostgreSQL, and those that need it.
test-postgres:
	CGO_ENABLED=1 .ci/postgres $(RACE_TEST) -tags postgres ./hub/store/... ./hub/backup

# Real applications, judged by their own data. APP, JOB, TEACHING and CONDITION choose runs; see docs/proving.md.
prove: $(if $(ERRAND_BINARY),$(NODE_MODULES),bundle)
	CHROMIUM=$$(.ci/chromium) && export CHROMIUM && \
		cd extension && npx vitest run --config tests/proving/vitest.config.ts proving.test

prove-brief: export APP = django,gitea
prove-brief: export JOB = create,pull
prove-brief: export TEACHING = hand
prove-brief: export CONDITION = values,grown,lost
prove-brief: prove

# The workflows of docs/examples.md, made in the side panel and run on a schedule. EXAMPLE chooses some.
prove-examples: $(if $(ERRAND_BINARY),$(NODE_MODULES),bundle)
	CHROMIUM=$$(.ci/chromium) && export CHROMIUM && \
		cd extension && npx vitest run --config tests/proving/vitest.config.ts examples.test

# Real libraries' widgets, judged by their own values. WIDGET chooses some by a pattern.
widgets: $(if $(ERRAND_BINARY),$(NODE_MODULES),bundle) $(WIDGET_MODULES)
	CHROMIUM=$$(.ci/chromium) && export CHROMIUM && \
		cd extension && npx vitest run --config tests/widgets/vitest.config.ts --testNamePattern '$(WIDGET)'

widgets-brief: WIDGET = ^(antd.fields|tabulator|codemirror|flatpickr|tagify|nouislider|shoelace.toggles|toastify)
widgets-brief: widgets

# A batch's rows beside a plain Playwright script's, in Django's admin; see docs/benchmarks.md.
bench-batch: $(if $(ERRAND_BINARY),$(NODE_MODULES),bundle)
	CHROMIUM=$$(.ci/chromium) && export CHROMIUM && \
		cd extension && npx vitest run --config bench/batch/vitest.config.ts

# The linter's cache holds the paths of the checkout that filled it, so each checkout has its own.
lint: export GOLANGCI_LINT_CACHE ?= $(CURDIR)/.cache/lint
lint: $(NODE_MODULES)
	golangci-lint run --build-tags realservers,postgres
	cd extension && npm run --silent lint && npm run --silent typecheck

bundle: $(NODE_MODULES)
	cd extension && npm run --silent build

generate: $(NODE_MODULES)
	cd extension && npm run --silent generate

release:
	rm -rf dist
	go run ./cmd/release

# Fails when a committed generated file is not what its source gives.
fresh:
	$(MAKE) generate
	$(MAKE) bundle
	go mod tidy -diff
	@stale=$$(git status --porcelain -- extension/dist extension/src/gen); \
		test -z "$$stale" || { echo "Run 'make generate bundle' and commit:"; echo "$$stale"; exit 1; }

$(NODE_MODULES): extension/package-lock.json
	cd extension && npm ci

$(WIDGET_MODULES): extension/tests/widgets/package-lock.json
	cd extension/tests/widgets && npm ci --ignore-scripts
