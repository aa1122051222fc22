//! What the API returns.

use super::machines::Kind;
use super::pictures::Links;
use super::sizes;
use super::trials::{Score, Trials};
use lockstep_lab::object;
use lockstep_protocol::Named;
use serde_json::Value;

pub fn results(trials: &Trials, links: &Links) -> Value {
    let machine = |(&kind, links): (&Kind, &[String; 2])| {
        (
            kind.name(),
            trials
                .score(kind)
                .map(|score| figures(trials, score, links))
                .into(),
        )
    };
    object(vec![
        ("answer", trials.answer(trials.config.n).into()),
        ("agrees", trials.dissent().is_none().into()),
        ("sizes", trials.config.sizes.as_slice().into()),
        (
            "machines",
            object(Kind::ALL.iter().zip(links).map(machine).collect()),
        ),
    ])
}

fn figures(trials: &Trials, score: Score, [link, serial_link]: &[String; 2]) -> Value {
    let speedup = |&n: &u32| trials.score_at(score.kind, n).map(Score::speedup);
    let overtaken = sizes::overtaken(trials, score.kind).into_iter();
    object(vec![
        ("processors", score.processors.into()),
        ("instructions", score.own.instructions.into()),
        ("cycles", score.own.cycles.into()),
        ("serial_cycles", score.serial.cycles.into()),
        ("work", score.work().into()),
        ("speedup", score.speedup().into()),
        ("efficiency", score.efficiency().into()),
        (
            "speedups",
            trials.config.sizes.iter().map(speedup).collect(),
        ),
        (
            "gains_from",
            sizes::leads_from(trials, score.kind, Kind::Scalar).into(),
        ),
        (
            "overtakes",
            object(
                overtaken
                    .map(|(other, n)| (other.name(), n.into()))
                    .collect(),
            ),
        ),
        ("link", link.as_str().into()),
        ("serial_link", serial_link.as_str().into()),
    ])
}
