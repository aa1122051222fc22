//! Stands in for the `wasm-bindgen` command where its makers' build cannot be downloaded.
//!
//! It calls the same library. The real command also holds a test runner and a web server, which
//! take most of the time that it needs to compile.

use std::error::Error;
use std::path::PathBuf;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = pico_args::Arguments::from_env();
    if arguments.contains("--version") {
        println!("wasm-bindgen {}", wasm_bindgen_shared::version());
        return Ok(());
    }

    let target: String = arguments.value_from_str("--target")?;
    if target != "web" {
        return Err(format!("The target must be web, not {target}.").into());
    }
    let folder: PathBuf = arguments.value_from_str("--out-dir")?;
    let name: String = arguments.value_from_str("--out-name")?;
    let writes_types = !arguments.contains("--no-typescript");
    let module: PathBuf = arguments.free_from_str()?;

    Bindgen::new()
        .input_path(module)
        .web(true)?
        .out_name(&name)
        .typescript(writes_types)
        .generate(folder)?;
    Ok(())
}
