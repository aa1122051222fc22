#!/usr/bin/env bash
# Installs whatever the build lacks into .tools/, which the Makefile puts first on PATH.
set -euo pipefail
cd "$(dirname "$0")/.."

tools=$PWD/.tools
target=wasm32-unknown-unknown
rust=1.96.0
trunk=0.21.14
binaryen=121
# The command-line tool and the crate must be the same version.
bindgen=$(sed -n '/^name = "wasm-bindgen"$/{n;s/version = "\(.*\)"/\1/p;}' Cargo.lock)
oldest_rust=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)

has() { command -v "$1" >/dev/null; }
reports() { has "$1" && "$1" --version 2>/dev/null | grep -qF "$2"; }
has_target() { [ -d "$(rustc --print target-libdir --target $target)" ]; }
fail() { echo "$1" >&2; exit 1; }

has npm || fail "Lockstep needs Node.js 20 or later, with npm: https://nodejs.org"

# This prints nothing if there is no Rust, or if rustup has no toolchain yet.
rust_version() { rustc --version 2>/dev/null | sed -n 's/^rustc \([0-9.]*\).*/\1/p' || true; }
minor() { local rest=${1#*.}; echo "${rest%%.*}"; }

install_rust_with_micromamba() {
  micromamba create -y -q -p "$tools/conda" -c conda-forge \
    rust=$rust rust-std-$target=$rust trunk=$trunk binaryen=$binaryen
  hash -r
}

found=$(rust_version)
if [ -z "$found" ]; then
  has micromamba ||
    fail "Lockstep is built with Rust $oldest_rust or later, and there is no Rust on your PATH.
Install it from https://rustup.rs, or install micromamba, and then try again."
  install_rust_with_micromamba
elif [ "$(minor "$found")" -lt "$(minor "$oldest_rust")" ]; then
  too_old="Lockstep needs Rust $oldest_rust or later, but yours is $found."
  has micromamba || fail "$too_old Run \`rustup update\`, or install a newer one from https://rustup.rs."
  echo "$too_old Rust $rust goes into $tools for this build." >&2
  install_rust_with_micromamba
elif ! has_target; then
  # micromamba goes first: where it is the only source of the target, rustup hangs instead of failing.
  if has micromamba; then
    install_rust_with_micromamba
  elif has rustup; then
    rustup target add $target
    rustup component add clippy rustfmt
  else
    fail "Lockstep needs rustup (https://rustup.rs) or micromamba to get Rust's $target target."
  fi
fi

# Rust's name for this machine, which the tools' makers use in the names of their releases.
host=$(rustc -vV | sed -n 's/^host: //p')

# Unpacks a release that a tool's makers built, and links its program `name` if that runs here. The rest of the
# release stays beside it, since a program may need its libraries.
download() {
  local name=$1 url=$2 program
  local folder=$tools/releases/$name
  rm -rf "$folder"
  mkdir -p "$folder"
  curl --fail --silent --location --connect-timeout 5 --max-time 300 "$url" | tar -xz -C "$folder" 2>/dev/null &&
    program=$(find "$folder" -type f -name "$name") &&
    "$program" --version >/dev/null 2>&1 &&
    ln -sf "$program" "$tools/bin/$name"
}

mkdir -p "$tools/bin"

# A debug build installs in half the time, and is quick enough.
reports trunk "trunk 0.21." ||
  download trunk "https://github.com/trunk-rs/trunk/releases/download/v$trunk/trunk-$host.tar.gz" ||
  cargo install trunk --version $trunk --locked --debug --root "$tools"

compile_bindgen() {
  cargo build --locked --profile tool --package lockstep-bindgen
  rm -f "$tools/bin/wasm-bindgen"
  cp "${CARGO_TARGET_DIR:-target}"/tool/lockstep-bindgen "$tools/bin/wasm-bindgen"
}

release=wasm-bindgen-$bindgen-${host/linux-gnu/linux-musl}.tar.gz
reports wasm-bindgen "$bindgen" ||
  download wasm-bindgen "https://github.com/wasm-bindgen/wasm-bindgen/releases/download/$bindgen/$release" ||
  compile_bindgen

# Binaryen names machines in its own way. Its package on npm runs anywhere, but is slower.
machine=$(uname -m)-$(uname -s | sed 's/Darwin/macos/; s/Linux/linux/')
release=version_$binaryen/binaryen-version_$binaryen-$machine.tar.gz
reports wasm-opt "version $binaryen" ||
  download wasm-opt "https://github.com/WebAssembly/binaryen/releases/download/$release" ||
  npm install --prefix "$tools" --no-save binaryen@$binaryen
