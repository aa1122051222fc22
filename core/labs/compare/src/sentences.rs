//! What each step says, the check of the answers, and the working.

use super::machines::Kind;
use super::trials::{Score, Trials};
use lockstep_lab::joined;
use lockstep_protocol::{Arg, Msg, Named, Note, Panel, Verdict, Width, msg, number};

const VALUES_SHOWN: usize = 6;

/// A step for each machine, and then one that sums up.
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
    // The GPU gives each element of a matrix a thread. The others share out its rows or its columns.
    let n = trials.config.n;
    let pieces = if kind == Kind::Gpu {
        trials.config.settings.problem.inputs(n)
    } else {
        n
    };
    if pieces < score.processors {
        sentences.push(msg!("compare.step.idle", pieces, count = score.processors));
    } else if score.speedup() < 1.0 {
        sentences.push(msg!("compare.step.loses"));
    }
    sentences
}

fn summary(trials: &Trials) -> Msg {
    let best = |measure: fn(Score) -> Option<f64>| {
        let scores = Kind::ALL
            .iter()
            .filter(|&&kind| kind != Kind::Scalar)
            .filter_map(|&kind| trials.score(kind));
        let measured = scores.filter_map(|score| Some((score.kind.label(), measure(score)?)));
        measured.max_by(|a, b| a.1.total_cmp(&b.1))
    };
    match best(|score| Some(score.speedup())).zip(best(|score| score.efficiency())) {
        Some(((fastest, speedup), (leanest, share))) => {
            msg!(
                "compare.step.end",
                fastest,
                speedup,
                leanest,
                efficiency = Arg::Percent(share)
            )
        }
        None => msg!("compare.unfinished"),
    }
}

fn with_figures(message: Msg, score: Score) -> Msg {
    message
        .with("machine", score.kind.label())
        .with("count", score.processors)
        .with("serial", score.serial.cycles)
        .with("steps", score.own.cycles)
        .with("speedup", score.speedup())
}

pub fn agreement(trials: &Trials) -> Note {
    if let Some((kind, n)) = trials.dissent() {
        return Note::judged(
            Verdict::Bad,
            msg!("compare.disagrees", machine = kind.label(), n),
        );
    }
    let all = trials.answer(trials.config.n);
    let shown = joined(
        all.iter()
            .take(VALUES_SHOWN)
            .map(|&value| number::readable(value)),
        " ",
    );
    let answer = shown + if all.len() > VALUES_SHOWN { " …" } else { "" };
    Note::judged(
        Verdict::Good,
        msg!("compare.agrees", runs = trials.runs(), answer),
    )
}

pub fn working(trials: &Trials) -> Panel {
    let line = |score: Score| match score.efficiency() {
        Some(share) => with_figures(msg!("compare.working.line"), score)
            .with("work", score.work())
            .with("efficiency", Arg::Percent(share)),
        None => with_figures(msg!("compare.working.pipelined"), score),
    };
    let scores = Kind::ALL
        .iter()
        .filter(|&&kind| kind != Kind::Scalar)
        .filter_map(|&kind| trials.score(kind));
    let lines = [msg!("compare.working.rule")]
        .into_iter()
        .chain(scores.map(line));
    let width = if trials.config.sizes.len() > 1 {
        Width::Half
    } else {
        Width::Full
    };
    Panel::of_notes(
        "working",
        msg!("compare.working"),
        width,
        lines.map(Note::from).collect(),
    )
}
