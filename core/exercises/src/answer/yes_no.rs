//! Whether an answer says yes or no.
//!
//! Each clause is read by itself. The first must say one or the other, and no later clause may contradict it. A clause
//! that is negated twice, or has a word that we do not know, says neither.

use super::echo::Wording;
use super::number::without_label;
use super::numerals::Comma;
use super::tokens::{Kind, Token, conclusion, right_side, tokens};
use super::vocabulary::Role;

/// After `no`, these start a new clause even with no comma: `no it does not`.
const SUBJECTS: [&str; 7] = ["it", "it's", "they", "ther", "the", "both", "neither"];
/// With these, a clause may be about whether the connections can be made, which is the opposite question.
const POSSIBILITIES: [&str; 10] = [
    "connect", "cannot", "can't", "连接", "連接", "同时", "同時", "能", "可", "可以",
];

pub fn read_yes_or_no(answer: &str, wording: &Wording) -> Option<bool> {
    let all = tokens(answer, Comma::Separator);
    let all = without_label(&all);
    // In `yes, so it needs two passes` the answer comes before the `so`.
    let sentence = match all {
        [first, next, ..]
            if is_verdict(first) && (next.kind == Kind::Stop || next.is(Role::Therefore)) =>
        {
            conclusion(all.split(|token| token.is(Role::Therefore)).next()?)
        }
        _ => conclusion(all),
    };
    let sentence = right_side(sentence);
    let is_question = sentence.len() > 2 && sentence.iter().any(|token| token.text == "?");
    if is_question || sentence.iter().any(|token| token.is(Role::Doubt)) {
        return None;
    }
    let clauses = clauses(sentence);
    if let [[alone]] = clauses[..] {
        match &*alone.text {
            "y" | "t" | "1" => return Some(true),
            "n" | "f" | "0" | "×" => return Some(false),
            _ => {}
        }
    }
    // Only a question that plainly asks about blocking makes `it blocks` a yes. `Is it non-blocking?` does not.
    let asked = wording.asked();
    let asks_if_blocked = asked.iter().any(|token| token.is(Role::Blocks))
        && !asked
            .iter()
            .any(|token| token.is(Role::Negation) || token.is(Role::Passes));
    let mut verdict = None;
    for clause in clauses {
        if clause.iter().all(is_neutral) {
            continue;
        }
        let says = read_clause(clause, asks_if_blocked, wording);
        let is_reason = !is_about_blocking(clause) && clause.len() > 3;
        match (verdict, says) {
            (None, None) => return None,
            (None, Some(_)) => verdict = says,
            (Some(first), Some(later)) if first != later && !is_reason => return None,
            _ => {}
        }
    }
    verdict
}

fn is_verdict(token: &Token) -> bool {
    token.is(Role::Yes) || token.is(Role::Negation)
}

/// Such a clause only leads up to the answer, as `Answer:` does.
fn is_neutral(token: &Token) -> bool {
    token.is(Role::Filler) || token.value().is_some() || token.kind == Kind::Arrow
}

fn is_about_blocking(clause: &[Token]) -> bool {
    clause
        .iter()
        .any(|token| token.is(Role::Blocks) || token.is(Role::Passes))
}

fn clauses(sentence: &[Token]) -> Vec<&[Token]> {
    let mut clauses = Vec::new();
    for clause in sentence.split(|token| {
        matches!(
            token.kind,
            Kind::Stop | Kind::Open | Kind::Close | Kind::Sign
        )
    }) {
        let opens_with_verdict = match clause {
            [first, second, ..] => match &*first.text {
                "yes" | "是的" | "否" => true,
                "no" => SUBJECTS.contains(&&*second.text) || second.is(Role::Negation),
                _ => false,
            },
            _ => false,
        };
        let (verdict, rest) = clause.split_at(usize::from(opens_with_verdict));
        clauses.extend([verdict, rest].into_iter().filter(|part| !part.is_empty()));
    }
    clauses
}

fn read_clause(clause: &[Token], asks_if_blocked: bool, wording: &Wording) -> Option<bool> {
    let count = |role| clause.iter().filter(|token| token.is(role)).count();
    let is_known = clause
        .iter()
        .all(|token| !token.is(Role::Unknown) || wording.has_word(token));
    if !is_known || count(Role::Negation) > 1 {
        return None;
    }
    // `No answer` and 未答 say that the student gave none.
    if clause.windows(2).any(|pair| {
        pair[0].is(Role::Negation) && matches!(&*pair[1].text, "answer" | "答" | "答案")
    }) {
        return None;
    }
    // `It needs 2 passes` counts them, and does not say that both pass.
    if clause
        .windows(2)
        .any(|pair| pair[0].value().is_some() && pair[1].is(Role::Passes))
    {
        return None;
    }
    let is_affirmed = count(Role::Negation) == 0;
    if !is_about_blocking(clause) {
        // `They cannot connect at once` has a negation, but not of what was asked.
        let says_what_can_be = clause
            .iter()
            .any(|token| POSSIBILITIES.contains(&&*token.text));
        let has_other_verb = asks_if_blocked && (clause.len() > 4 || says_what_can_be);
        return (!has_other_verb && (!is_affirmed || count(Role::Yes) > 0)).then_some(is_affirmed);
    }
    if !asks_if_blocked {
        return None;
    }
    match (count(Role::Blocks) > 0, count(Role::Passes) > 0) {
        (true, false) => Some(is_affirmed),
        (false, true) => Some(!is_affirmed),
        _ => None,
    }
}
