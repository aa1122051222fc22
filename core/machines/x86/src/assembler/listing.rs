//! The output of `objdump -d`, turned into statements whose labels are their addresses.

use super::tokens::{Line, Token};

fn hexadecimal(text: &str) -> Option<i64> {
    u64::from_str_radix(text, 16).ok().map(|value| value as i64)
}

/// `08048510 <name>:`
fn heading(row: &str) -> Option<&str> {
    let (address, name) = row.trim().strip_suffix(">:")?.split_once(" <")?;
    hexadecimal(address.trim_end()).map(|_| name)
}

/// `8048511:  89 e5  mov %esp,%ebp`, as its address, its bytes and its instruction.
fn parts(row: &str) -> Option<(i64, Vec<&str>, &str)> {
    let (address, mut rest) = row.split_once(':')?;
    let mut bytes = Vec::new();
    while let Some(byte) = rest
        .split_whitespace()
        .next()
        .filter(|word| word.len() == 2 && hexadecimal(word).is_some())
    {
        rest = &rest.trim_start()[2..];
        bytes.push(byte);
    }
    Some((hexadecimal(address.trim())?, bytes, rest.trim()))
}

pub fn is_listing<'a>(mut rows: impl Iterator<Item = &'a str>) -> bool {
    // `a: db 1` has a label and a byte too, but no byte of it starts with a digit.
    let has_bytes = |row: &str| {
        parts(row).is_some_and(|(_, bytes, code)| {
            bytes
                .iter()
                .any(|byte| byte.starts_with(|first: char| first.is_ascii_digit()))
                && code.starts_with(char::is_alphabetic)
                && !["db", "dd"].contains(&bytes[0])
        })
    };
    rows.any(|row| heading(row).is_some() || has_bytes(row))
}

/// Adds the row's statement to `lines`, if it has one. `split` gives the tokens of some code at a column.
pub fn line(
    number: u32,
    row: &str,
    split: &mut dyn FnMut(&str, u32) -> Option<Vec<Token>>,
    lines: &mut Vec<Line>,
) -> Vec<Vec<Token>> {
    let token = |text: &str| Token {
        text: text.into(),
        line: number,
        column: 1,
        spaced: true,
    };
    if let Some(name) = heading(row) {
        return vec![vec![
            token(&format!(
                "{}{name}",
                if name.contains('@') { "@" } else { "" }
            )),
            token(":"),
        ]];
    }
    let Some((address, bytes, code)) = parts(row) else {
        return Vec::new();
    };
    if code.is_empty() {
        lines
            .last_mut()
            .into_iter()
            .for_each(|long| long.rip += bytes.len() as i64);
        return Vec::new();
    }
    let column = (row.trim_end().len() - code.len()) as u32 + 1;
    let (code, remark) = code.split_once('#').unwrap_or((code, ""));
    let (code, place) = code.split_once('<').unwrap_or((code, ""));
    let mut tokens = split(code, column).unwrap_or_else(|| vec![token(code)]);
    let jumps = tokens.iter().rev().nth(1).is_some_and(|word| {
        ["j", "call", "loop"]
            .iter()
            .any(|start| word.lower().starts_with(start))
    });
    if let Some((target, to)) = tokens
        .last_mut()
        .filter(|_| jumps)
        .and_then(|last| Some((hexadecimal(last.lower().trim_start_matches("0x"))?, last)))
    {
        to.text = match place.split_once('@') {
            Some((function, _)) => function.into(),
            // The linker has yet to fill it in.
            None if bytes == ["e8", "00", "00", "00", "00"] => "?".into(),
            None => format!("@{target:x}").into(),
        };
    }
    tokens.splice(0..0, [token(&format!("@{address:x}")), token(":")]);
    // Without the bytes, its length is known only from the address that the remark works out.
    let offset = tokens
        .iter()
        .find_map(|token| hexadecimal(token.lower().strip_prefix("0x")?));
    let worked = remark
        .split_whitespace()
        .next()
        .and_then(hexadecimal)
        .zip(offset)
        .filter(|_| bytes.is_empty());
    let rip = worked.map_or(address.wrapping_add(bytes.len() as i64), |(sum, offset)| {
        sum.wrapping_sub(offset)
    });
    lines.push(Line {
        number,
        tokens,
        at: 0,
        start: 0,
        rip,
        follows_semicolon: false,
    });
    Vec::new()
}
