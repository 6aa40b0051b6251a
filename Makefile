# Run `make` for the targets. run, test and install need only Go.

# Set these on the command line, as in `make package ARCH=x86_64`.
ARCH := arm64
ADDR := 127.0.0.1:8080
FUZZTIME := 5m
# A section of the benchmarks, to run only that one.
BENCH :=
# A wrapper that supplies Docker to the integration tests, and flags for them.
ENGINE :=
TESTFLAGS :=

# Tools are fetched into .tools by the target that needs them.
TOOLS := $(CURDIR)/.tools
GOLANGCI_LINT := $(TOOLS)/golangci-lint-v2.15.0/golangci-lint
GOVULNCHECK := $(TOOLS)/govulncheck-v1.10.0/govulncheck
SAM := $(TOOLS)/aws-sam-cli-1.170.0/bin/sam
MOTO := $(TOOLS)/moto-5.2.5/bin/moto_server

# Checks run with dummy keys and an endpoint that is nobody's, so they can't reach AWS.
OFFLINE := env -u AWS_PROFILE -u AWS_SESSION_TOKEN AWS_ACCESS_KEY_ID=test AWS_SECRET_ACCESS_KEY=test \
	AWS_REGION=us-east-1 AWS_DEFAULT_REGION=us-east-1 AWS_ENDPOINT_URL=http://127.0.0.1:9 \
	AWS_EC2_METADATA_DISABLED=true SAM_CLI_TELEMETRY=0

LAMBDA_BUILD = CGO_ENABLED=0 GOOS=linux GOARCH=$(subst x86_64,amd64,$(ARCH)) \
	go build -trimpath -tags lambda.norpc -ldflags='-s -w'

# Given only where needed, since it hides the answers saved in samconfig.toml.
OTHER_ARCH = $(if $(filter-out arm64,$(ARCH)),--parameter-overrides Architecture=$(ARCH))

.PHONY: help run install test race test-arm64 fuzz lint vulncheck integration bench package deploy clean tools

help: ## List the targets
	@awk -F':.*## ' '/^[a-z0-9-]+:.*## / {printf "  make %-12s %s\n", $$1, $$2}' Makefile

run: ## Serve the page and the API on ADDR, with no AWS and no Docker
	@go build -o .build/longpush ./internal/cmd/longpush
	@exec .build/longpush serve --addr $(ADDR)

install: ## Install the longpush command in Go's bin folder
	go install ./internal/cmd/longpush

test: ## Run the tests that need only Go
	$(OFFLINE) go test ./...

race: ## Run them under the race detector
	$(OFFLINE) go test -race ./...

test-arm64: ## Run them for arm64, under qemu-user
	$(OFFLINE) GOARCH=arm64 go test -exec qemu-aarch64 ./...

fuzz: ## Run each fuzz target for FUZZTIME
	@set -e; failed=; for package in $$(go list ./...); do \
		listed=$$(go test -list '^Fuzz' $$package); \
		for target in $$(echo "$$listed" | grep '^Fuzz'); do \
			echo "$$target"; $(OFFLINE) go test -run '^$$' -fuzz "^$$target$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 10x $$package \
				|| failed="$$failed $$target"; \
		done; \
	done; \
	[ -z "$$failed" ] || { echo "failed:$$failed"; exit 1; }

lint: $(GOLANGCI_LINT) $(SAM) ## Check the Go code and the template (needs Python)
	go build ./...
	go vet -tags integration ./...
	go mod tidy -diff
	$(GOLANGCI_LINT) run ./...
	cd internal/bench && go vet ./... && go mod tidy -diff && $(GOLANGCI_LINT) run ./...
	$(OFFLINE) $(SAM) validate --lint

vulncheck: $(GOVULNCHECK) ## Look for known vulnerabilities (needs the network)
	$(GOVULNCHECK) ./...

integration: tools ## Test through sam local and in a browser (needs Python, Docker, Chromium, qemu-user)
	$(OFFLINE) PATH="$(dir $(SAM)):$(dir $(MOTO)):$$PATH" $(ENGINE) \
		go test -tags integration -count=1 -timeout 20m -v ./internal/integration $(TESTFLAGS)

bench: package ## Measure speed, size and memory against the peers
	cd internal/bench && $(OFFLINE) AWS_LAMBDA_LOG_FORMAT=JSON go run . $(BENCH)

package: ## Build .build/api.zip and .build/worker.zip for ARCH (needs zip)
	@set -e; for function in api worker; do \
		$(LAMBDA_BUILD) -o .build/$$function/bootstrap ./functions/$$function; \
		rm -f .build/$$function.zip; zip -q9jX .build/$$function.zip .build/$$function/bootstrap; \
		echo .build/$$function.zip; \
	done

deploy: $(SAM) ## Build and deploy to your AWS account, asking for each parameter
	$(SAM) build $(OTHER_ARCH)
	$(SAM) deploy --guided $(OTHER_ARCH)

clean: ## Remove what was built and fetched
	rm -rf .aws-sam .build .tools

# sam build calls these, by way of .sam/ARCH/Makefile.
build-ApiFunction:
	$(LAMBDA_BUILD) -o "$(ARTIFACTS_DIR)/bootstrap" ./functions/api

build-WorkerFunction:
	$(LAMBDA_BUILD) -o "$(ARTIFACTS_DIR)/bootstrap" ./functions/worker

# Everything that the integration tests would fetch, since ENGINE may cut them off from the network.
tools: $(SAM) $(MOTO)
	go mod download

$(TOOLS)/golangci-lint-%/golangci-lint:
	GOBIN=$(@D) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$*

$(TOOLS)/govulncheck-%/govulncheck:
	GOBIN=$(@D) go install golang.org/x/vuln/cmd/govulncheck@$*

$(TOOLS)/aws-sam-cli-%/bin/sam:
	python3 -m venv $(dir $(@D)) && $(@D)/pip install --quiet aws-sam-cli==$*

$(TOOLS)/moto-%/bin/moto_server:
	python3 -m venv $(dir $(@D)) && $(@D)/pip install --quiet 'moto[server]==$*'
