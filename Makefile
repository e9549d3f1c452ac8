LINTER_VERSION := 2.15.0
AXE_VERSION := 4.14.1
LINTER := bin/golangci-lint
WASM := GOOS=js GOARCH=wasm
WASM_PACKAGES := ./cmd/wasm/... ./cmd/worker/... ./web/... ./viz/... ./motion/...
FUZZTIME ?= 2m

.PHONY: run test lint bench fuzz dist tools

# Serve the page, and rebuild it on each change.
run:
	@go build -o bin/ ./cmd/devserver
	@bin/devserver $(FLAGS)

# MOTIONLAB_TEST_ALL=1 adds the long tests.
# Go shows the reason for a skip only under -v, so the tests collect their reasons in a file.
test:
	@mkdir -p bin && rm -f bin/skipped.txt
	go test -count=1 -timeout=40m ./...
	@if [ -s bin/skipped.txt ]; then sort -u bin/skipped.txt; fi

lint: $(LINTER)
	@unformatted=$$(gofmt -l .); [ -z "$$unformatted" ] || { echo "gofmt: $$unformatted"; exit 1; }
	go mod tidy -diff
	go build ./... && go vet ./...
	$(WASM) go build $(WASM_PACKAGES) && $(WASM) go vet $(WASM_PACKAGES)
	$(LINTER) run
	$(WASM) $(LINTER) run ./cmd/wasm/... ./cmd/worker/... ./web/... ./viz/...

# The timings and sizes of docs/performance.md. One package at a time, so that none disturbs another.
bench:
	go test -p=1 -run='^$$' -bench=Interpreter -benchtime=2000000x -count=5 ./motion
	go test -p=1 -run='^$$' -bench=. -count=5 ./motion/sim ./viz ./internal/analysis/... ./internal/format/...
	go test -run='^$$' -bench=. -timeout=20m ./motion/tape
	MOTIONLAB_TEST_ALL=1 go test -run='NextPaint|IdlePage|FirstDownload' -bench=. -benchtime=1x -timeout=40m -v ./e2e

fuzz:
	go test -run='^$$' -fuzz=FuzzParse -fuzztime=$(FUZZTIME) ./motion/scenario
	go test -run='^$$' -fuzz=FuzzLink -fuzztime=$(FUZZTIME) ./motion/scenario
	go test -run='^$$' -fuzz=FuzzTable -fuzztime=$(FUZZTIME) ./motion/table
	go test -run='^$$' -fuzz=FuzzOpen -fuzztime=$(FUZZTIME) ./internal/course
	go test -run='^$$' -fuzz=FuzzLesson -fuzztime=$(FUZZTIME) ./internal/course
	go test -run='^$$' -fuzz=FuzzTrace -fuzztime=$(FUZZTIME) ./internal/analysis/check
	go test -run='^$$' -fuzz=FuzzRead -fuzztime=$(FUZZTIME) ./internal/analysis/conform
	go test -run='^$$' -fuzz=FuzzAnswer -fuzztime=$(FUZZTIME) ./internal/analysis/conform
	go test -run='^$$' -fuzz=FuzzHex -fuzztime=$(FUZZTIME) ./internal/format/capture
	go test -run='^$$' -fuzz=FuzzMessage -fuzztime=$(FUZZTIME) ./motion/wire
	go test -run='^$$' -fuzz=FuzzCapture -fuzztime=$(FUZZTIME) ./internal/format/capture
	go test -run='^$$' -fuzz=FuzzCastLog -fuzztime=$(FUZZTIME) ./internal/format/recordcast
	go test -run='^$$' -fuzz=FuzzLoad -fuzztime=$(FUZZTIME) ./internal/format/gamefile
	go test -run='^$$' -fuzz=FuzzClean -fuzztime=$(FUZZTIME) ./internal/format/jsonl
	go test -run='^$$' -fuzz=FuzzBackup -fuzztime=$(FUZZTIME) ./web/internal/library
	go test -run='^$$' -fuzz=FuzzWith -fuzztime=$(FUZZTIME) ./web/internal/source

dist:
	go run ./internal/dist -version "$$(git describe --tags --always --dirty 2>/dev/null || echo '(devel)')"

tools: $(LINTER) bin/axe.min.js

$(LINTER):
	GOBIN="$(CURDIR)/bin" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$(LINTER_VERSION)

bin/axe.min.js:
	mkdir -p bin && cd bin && npm pack --silent axe-core@$(AXE_VERSION)
	tar -xzf bin/axe-core-$(AXE_VERSION).tgz -C bin --strip-components=1 package/axe.min.js
	rm bin/axe-core-$(AXE_VERSION).tgz
