//! Chooses the arguments of a kernel that is a template.

use super::constants::Constants;
use super::source::{Function, Source, Words, has, name_of};
use lockstep_typed as typed;

const PLAIN_TYPES: [&str; 5] = ["float", "double", "int", "unsigned", "long"];

/// Each argument is what the user typed, or else what the program's launch passes, or else the
/// parameter's default, or else a guess.
pub fn arguments<'a>(source: &'a Source<'a>, kernel: &Function<'a>, given: &str) -> Vec<String> {
    let given = given.trim().trim_start_matches('<').trim_end_matches('>');
    let given = given
        .split([',', '，'])
        .map(|text| typed::normalised(text.trim()));
    let mut arguments: Vec<String> = given.filter(|text| !text.is_empty()).collect();
    let launch = source.launch_of(kernel);
    for (index, parameter) in kernel
        .template_parameters
        .iter()
        .enumerate()
        .skip(arguments.len())
    {
        let passed = launch.as_ref().and_then(|launch| {
            let constants = Constants::new(launch.host.body, &source.globals);
            spelled(launch.template_arguments.get(index)?, &constants)
        });
        let default = || {
            let equals = parameter.iter().position(|word| *word == "=")?;
            spelled(
                &parameter[equals + 1..],
                &Constants::new(&[], &source.globals),
            )
        };
        let argument = passed.or_else(default);
        arguments.push(argument.unwrap_or_else(|| usual(kernel, parameter).to_owned()));
    }
    arguments
}

/// The argument in a form that means the same in `main`, if there is one.
fn spelled(words: Words, constants: &Constants) -> Option<String> {
    let is_plain = |word: &&str| PLAIN_TYPES.contains(word) || ["true", "false"].contains(word);
    if words.iter().all(is_plain) {
        return Some(words.join(" "));
    }
    Some(constants.value(words)?.to_string())
}

fn usual(kernel: &Function, parameter: Words) -> &'static str {
    let name = name_of(parameter).to_ascii_lowercase();
    let mentions = |parts: &[&str]| parts.iter().any(|part| name.contains(part));
    if parameter.contains(&"typename") || parameter.contains(&"class") {
        return if mentions(&["index", "idx"]) {
            "int"
        } else {
            "float"
        };
    }
    if parameter.contains(&"bool") {
        return "false";
    }
    let is_tiled = has(kernel.body, &[".", "y"]);
    let has_both_thread_tiles = kernel
        .template_parameters
        .iter()
        .any(|own| name_of(own) == "TN");
    match &*name {
        // These are the usual names of a matrix product's tiles: a block's, and a thread's.
        "bm" | "bn" if has_both_thread_tiles => "128",
        "bm" | "bn" if kernel.body.contains(&"TM") => "64",
        "bk" if kernel.body.contains(&"TM") => "8",
        "tm" | "tn" => "8",
        "bm" | "bn" | "bk" => "16",
        _ if mentions(&["warp"]) && mentions(&["size"]) => "32",
        _ if mentions(&["per", "vec", "unroll", "coars", "factor"]) && !mentions(&["block"]) => "4",
        _ if mentions(&["tile", "block", "thread"]) && is_tiled => "16",
        _ if mentions(&["tile", "block", "thread", "dim"]) => "64",
        _ if mentions(&["radius", "kernel", "filter", "mask"]) => "3",
        _ => "4",
    }
}
