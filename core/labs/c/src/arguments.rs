//! The arguments of `main`, as they are typed or copied from a handout.

use super::input::{Reads, as_seen, with_plain_numbers};
use lockstep_protocol::{Diagnostic, Msg, msg};
use lockstep_typed::{self as typed, excerpt};

/// The arguments are limited because every rank has its own copy of them.
const MAX_ARGUMENTS: usize = 10_000;
const MAX_BYTES: usize = 128 << 10;
const LAUNCHERS: [&str; 3] = ["mpirun", "mpiexec", "srun"];

#[derive(Default)]
pub struct Arguments {
    pub words: Vec<String>,
    pub warnings: Vec<Msg>,
}

/// Splits the text as a shell would, at the spaces outside quotation marks.
pub fn read(text: &str, reads: Reads) -> Result<Arguments, Diagnostic> {
    if text.len() > MAX_BYTES {
        return Err(too_long());
    }
    let text = with_plain_quotes(&as_seen(text)?);
    let Some(words) = shlex::split(&text) else {
        return Err(Diagnostic::error("bad-value", msg!("c.error.open-quote")));
    };
    if words.len() > MAX_ARGUMENTS {
        return Err(too_long());
    }
    let mut words: Vec<String> = words.iter().map(|word| plain_word(word, reads)).collect();
    if let [first, second, ..] = &words[..]
        && starts_command(first, second)
    {
        let message = msg!("c.error.command-line", text = excerpt(first));
        return Err(Diagnostic::error("bad-value", message));
    }

    let mut warnings = Vec::new();
    if words.first().is_some_and(|first| is_program(first)) {
        let text = excerpt(&words[0]);
        // Where a number is wanted, this can only be the program's name. Elsewhere it may be a
        // path.
        if reads.number_first {
            words.remove(0);
            warnings.push(msg!("c.args.program", text));
        } else if words.len() > 1 {
            warnings.push(msg!("c.args.maybe-program", text));
        }
    }
    if reads.numbers
        && let Some(grouped) = words.iter().find(|word| has_thousands(word))
    {
        warnings.push(msg!("c.args.thousands", text = excerpt(grouped)));
    }
    Ok(Arguments { words, warnings })
}

fn too_long() -> Diagnostic {
    let size = MAX_BYTES >> 10;
    Diagnostic::error("limit", msg!("c.limit.args", count = MAX_ARGUMENTS, size))
}

/// Curly quotation marks and wide spaces separate words as their plain forms do. A lone `’` is an
/// apostrophe.
fn with_plain_quotes(text: &str) -> String {
    let has_single_quotes = text.contains('‘');
    let plain = |character: char| {
        let is_quote =
            matches!(character, '“' | '”') || has_single_quotes && matches!(character, '‘' | '’');
        if is_quote || character == '\u{3000}' {
            typed::narrow(character)
        } else {
            character
        }
    };
    text.chars().map(plain).collect()
}

/// A word processor turns the hyphen of an option into a dash.
fn plain_word(word: &str, reads: Reads) -> String {
    match word.strip_prefix(['–', '−', '－']) {
        Some(option) if option.is_ascii() => ["-", option].concat(),
        _ if reads.numbers => with_plain_numbers(word),
        _ => word.to_owned(),
    }
}

/// Recognises the start of a whole command: `mpirun -np`, `OMP_NUM_THREADS=4 ./sum`, or a shell's
/// prompt before either.
fn starts_command(first: &str, second: &str) -> bool {
    let is_launcher =
        |word: &str| LAUNCHERS.contains(&word) || word.starts_with("OMP_") && word.contains('=');
    is_launcher(first) || first == "$" && (is_launcher(second) || is_program(second))
}

/// Recognises a program's name, such as `./sum`, `a.out` or `sum.exe`.
fn is_program(word: &str) -> bool {
    let is_bare = word
        .strip_prefix("./")
        .is_some_and(|name| !name.is_empty() && !name.contains(['.', '/']));
    is_bare || ["a.out", "./a.out"].contains(&word) || word.ends_with(".exe")
}

/// Recognises a number such as `1,000`, which `atoi` would read as 1.
fn has_thousands(word: &str) -> bool {
    word.contains(',')
        && word.split(',').skip(1).all(|group| group == "000")
        && typed::number(word).is_some()
}
