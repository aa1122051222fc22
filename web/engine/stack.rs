//! The build script of the engines that compile C++. Templates instantiate each other deeply, and
//! the compiler recurses as they do, so the usual stack of 1 MB is too small.

const STACK_BYTES: usize = 8 << 20;

fn main() {
    if std::env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|architecture| architecture == "wasm32") {
        println!("cargo::rustc-link-arg-bins=-zstack-size={STACK_BYTES}");
    }
    println!("cargo::rerun-if-changed=../../engine/stack.rs");
}
