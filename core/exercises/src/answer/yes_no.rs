//! Whether an answer says yes or no.
//!
//! Each clause is read by itself. The first must say one or the other, and no later clause may
//! contradict it. A clause that is negated twice, or has a word that we do not know, says neither.

use super::echo::Wording;
use super::numerals::Comma;
use super::tokens::{
    Kind, Token, conclusion, count_of, has_role, right_side, tokens, up_to, without_label,
};
use super::vocabulary::Role;

/// After `no`, these start a new clause even with no comma: `no it does not`.
const SUBJECTS: [&str; 7] = ["it", "it's", "they", "ther", "the", "both", "neither"];
/// With these, a clause may be about whether the connections can be made, which is the opposite
/// question.
const POSSIBILITIES: [&str; 10] = [
    "connect", "cannot", "can't", "连接", "連接", "同时", "同時", "能", "可", "可以",
];
/// A later clause with more tokens than this, and nothing on blocking, only gives a reason.
const LONGEST_AFTERTHOUGHT: usize = 3;
/// A clause with more tokens than this, and nothing on blocking, is about something else.
const LONGEST_BARE_VERDICT: usize = 4;

pub fn read_yes_or_no(answer: &str, wording: &Wording) -> Option<bool> {
    let all = tokens(answer, Comma::Separator);
    let sentence = right_side(deciding_part(without_label(&all)));
    let is_question = sentence.len() > 2 && sentence.iter().any(|token| token.text == "?");
    if is_question || has_role(sentence, Role::Doubt) {
        return None;
    }
    let clauses = clauses(sentence);
    if let [[alone]] = clauses[..] {
        match alone.text.as_str() {
            "y" | "t" | "1" => return Some(true),
            "n" | "f" | "0" | "×" => return Some(false),
            _ => {}
        }
    }

    let mut clauses = clauses
        .into_iter()
        .filter(|clause| !clause.iter().all(is_neutral));
    let verdict = read_clause(clauses.next()?, wording)?;
    for clause in clauses {
        let is_reason = !is_about_blocking(clause) && clause.len() > LONGEST_AFTERTHOUGHT;
        if !is_reason && read_clause(clause, wording) == Some(!verdict) {
            return None;
        }
    }
    Some(verdict)
}

/// The answer without its reasons. In `yes, so it needs two passes` it comes before the `so`.
fn deciding_part(answer: &[Token]) -> &[Token] {
    if let [first, next, ..] = answer
        && (first.is(Role::Yes) || first.is(Role::Negation))
        && (next.kind == Kind::Stop || next.is(Role::Therefore))
    {
        return conclusion(up_to(answer, Role::Therefore));
    }
    conclusion(answer)
}

/// A clause of such tokens only leads up to the answer, as `Answer:` does.
fn is_neutral(token: &Token) -> bool {
    token.is(Role::Filler) || token.is_number() || token.kind == Kind::Arrow
}

fn is_about_blocking(clause: &[Token]) -> bool {
    has_role(clause, Role::Blocks) || has_role(clause, Role::Passes)
}

fn clauses(sentence: &[Token]) -> Vec<&[Token]> {
    let mut clauses = Vec::new();
    for clause in sentence.split(ends_clause) {
        if opens_with_verdict(clause) {
            clauses.push(&clause[..1]);
            clauses.push(&clause[1..]);
        } else if !clause.is_empty() {
            clauses.push(clause);
        }
    }
    clauses
}

fn ends_clause(token: &Token) -> bool {
    matches!(
        token.kind,
        Kind::Stop | Kind::Open | Kind::Close | Kind::Sign
    )
}

/// Whether the first word is a clause by itself, though no comma follows it.
fn opens_with_verdict(clause: &[Token]) -> bool {
    let [first, second, ..] = clause else {
        return false;
    };
    match first.text.as_str() {
        "yes" | "是的" | "否" => true,
        "no" => second.is_one_of(&SUBJECTS) || second.is(Role::Negation),
        _ => false,
    }
}

fn read_clause(clause: &[Token], wording: &Wording) -> Option<bool> {
    let is_unknown = |token: &Token| token.is(Role::Unknown) && !wording.has_word(token);
    let negations = count_of(clause, Kind::Word(Role::Negation));
    if clause.iter().any(is_unknown) || negations > 1 || has_misleading_phrase(clause) {
        return None;
    }
    let is_affirmed = negations == 0;
    let asks_if_blocked = wording.asks_if_blocked();

    if !is_about_blocking(clause) {
        // `They cannot connect at once` has a negation, but not of what was asked.
        let says_what_can_be = clause.iter().any(|token| token.is_one_of(&POSSIBILITIES));
        let has_other_verb =
            asks_if_blocked && (clause.len() > LONGEST_BARE_VERDICT || says_what_can_be);
        let has_verdict = !is_affirmed || has_role(clause, Role::Yes);
        return (has_verdict && !has_other_verb).then_some(is_affirmed);
    }
    if !asks_if_blocked {
        return None;
    }
    match (
        has_role(clause, Role::Blocks),
        has_role(clause, Role::Passes),
    ) {
        (true, false) => Some(is_affirmed),
        (false, true) => Some(!is_affirmed),
        _ => None,
    }
}

/// Whether two words together look like a verdict, but are none.
fn has_misleading_phrase(clause: &[Token]) -> bool {
    clause.windows(2).any(|pair| {
        // `No answer` and 未答 say that the student gave none.
        let gives_none = pair[0].is(Role::Negation) && pair[1].is_one_of(&["answer", "答", "答案"]);
        // `It needs 2 passes` counts them, and does not say that both pass.
        let counts_passes = pair[0].is_number() && pair[1].is(Role::Passes);
        gives_none || counts_passes
    })
}
