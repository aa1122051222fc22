export PATH := $(CURDIR)/.tools/bin:$(CURDIR)/.tools/conda/bin:$(CURDIR)/.tools/node_modules/.bin:$(PATH)
# Going through env makes macOS's old make look commands up on the PATH above.
SHELL := /usr/bin/env bash

.PHONY: serve dev build test test-crate lint format bench fuzz screenshots tools browser
.NOTPARALLEL:

serve: tools
	trunk serve

dev: tools
	npx tsx watch --clear-screen=false --include core/labs/labs.csv --include 'static/lessons/**' web/build/dev.ts

build: tools
	trunk build

test: lint build browser test-crate
	cargo test --locked
	npx playwright test

test-crate: tools
	@scripts/crate-from-git.sh

lint: tools
	cargo fmt --check
	cargo clippy --locked --all-targets -- -D warnings
	cargo fmt --check --manifest-path fuzz/Cargo.toml
	cp Cargo.lock fuzz/
	cargo clippy --no-default-features --manifest-path fuzz/Cargo.toml --target-dir target -- -D warnings
	npx biome ci --error-on-warnings
	npx tsc

format: tools
	cargo fmt
	cargo fmt --manifest-path fuzz/Cargo.toml
	npx biome check --write

bench: build browser
	@scripts/peers.sh
	npx tsx tests/bench/main.ts

fuzz: build
	@scripts/fuzz.sh

screenshots: build browser
	npx tsx tests/support/screenshots.ts

tools: node_modules/.package-lock.json
	@scripts/toolchain.sh

browser: node_modules/.package-lock.json
	@scripts/browser.sh

node_modules/.package-lock.json: package-lock.json
	npm ci --include=dev
