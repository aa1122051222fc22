//! The fields that feed a program: `args` and `stdin`.

use super::arguments;
use lockstep_cc::characters::{is_invisible, is_soft_break, shapes_text};
use lockstep_lab::fields::Fields;
use lockstep_protocol::{Control, Diagnostic, msg};
use lockstep_typed::{self as typed, excerpt};

/// The functions that turn text into a number.
const CONVERSIONS: [&str; 18] = [
    "atoi", "atol", "atoll", "atof", "strtol", "strtoll", "strtoul", "strtoull", "strtod",
    "strtof", "stoi", "stol", "stoll", "stoul", "stoull", "stof", "stod", "sscanf",
];

/// What a program seems to read. The fields that it does not read are folded away.
#[derive(Clone, Copy)]
pub struct Reads {
    arguments: bool,
    input: bool,
    /// Whether it may turn text into numbers. A program that does not is given its text as it was
    /// typed.
    pub numbers: bool,
    /// Whether it turns its first argument into a number.
    pub number_first: bool,
}

impl Reads {
    /// Guesses from the text alone, since the fields are needed before the program compiles.
    pub fn of(source: &str) -> Self {
        let packed: String = source.split_whitespace().collect();
        let mentions = |words: &[&str]| words.iter().any(|word| packed.contains(word));
        let converts = |text: &str| {
            CONVERSIONS
                .iter()
                .any(|name| packed.contains(&format!("{name}({text}")))
        };
        Self {
            arguments: mentions(&["argv[", "getopt"]),
            input: mentions(&["scanf", "cin", "getchar", "fgets", "stdin"]),
            // The reading may be done in one of the program's own headers.
            numbers: converts("")
                || mentions(&["cin>>", "stringstream", "isdigit", "'0'", "#include\""])
                || packed.split("scanf(").skip(1).any(scans_number),
            number_first: converts("argv[1]"),
        }
    }
}

/// Whether a call of `scanf`, given from its first argument on, may read a number.
fn scans_number(call: &str) -> bool {
    let arguments = call.split(';').next().unwrap_or_default();
    if !arguments.contains('"') {
        return true;
    }
    let is_conversion = |&letter: &char| letter.is_ascii_alphabetic() || letter == '[';
    arguments
        .split('%')
        .skip(1)
        .filter_map(|rest| rest.chars().find(is_conversion))
        .any(|letter| !matches!(letter, 's' | 'c' | '['))
}

/// Declares the two fields. Returns `argv` and the standard input.
pub fn declare(fields: &mut Fields, reads: Reads) -> (Vec<String>, Vec<u8>) {
    let given = fields
        .field("args")
        .label(msg!("c.field.args"))
        .folded_if(!reads.arguments)
        .parsed(Control::List, |text| arguments::read(text, reads));
    for warning in given.warnings {
        fields.warn("args", "doubtful-argument", warning);
    }
    let mut input = fields
        .field("stdin")
        .label(msg!("c.field.stdin"))
        .folded_if(!reads.input)
        .parsed(Control::List, |text| standard_input(text, reads));
    // A blank field counts as empty, but a program can read blanks too.
    if let Some(blanks) = fields.text("stdin").filter(|text| text.trim().is_empty()) {
        input = standard_input(blanks, reads).unwrap_or_default();
    }
    let mut argv = vec!["./a.out".to_owned()];
    argv.extend(given.words);
    (argv, input.into_bytes())
}

fn standard_input(text: &str, reads: Reads) -> Result<String, Diagnostic> {
    let text = text
        .trim_start_matches('\u{feff}')
        .replace("\r\n", "\n")
        .replace('\r', "\n");
    let mut input = String::with_capacity(text.len() + 1);
    for line in text.split_terminator('\n') {
        if reads.numbers {
            input += &with_plain_numbers(&as_seen(line)?);
        } else {
            input += line;
        }
        input.push('\n');
    }
    Ok(input)
}

/// The text as it would be if it were typed again: with plain line ends and spaces, and with
/// nothing invisible.
pub fn as_seen(text: &str) -> Result<String, Diagnostic> {
    if let Some(number) = spaced_thousands(text) {
        return Err(Diagnostic::error(
            "bad-value",
            msg!("c.error.spaced-number", text = excerpt(number)),
        ));
    }
    let mut seen = String::with_capacity(text.len());
    for character in text.replace("\r\n", "\n").chars() {
        if character == '\r' || is_soft_break(character) {
            seen.push('\n');
        } else if is_unbreakable_space(character) {
            seen.push(' ');
        } else if !is_invisible(character) || shapes_text(character) {
            seen.push(character);
        }
    }
    Ok(seen)
}

fn is_unbreakable_space(character: char) -> bool {
    matches!(character, '\u{a0}' | '\u{2007}' | '\u{2009}' | '\u{202f}')
}

/// The first text such as `1 000`, with a space that is not the keyboard's. It may be one number or
/// two.
fn spaced_thousands(text: &str) -> Option<&str> {
    let is_digit = |character: char| character.is_ascii_digit();
    for (at, space) in text.match_indices(is_unbreakable_space) {
        let after = at + space.len();
        let start = text[..at].trim_end_matches(is_digit).len();
        let end = text.len() - text[after..].trim_start_matches(is_digit).len();
        if (1..=3).contains(&(at - start)) && end - after == 3 {
            return Some(&text[start..end]);
        }
    }
    None
}

/// Numbers that were typed in full-width forms, or copied with a typesetter's minus, become ASCII.
/// Prose in Chinese or any other script is for the program to read as it is.
pub fn with_plain_numbers(text: &str) -> String {
    let narrowed: String = text.chars().map(typed::narrow).collect();
    let has_wide_letters =
        text.contains(|letter: char| !letter.is_ascii() && letter.is_alphabetic());
    let is_data =
        narrowed.is_ascii() && narrowed.contains(|character: char| character.is_ascii_digit());
    if is_data && !has_wide_letters && !narrowed.contains(['\'', '"']) {
        narrowed
    } else {
        text.to_owned()
    }
}
