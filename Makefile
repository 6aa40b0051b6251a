# Run `make` for the targets. run, test and install need only Go.

# Set these on the command line, as in `make package ARCH=x86_64`.
ARCH := arm64
ADDR := 127.0.0.1:8080
FUZZTIME := 5m
# The environment to deploy, and "no" to have its changes applied without a question.
ENV := default
CONFIRM := yes
# A section of the benchmarks, to run only that one.
BENCH :=
# A wrapper that supplies Docker to the integration tests, and flags for them.
ENGINE :=
TESTFLAGS :=
# Flags for sam local start-api, such as --port 3001.
SAMFLAGS :=
# The SAM CLI needs 3.10 or later, which the python3 of macOS is not.
PYTHON := python3

# Tools are fetched into .tools by the target that needs them. make splits a path
# at its spaces, so all paths here are relative, and only the shell sees the clone's own.
TOOLS := .tools
GOLANGCI_LINT := $(TOOLS)/golangci-lint-v2.15.0/golangci-lint
GOVULNCHECK := $(TOOLS)/govulncheck-v1.10.0/govulncheck
SAM := $(TOOLS)/aws-sam-cli-1.170.0/bin/sam
MOTO := $(TOOLS)/moto-5.2.5/bin/moto_server
OAPI_CODEGEN := $(TOOLS)/oapi-codegen-v2.9.0/oapi-codegen
PYTHON_CODEGEN := $(TOOLS)/openapi-python-client-0.29.1/bin/openapi-python-client
OXLINT := $(TOOLS)/oxlint-1.97.0/node_modules/.bin/oxlint
PEERS := polars==2.2.0 duckdb==2.0.1
PEERS_PYTHON := $(TOOLS)/peers-$(subst ==,-,$(subst $() ,-,$(PEERS)))/bin/python

# Checks run with dummy keys and an endpoint that is nobody's, so they can't reach AWS.
OFFLINE := env -u AWS_PROFILE -u AWS_SESSION_TOKEN AWS_ACCESS_KEY_ID=test AWS_SECRET_ACCESS_KEY=test \
	AWS_REGION=us-east-1 AWS_DEFAULT_REGION=us-east-1 AWS_ENDPOINT_URL=http://127.0.0.1:9 \
	AWS_EC2_METADATA_DISABLED=true SAM_CLI_TELEMETRY=0

LAMBDA_BUILD = CGO_ENABLED=0 GOOS=linux GOARCH=$(subst x86_64,amd64,$(ARCH)) \
	go build -trimpath -tags lambda.norpc -ldflags='-s -w'

PIP_INSTALL = $(PYTHON) -c 'import sys; sys.version_info >= (3, 10) or sys.exit("Python 3.10 or later is needed: name it with PYTHON=")' && \
	$(PYTHON) -m venv $(dir $(@D)) && $(@D)/python -m pip install --quiet

.DELETE_ON_ERROR:
.PHONY: help run sam-local install test race test-arm64 fuzz lint vulncheck integration bench package deploy clean tools check-samconfig

help: ## List the targets
	@awk -F':.*## ' '/^[a-z0-9-]+:.*## / {printf "  make %-12s %s\n", $$1, $$2}' Makefile

run: ## Serve the page and the API on ADDR, with no AWS and no Docker
	@go build -o .build/longpush ./internal/cmd/longpush
	@exec .build/longpush serve --addr $(ADDR)

# It builds for this machine, in a folder from which sam deploy takes nothing.
sam-local: HOST_ARCH = --parameter-overrides Architecture=$(subst amd64,x86_64,$(shell go env GOHOSTARCH))
sam-local: $(SAM) ## Serve them on port 3000 with sam local start-api (needs Python and Docker)
	$(OFFLINE) $(SAM) build --build-dir .build/local $(HOST_ARCH)
	$(OFFLINE) $(SAM) local start-api --template .build/local/template.yaml --warm-containers LAZY $(HOST_ARCH) $(SAMFLAGS)

install: ## Install the longpush command in Go's bin folder
	go install ./internal/cmd/longpush

test: ## Run the tests that need only Go
	$(OFFLINE) go test ./...

# Both are ten times as slow, so -short has the property tests draw a fifth as many logs.
race: ## Run them under the race detector
	$(OFFLINE) go test -short -race ./...

test-arm64: ## Run them for arm64, under qemu-user
	$(OFFLINE) GOARCH=arm64 go test -short -exec qemu-aarch64 ./...

fuzz: ## Run each fuzz target for FUZZTIME
	@set -e; failed=; for package in $$(go list ./...); do \
		listed=$$(go test -list '^Fuzz' $$package); \
		for target in $$(echo "$$listed" | grep '^Fuzz'); do \
			echo "$$target"; $(OFFLINE) go test -run '^$$' -fuzz "^$$target$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 10x $$package \
				|| failed="$$failed $$target"; \
		done; \
	done; \
	[ -z "$$failed" ] || { echo "failed:$$failed"; exit 1; }

lint: $(GOLANGCI_LINT) $(SAM) $(OXLINT) ## Check the Go code, the page's script and the template (needs Python and Node.js)
	go build ./...
	go vet -tags integration ./...
	go mod tidy -diff
	$(GOLANGCI_LINT) run ./...
	cd internal/bench && go vet ./... && go mod tidy -diff && ../../$(GOLANGCI_LINT) run ./...
	mkdir -p .build && cat internal/httpapi/page/*.js >.build/page.mjs # one module, as it is served
	$(OXLINT) --no-ignore --deny-warnings .build/page.mjs
	$(OFFLINE) $(SAM) validate --lint

vulncheck: $(GOVULNCHECK) ## Look for known vulnerabilities (needs the network)
	$(GOVULNCHECK) ./...

integration: tools ## Test through sam local and in a browser (needs Python, Docker, Chromium, qemu-user)
	$(OFFLINE) PATH="$$PWD/$(dir $(SAM)):$$PWD/$(dir $(MOTO)):$$PWD/$(dir $(OAPI_CODEGEN)):$$PWD/$(dir $(PYTHON_CODEGEN)):$$PATH" $(ENGINE) \
		go test -tags integration -count=1 -timeout 20m -v ./internal/integration $(TESTFLAGS)

bench: package $(PEERS_PYTHON) ## Measure speed, size and memory against the peers
	cd internal/bench && $(OFFLINE) AWS_LAMBDA_LOG_FORMAT=JSON PEERS_PYTHON="$$PWD/../../$(PEERS_PYTHON)" go run . "$(BENCH)"

package: ## Build .build/api.zip and .build/worker.zip for ARCH (needs zip)
	@set -e; for function in api worker; do \
		$(LAMBDA_BUILD) -o .build/$$function/bootstrap ./functions/$$function; \
		rm -f .build/$$function.zip; zip -q9jX .build/$$function.zip .build/$$function/bootstrap; \
		echo .build/$$function.zip; \
	done

# SAM reads AWS_DEFAULT_REGION, but not AWS_REGION, which the AWS CLI prefers. A region in samconfig.toml overrules both.
deploy: check-samconfig $(SAM) ## Build and deploy the environment ENV of samconfig.toml to your AWS account
	$(SAM) build --config-env $(ENV)
	$(if $(AWS_REGION),AWS_DEFAULT_REGION=$(AWS_REGION)) $(SAM) deploy --config-env $(ENV) $(if $(filter no,$(CONFIRM)),--no-confirm-changeset)

clean: ## Remove what was built and fetched
	rm -rf .aws-sam .build .tools

check-samconfig:
	@go run ./internal/cmd/checkconfig

# sam build calls these, by way of .sam/ARCH/Makefile.
build-ApiFunction: check-samconfig
	$(LAMBDA_BUILD) -o "$(ARTIFACTS_DIR)/bootstrap" ./functions/api

build-WorkerFunction: check-samconfig
	$(LAMBDA_BUILD) -o "$(ARTIFACTS_DIR)/bootstrap" ./functions/worker

# Everything that the integration tests would fetch, since ENGINE may cut them off from the network.
tools: $(SAM) $(MOTO) $(OAPI_CODEGEN) $(PYTHON_CODEGEN)
	go mod download
	cd internal/integration/testdata/goclient && go mod download

$(TOOLS)/golangci-lint-%/golangci-lint:
	GOBIN="$$PWD/$(@D)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$*

$(TOOLS)/govulncheck-%/govulncheck:
	GOBIN="$$PWD/$(@D)" go install golang.org/x/vuln/cmd/govulncheck@$*

$(TOOLS)/aws-sam-cli-%/bin/sam:
	$(PIP_INSTALL) aws-sam-cli==$*

$(TOOLS)/moto-%/bin/moto_server:
	$(PIP_INSTALL) 'moto[server]==$*'

$(TOOLS)/oapi-codegen-%/oapi-codegen:
	GOBIN="$$PWD/$(@D)" go install github.com/oapi-codegen/oapi-codegen/v2/cmd/oapi-codegen@$*

$(TOOLS)/openapi-python-client-%/bin/openapi-python-client:
	$(PIP_INSTALL) openapi-python-client==$*

$(TOOLS)/oxlint-%/node_modules/.bin/oxlint:
	npm install --silent --no-save --prefix $(TOOLS)/oxlint-$* oxlint@$*

$(PEERS_PYTHON):
	$(PIP_INSTALL) $(PEERS)
