//! Checks the tokens before they are parsed, for the two mistakes that would otherwise cause a
//! flood of errors: a stray character, and a missing brace.

use crate::characters::{code_point, plain_form};
use crate::lexer::{Kind, Token};
use crate::problems::{Failed, Fallible, Pos, Problems};
use lockstep_protocol::{Msg, msg};

/// Reports stray characters. Where it is plain what was meant, that takes their place, so that
/// parsing can go on.
pub fn replace_strays(tokens: &mut [Token], problems: &mut Problems) -> Fallible<()> {
    let mut outcome = Ok(());
    for token in tokens {
        if token.kind != Kind::Stray {
            continue;
        }
        let Some(first) = token.text.chars().next() else {
            continue;
        };
        let Some(meant) = plain_form(first) else {
            outcome = Err(problems.syntax(token.pos, stray_message(token, first)));
            continue;
        };
        let message = msg!(
            "cc.full-width",
            found = first.to_string(),
            meant = meant.as_str()
        );
        problems.note("syntax", token.pos, message);
        // What stood between curly quotation marks has already been read as code.
        if meant.contains(['"', '\'']) {
            outcome = Err(Failed);
        }
        token.kind = Kind::Punctuation;
        token.text = meant.into();
    }
    outcome
}

fn stray_message(token: &Token, first: char) -> Msg {
    let code = code_point(first);
    match first {
        '/' => msg!("cc.open-comment"),
        '"' | '\'' => msg!("cc.open-quote", quote = first.to_string()),
        'R' | 'u' => msg!("cc.open-quote", quote = ")\""),
        _ if first.is_ascii_graphic() => msg!("cc.stray", found = &*token.text),
        _ if first.is_control() => msg!("cc.stray-control", code),
        _ => msg!("cc.stray", found = format!("{first} ({code})")),
    }
}

struct OpenBrace {
    pos: Pos,
    /// The column at which its line starts.
    indent: u16,
}

/// One missing brace would make nonsense of all that follows. The likely culprit is the first that
/// is closed by a brace which is indented less than it is.
pub fn match_braces(tokens: &[Token], problems: &mut Problems) -> Fallible<()> {
    let mut open = Vec::new();
    let mut suspect = None;
    let mut indent = 0;
    for token in tokens {
        if token.starts_line {
            indent = token.pos.column;
        }
        if token.is("{") {
            open.push(OpenBrace {
                pos: token.pos,
                indent,
            });
        } else if token.is("}") {
            let Some(opener) = open.pop() else {
                return Err(problems.syntax(token.pos, msg!("cc.extra-brace")));
            };
            if suspect.is_none() && token.starts_line && indent < opener.indent {
                suspect = Some(opener.pos);
            }
        }
    }
    match open.pop() {
        Some(last) => Err(problems.syntax(suspect.unwrap_or(last.pos), msg!("cc.open-brace"))),
        None => Ok(()),
    }
}
