//! What each step says, the check of the answers, and the working.

use super::machines::Kind;
use super::score::Score;
use super::trials::Trials;
use lockstep_lab::joined;
use lockstep_protocol::{Arg, Msg, Named, Note, Panel, Verdict, Width, msg, number};

/// The most elements of the answer that are quoted.
const VALUES_SHOWN: usize = 6;

/// There is a step for each machine, and then one that sums up.
pub fn narration(trials: &Trials, step: u32) -> Vec<Msg> {
    let Some(index) = step.checked_sub(1) else {
        return vec![msg!("compare.step.start")];
    };
    let Some(&kind) = Kind::ALL.get(index as usize) else {
        return vec![summary(trials)];
    };
    let Some(score) = trials.score(kind) else {
        return vec![msg!("compare.unfinished")];
    };
    let mut sentences = vec![with_figures(kind.message("why"), score)];
    let pieces = pieces_of_work(trials, kind);
    if pieces < score.processors {
        sentences.push(msg!("compare.step.idle", pieces, count = score.processors));
    } else if score.speedup() < 1.0 {
        sentences.push(msg!("compare.step.loses"));
    }
    sentences
}

/// How many processors the problem can keep busy. The GPU gives each element of a matrix a thread,
/// and the other machines share out its rows or its columns.
fn pieces_of_work(trials: &Trials, kind: Kind) -> u32 {
    let config = &trials.config;
    match kind {
        Kind::Gpu => config.settings.problem.input_length(config.n),
        _ => config.n,
    }
}

fn summary(trials: &Trials) -> Msg {
    let fastest = best(trials, |score| Some(score.speedup()));
    let leanest = best(trials, |score| score.efficiency());
    let (Some(fastest), Some(leanest)) = (fastest, leanest) else {
        return msg!("compare.unfinished");
    };
    msg!(
        "compare.step.end",
        fastest = fastest.kind.label(),
        speedup = fastest.figure,
        leanest = leanest.kind.label(),
        efficiency = Arg::Percent(leanest.figure)
    )
}

/// A machine, and the figure that it is ranked by.
struct Ranked {
    kind: Kind,
    figure: f64,
}

/// The parallel machine with the greatest figure.
fn best(trials: &Trials, metric: fn(Score) -> Option<f64>) -> Option<Ranked> {
    let ranked = trials.parallel_scores().filter_map(|score| {
        Some(Ranked {
            kind: score.kind,
            figure: metric(score)?,
        })
    });
    ranked.max_by(|a, b| a.figure.total_cmp(&b.figure))
}

fn with_figures(message: Msg, score: Score) -> Msg {
    message
        .with("machine", score.kind.label())
        .with("count", score.processors)
        .with("serial", score.serial.cycles)
        .with("steps", score.parallel.cycles)
        .with("speedup", score.speedup())
}

/// Says whether every run gave the scalar machine's answer.
pub fn agreement(trials: &Trials) -> Note {
    if let Some(trial) = trials.first_disagreement() {
        let machine = trial.runner.kind.label();
        let text = msg!("compare.disagrees", machine, n = trial.n);
        return Note::judged(Verdict::Bad, text);
    }
    let answer = abridged(trials.answer(trials.config.n));
    let text = msg!("compare.agrees", runs = trials.runs(), answer);
    Note::judged(Verdict::Good, text)
}

fn abridged(values: &[f64]) -> String {
    let shown = values.iter().take(VALUES_SHOWN);
    let mut text = joined(shown.map(|&value| number::readable(value)), " ");
    if values.len() > VALUES_SHOWN {
        text += " …";
    }
    text
}

pub fn working(trials: &Trials) -> Panel {
    let mut notes = vec![Note::from(msg!("compare.working.rule"))];
    for score in trials.parallel_scores() {
        notes.push(working_line(score).into());
    }
    // The table of crossovers takes the other half of the row, when there is one.
    let width = if trials.config.has_several_sizes() {
        Width::Half
    } else {
        Width::Full
    };
    Panel::of_notes("working", msg!("compare.working"), width, notes)
}

fn working_line(score: Score) -> Msg {
    let Some(efficiency) = score.efficiency() else {
        return with_figures(msg!("compare.working.pipelined"), score);
    };
    with_figures(msg!("compare.working.line"), score)
        .with("work", score.work())
        .with("efficiency", Arg::Percent(efficiency))
}
