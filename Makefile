# Needs Python 3.11 or later. Each target installs what it uses into a .venv* folder here.
PYTHON ?= python3
LAMBDA_PYTHON ?= $(shell .ci/find-lambda-python)
PAGES ?= fixtures
# Container images often set this, and then every process that the tests start compiles boto3 and moto again.
unexport PYTHONDONTWRITEBYTECODE

BIN := $(CURDIR)/.venv/bin
UV := "$(BIN)/uv" --quiet
PYTEST := "$(BIN)/pytest" -q
SAM := PATH="$(CURDIR)/.venv-lambda/bin:$$PATH:$(BIN)" SAM_CLI_TELEMETRY=0 .venv-sam/bin/sam
DEMO := .venv/bin/pagefacts extract --format table --cache-path build/demo/plans.sqlite3 \
	--schema fixtures/shop-grid.schema.json
LOCK := $(UV) pip compile --no-header --no-annotate
LOCK_FOR_LAMBDA := $(LOCK) --python-version 3.13 --python-platform x86_64-manylinux_2_34 -c requirements/dev.txt

.PHONY: help install demo test lint local validate build deploy stack-test package-test bench lock clean

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-14s %s\n", $$1, $$2 }' Makefile

install: .venv/ready ## Install pagefacts and the development tools in .venv

demo: .venv/ready ## Learn one page, then serve a second from the cache
	@rm -rf build/demo && mkdir -p build/demo
	$(DEMO) --base-url https://shop.example/lamps fixtures/shop-grid.html
	$(DEMO) --base-url https://shop.example/lamps/2 fixtures/shop-grid-page-2.html

test: .venv/ready ## Run the tests
	-@.ci/install-chromium
	$(PYTEST) -ra --numprocesses auto --maxprocesses 8 --dist loadfile $(ARGS)

lint: .venv/ready ## Check style, types and the direction of imports
	"$(BIN)/ruff" check
	"$(BIN)/ruff" format --check
	"$(BIN)/mypy"
	"$(BIN)/lint-imports" --no-cache --no-logo

local: .venv/ready ## Run the whole stack on loopback, with no Docker and no account
	"$(BIN)/python" -m local $(ARGS)

validate: .venv-sam/ready ## Lint template.yaml
	$(SAM) validate --lint --region us-east-1

build: .venv-sam/ready .venv-lambda/ready ## Build the functions, the layer and the render image (Docker)
	$(SAM) build $(ARGS)

deploy: .venv-sam/ready .venv-lambda/ready ## Build, then deploy to the account and region of your AWS profile
	$(SAM) build
	$(SAM) deploy $(ARGS)

stack-test: .venv-sam/ready .venv-lambda/ready .venv-render/ready ## Run the built functions under the Lambda emulator
	@.ci/install-chromium
	$(SAM) build --exclude RenderFunction --build-dir build/stack
	$(PYTEST) tests/stack $(ARGS)

package-test: .venv/ready ## Install a wheel and the last commit outside the checkout, and use them
	@set -e; installs=$$(mktemp -d); trap 'rm -rf "$$installs"' EXIT; \
	$(UV) build --out-dir "$$installs/dist"; \
	$(UV) venv --python "$(BIN)/python" "$$installs/wheel"; \
	$(UV) venv --python "$(BIN)/python" "$$installs/git"; \
	$(UV) pip install --python "$$installs/wheel" -c requirements/dev.txt "$$installs"/dist/*.whl; \
	$(UV) pip install --python "$$installs/git" -c requirements/dev.txt "git+file://$(subst $() ,%20,$(CURDIR))"; \
	INSTALLS="$$installs" $(PYTEST) tests/package

bench: .venv-bench/ready ## Measure speed against the peers, on PAGES=folder
	OPENBLAS_NUM_THREADS=1 .venv-bench/bin/python -m benchmarks.speed "$(PAGES)" $(ARGS)

lock: .venv/bin/uv ## Pin the dependencies of pyproject.toml; ARGS=--upgrade moves them on
	$(LOCK) --universal --python-version 3.11 pyproject.toml --all-extras --group dev -o requirements/dev.txt $(ARGS)
	$(LOCK) --universal --python-version 3.11 pyproject.toml --group bench -o requirements/bench.txt $(ARGS)
	$(LOCK) --universal --python-version 3.11 --group sam -o requirements/sam.txt $(ARGS)
	$(LOCK_FOR_LAMBDA) pyproject.toml -o layers/engine/requirements.txt $(ARGS)
	$(LOCK_FOR_LAMBDA) pyproject.toml --extra render --group lambda -o requirements/render.txt $(ARGS)

clean: ## Remove the environments and everything built
	rm -rf .venv .venv-* .aws-sam build dist

.venv/bin/uv:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: set PYTHON=...")'
	$(PYTHON) -m venv .venv
	.venv/bin/python -m pip install --quiet --disable-pip-version-check -c requirements/dev.txt uv

.venv/ready: requirements/dev.txt pyproject.toml | .venv/bin/uv
	$(UV) pip install --python .venv -r requirements/dev.txt --editable .
	@touch $@

# On the Lambda's Python, since SAM's pinned libraries have no wheels for the newest.
.venv-sam/ready: requirements/sam.txt | .venv/ready
	$(UV) venv --clear --python "$(LAMBDA_PYTHON)" $(@D)
	$(UV) pip install --python $(@D) -r $<
	@touch $@

.venv-bench/ready: requirements/bench.txt | .venv/ready
	$(UV) venv --clear --python "$(BIN)/python" $(@D)
	$(UV) pip install --compile-bytecode --python $(@D) -r $< --editable .
	@touch $@

# Lambda's runtime and no more, so that a function finds only its own code and the layer. sam build wants pip.
.venv-lambda/ready: requirements/render.txt | .venv/ready
	$(UV) venv --clear --seed --python "$(LAMBDA_PYTHON)" $(@D)
	$(UV) pip install --python $(@D) -c $< --group lambda
	@touch $@

# What the render image installs.
.venv-render/ready: requirements/render.txt | .venv/ready
	$(UV) venv --clear --python "$(LAMBDA_PYTHON)" $(@D)
	$(UV) pip install --python $(@D) --no-deps -r $<
	@touch $@
