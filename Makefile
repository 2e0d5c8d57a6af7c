# `make run` and `make test` install what they need. docs/development.md describes every target.

ARGS ?= list
PREFIX ?= /usr/local
SWIFT_FLAGS ?=
# Linked statically, the binary starts faster and runs where there is no Swift. macOS has the runtime built in.
RELEASE_FLAGS := -c release $(if $(filter Linux,$(shell uname)),--static-swift-stdlib)
BINARY := .build/release/stories-lsp
STATIC := .build/static
VENV := .build/tools/venv
CONDA := .build/tools/conda
BENCH_CONDA := .build/tools/bench-conda
# Apart from the other tools, because Apple's headers come in a package of 400 MB that only `check-macos` needs.
MACOS_VENV := .build/tools/macos-venv
WITH_TOOLS := CONDA_PREFIX="$(CURDIR)/$(CONDA)" PATH="$(CURDIR)/$(VENV)/bin:$$PATH:$(CURDIR)/$(CONDA)/bin"
SWIFT_CODE = $(wildcard Package.swift Sources Tests Examples Plugins Tools/macOS)
SHELL_CODE = .ci/run $(wildcard Fuzz/*.sh Tools/*.sh Tools/*/*.sh Tests/*/*.sh)

# zsh and sh leave the tilde in `PREFIX=~/.local` as it is. `<start>` keeps a tilde later in the path from matching.
expand_home = $(if $(filter ~ ~/%,$(firstword $1)),$(subst <start>~,$(HOME),<start>$1),$1)
DESTINATION = $(call expand_home,$(DESTDIR))$(call expand_home,$(PREFIX))

.PHONY: run build test lint format check-macos test-editors vsix install uninstall static dist test-install
.PHONY: bench fuzz soak test-soak examples packages clean

run: build
	@$(BINARY) $(ARGS)

build: packages
	@swift build $(RELEASE_FLAGS) $(SWIFT_FLAGS) >&2

test: packages
	swift test $(SWIFT_FLAGS)

lint: $(VENV)/.installed $(CONDA)/.installed
	swift format lint --strict --recursive --parallel $(SWIFT_CODE)
	$(WITH_TOOLS) biome ci .
	$(WITH_TOOLS) tsc --project Editors/vscode
	$(WITH_TOOLS) tsc --project Sources/Site/Assets/tsconfig.catalog.json
	$(WITH_TOOLS) tsc --project Sources/Site/Assets/tsconfig.report.json
	$(WITH_TOOLS) ruff check .
	$(WITH_TOOLS) ruff format --check .
	$(WITH_TOOLS) mypy
	$(WITH_TOOLS) shellcheck --external-sources $(SHELL_CODE)
	$(WITH_TOOLS) Tools/lint-workflows.sh

format: $(VENV)/.installed $(CONDA)/.installed
	swift format --in-place --recursive --parallel $(SWIFT_CODE)
	$(WITH_TOOLS) biome check --write .
	$(WITH_TOOLS) ruff format .

check-macos: packages $(MACOS_VENV)/.installed
	$(MACOS_VENV)/bin/python Tools/check_macos.py

test-editors: build vsix $(VENV)/.installed $(CONDA)/.installed
	@Tools/install-packages.sh editors
	$(WITH_TOOLS) STORIES_LSP="$(CURDIR)/$(BINARY)" pytest

vsix:
	python3 Tools/make_vsix.py

install: build
	Tools/install.sh $(BINARY) "$(DESTINATION)"

uninstall:
	Tools/install.sh --remove "$(DESTINATION)"

static: packages
	Tools/release/static-libraries.sh $(STATIC)
	swift build $(RELEASE_FLAGS) $(SWIFT_FLAGS) --pkg-config-path "$(CURDIR)/$(STATIC)"

dist: static
	Tools/release/package.sh $(BINARY) $(STATIC)/licences dist

test-install: dist vsix
	@Tools/install-packages.sh test-install
	Tests/Release/test-install.sh
	Tests/Release/test-release.sh

bench: build $(VENV)/.installed $(BENCH_CONDA)/.installed
	PATH="$(CURDIR)/$(BENCH_CONDA)/bin:$$PATH" $(VENV)/bin/python Benchmarks/bench.py $(BINARY) $(FOLDER)

soak: build
	python3 Benchmarks/soak.py $(BINARY) $(SOAK)

test-soak: build
	python3 Benchmarks/soak.py $(BINARY) --watch inotify --watch client --steps 150 --every 5

fuzz: packages
	Fuzz/run.sh $(FUZZ_SECONDS)

examples: $(VENV)/.installed
	@Tools/install-packages.sh examples
	$(VENV)/bin/python Tools/draw_examples.py

packages:
	@command -v swift >/dev/null || { echo "Swift 6 is needed: see https://www.swift.org/install" >&2; exit 1; }
	@Tools/install-packages.sh build

$(VENV)/.installed: Tools/requirements.txt
$(MACOS_VENV)/.installed: Tools/macOS/requirements.txt
$(VENV)/.installed $(MACOS_VENV)/.installed:
	test -d $(@D) || python3 -m venv $(@D)
	$(@D)/bin/pip install --quiet --requirement $^
	touch $@

$(CONDA)/.installed: CONDA_PACKAGES = nvim=0.12 helix=25.07 code-server=4.114 typescript=5.9 biome=2.4 \
  actionlint=1.7 shellcheck
$(BENCH_CONDA)/.installed: CONDA_PACKAGES = ripgrep=15
$(CONDA)/.installed $(BENCH_CONDA)/.installed:
	@command -v micromamba >/dev/null || { echo "micromamba is needed to install $(CONDA_PACKAGES)" >&2; exit 1; }
	micromamba create --yes --quiet --prefix "$(CURDIR)/$(@D)" --channel conda-forge $(CONDA_PACKAGES)
	touch $@

clean:
	rm -rf .build dist
