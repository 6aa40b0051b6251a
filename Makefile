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

# Tools are fetched into .tools by the target that needs them.
TOOLS := $(CURDIR)/.tools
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

.DELETE_ON_ERROR:
.PHONY: help run install test race test-arm64 fuzz lint vulncheck integration bench package deploy clean tools check-samconfig

help: ## List the targets
	@awk -F':.*## ' '/^[a-z0-9-]+:.*## / {printf "  make %-12s %s\n", $$1, $$2}' Makefile

run: ## Serve the page and the API on ADDR, with no AWS and no Docker
	@go build -o .build/longpush ./internal/cmd/longpush
	@exec .build/longpush serve --addr $(ADDR)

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
	cd internal/bench && go vet ./... && go mod tidy -diff && $(GOLANGCI_LINT) run ./...
	mkdir -p .build && cat internal/httpapi/page/*.js >.build/page.mjs # one module, as it is served
	$(OXLINT) --no-ignore --deny-warnings .build/page.mjs
	$(OFFLINE) $(SAM) validate --lint

vulncheck: $(GOVULNCHECK) ## Look for known vulnerabilities (needs the network)
	$(GOVULNCHECK) ./...

integration: tools ## Test through sam local and in a browser (needs Python, Docker, Chromium, qemu-user)
	$(OFFLINE) PATH="$(dir $(SAM)):$(dir $(MOTO)):$(dir $(OAPI_CODEGEN)):$(dir $(PYTHON_CODEGEN)):$$PATH" $(ENGINE) \
		go test -tags integration -count=1 -timeout 20m -v ./internal/integration $(TESTFLAGS)

bench: package $(PEERS_PYTHON) ## Measure speed, size and memory against the peers
	cd internal/bench && $(OFFLINE) AWS_LAMBDA_LOG_FORMAT=JSON PEERS_PYTHON=$(PEERS_PYTHON) go run . "$(BENCH)"

package: ## Build .build/api.zip and .build/worker.zip for ARCH (needs zip)
	@set -e; for function in api worker; do \
		$(LAMBDA_BUILD) -o .build/$$function/bootstrap ./functions/$$function; \
		rm -f .build/$$function.zip; zip -q9jX .build/$$function.zip .build/$$function/bootstrap; \
		echo .build/$$function.zip; \
	done

deploy: check-samconfig $(SAM) ## Build and deploy the environment ENV of samconfig.toml to your AWS account
	$(SAM) build --config-env $(ENV)
	$(SAM) deploy --config-env $(ENV) $(if $(filter no,$(CONFIRM)),--no-confirm-changeset)

clean: ## Remove what was built and fetched
	rm -rf .aws-sam .build .tools

# sam deploy --guided saves its answers for sam deploy alone. They then hide the stated parameters
# from it, but not from sam build, so the stack would get other values than the file seems to say.
check-samconfig:
	@awk '/^[ \t]*\[/ { section = $$0 } \
		/^[ \t]*"?parameter_overrides/ && section ~ /\.(deploy|build)\.parameters/ { \
			global = section; sub(/\.(deploy|build)\./, ".global.", global); \
			print FILENAME ":" FNR ": this parameter_overrides hides the one in " global "; move the values that you want there, and delete this line"; \
			found = 1 } \
		END { exit found }' $(wildcard samconfig.toml) </dev/null >&2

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
	GOBIN=$(@D) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$*

$(TOOLS)/govulncheck-%/govulncheck:
	GOBIN=$(@D) go install golang.org/x/vuln/cmd/govulncheck@$*

$(TOOLS)/aws-sam-cli-%/bin/sam:
	python3 -m venv $(dir $(@D)) && $(@D)/pip install --quiet aws-sam-cli==$*

$(TOOLS)/moto-%/bin/moto_server:
	python3 -m venv $(dir $(@D)) && $(@D)/pip install --quiet 'moto[server]==$*'

$(TOOLS)/oapi-codegen-%/oapi-codegen:
	GOBIN=$(@D) go install github.com/oapi-codegen/oapi-codegen/v2/cmd/oapi-codegen@$*

$(TOOLS)/openapi-python-client-%/bin/openapi-python-client:
	python3 -m venv $(dir $(@D)) && $(@D)/pip install --quiet openapi-python-client==$*

$(TOOLS)/oxlint-%/node_modules/.bin/oxlint:
	npm install --silent --no-save --prefix $(TOOLS)/oxlint-$* oxlint@$*

$(PEERS_PYTHON):
	python3 -m venv $(dir $(@D)) && $(@D)/pip install --quiet $(PEERS)
