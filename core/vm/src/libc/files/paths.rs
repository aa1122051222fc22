//! Paths, and how one that was written for the user's own computer finds a file here.

/// How far a path may differ from the name of a file that the user gave.
#[derive(Clone, Copy, PartialEq)]
pub enum Likeness {
    Exact,
    /// One is the end of the other, as `../data/in.txt` and `in.txt` are.
    SameEnd,
    /// Their folders may differ too. This is enough for reading, but not for changing a file.
    SameName,
}

/// Spells a path with `/`, and with no `.` or needless `..`. The working folder is the empty path.
pub fn normalised(path: &str) -> String {
    let mut parts: Vec<&str> = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    let root = if path.starts_with('/') { "/" } else { "" };
    [root, &parts.join("/")].concat()
}

/// Returns what follows the folder in `path`, if it lies within it.
pub fn within<'a>(folder: &str, path: &'a str) -> Option<&'a str> {
    if folder.is_empty() {
        return Some(path).filter(|path| !path.starts_with('/') && !path.starts_with("../"));
    }
    let rest = path.strip_prefix(folder.trim_end_matches('/'))?;
    rest.strip_prefix('/')
}

/// The greater score is the better match.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Score {
    /// How many parts agree, counting from the end and ignoring case.
    parts: usize,
    is_same_end: bool,
    is_same_case: bool,
}

fn parts_from_end(path: &str) -> impl Iterator<Item = &str> {
    path.rsplit('/').filter(|part| !matches!(*part, "" | ".."))
}

fn score(path: &str, name: &str) -> Score {
    let mut score = Score {
        parts: 0,
        is_same_end: true,
        is_same_case: true,
    };
    for (wanted, own) in parts_from_end(path).zip(parts_from_end(name)) {
        if !wanted.eq_ignore_ascii_case(own) {
            score.is_same_end = false;
            break;
        }
        score.parts += 1;
        score.is_same_case &= wanted == own;
    }
    score
}

/// Returns the name that matches best. If two match equally well, either might be the wrong one, so
/// it returns neither.
pub fn best_match<'a>(
    path: &str,
    names: &mut dyn Iterator<Item = &'a str>,
    likeness: Likeness,
) -> Option<&'a str> {
    let mut best_score = None;
    let mut best = None;
    for name in names {
        let score = score(path, name);
        let is_enough = match likeness {
            Likeness::Exact => name == path,
            Likeness::SameEnd => score.parts > 0 && score.is_same_end,
            Likeness::SameName => score.parts > 0,
        };
        if is_enough && Some(score) > best_score {
            best_score = Some(score);
            best = Some(name);
        } else if is_enough && Some(score) == best_score {
            best = None;
        }
    }
    best
}
