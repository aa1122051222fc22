#!/usr/bin/env bash
# Checks that a crate outside the checkout can take lockstep-core from a git URL, and run a lab natively.
set -euo pipefail
cd "$(dirname "$0")/.."

folder=$(mktemp -d)
name=lockstep-$(basename "$folder")
# Cargo keeps a clone of each git URL that it meets.
trap 'rm -rf "$folder" "${CARGO_HOME:-$HOME/.cargo}"/git/{db,checkouts}/"$name"-*' EXIT

scripts/snapshot.sh "$folder/$name"

mkdir -p "$folder/user/src"
# With these versions, everything else is already in Cargo's cache.
cp Cargo.lock "$folder/user"
cd "$folder/user"
cat > Cargo.toml <<TOML
[package]
name = "user"
edition = "2024"

[dependencies]
lockstep-core = { git = "file://$folder/$name" }

[profile.dev]
debug = false
incremental = false
TOML
cat > src/main.rs <<'RUST'
use lockstep_core::{Job, Params};

fn main() {
    let report = Job::new(Params::from_link("#/routing?topology=hypercube&nodes=64&from=5&to=58"), 1000).finish();
    println!("{:?} {}", report.status, report.results["distance"]);
}
RUST

# 5 and 58 differ in all six bits.
answer=$(cargo run --quiet)
[ "$answer" = "Finished 6" ] || { echo "Expected 'Finished 6', but the crate printed '$answer'." >&2; exit 1; }
echo "A crate that takes lockstep-core from git runs a lab."
