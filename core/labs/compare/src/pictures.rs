//! The scoreboard, and the programs side by side.

use super::machines::Kind;
use super::model::{Comparison, Links};
use super::problem::Problem;
use super::score::Score;
use super::trials::Trials;
use super::{sentences, sources};
use lockstep_protocol::compare::{Entry, Listing, Scoreboard};
use lockstep_protocol::{Arg, Body, Msg, Named, Panel, Table, Width, msg};

const COLUMNS: [&str; 7] = [
    "machine",
    "speedup",
    "instructions",
    "serial",
    "steps",
    "work",
    "efficiency",
];

/// What a table shows where a machine has nothing.
pub const EMPTY_CELL: &str = "–";

pub fn column_heading(column: &str) -> Msg {
    Msg::within("compare.column", column)
}

pub fn scoreboard(comparison: &Comparison, step: u32) -> Panel {
    let trials = &comparison.trials;
    let table = Table {
        columns: COLUMNS.map(column_heading).into(),
        rows: Kind::ALL.iter().map(|&kind| row(trials, kind)).collect(),
        row_per_step: true,
    };
    let entries = comparison.links.iter().map(|links| entry(trials, links));
    let picture = Body::Scoreboard(Scoreboard {
        table,
        entries: entries.collect(),
        step,
    });

    let title = msg!("compare.scoreboard");
    let headline = trials.config.settings.problem.message("headline");
    Panel {
        headline: Some(headline.with("n", trials.config.n)),
        notes: vec![
            sentences::agreement(trials),
            msg!("compare.note.cycles").into(),
        ],
        ..Panel::new("scoreboard", title, Width::Full, picture)
    }
}

fn row(trials: &Trials, kind: Kind) -> Vec<Arg> {
    let Some(score) = trials.score(kind) else {
        return vec![kind.label().into(), msg!("compare.unfinished").into()];
    };
    vec![
        kind.label().into(),
        msg!("compare.times", speedup = score.speedup()).into(),
        score.parallel.instructions.into(),
        score.serial.cycles.into(),
        score.parallel.cycles.into(),
        score.work().into(),
        score.efficiency().map_or(EMPTY_CELL.into(), Arg::Percent),
    ]
}

fn entry(trials: &Trials, links: &Links) -> Entry {
    let kind = links.kind;
    let processors = kind.processors(&trials.config.settings);
    // These follow `COLUMNS`. The machine's name and its two counts of steps are links.
    let cell_links = [&links.parallel, "", "", &links.serial, &links.parallel];
    Entry {
        tone: kind.tone(),
        shape: kind.message("shape").with("count", processors),
        speedup: trials.score(kind).map(Score::speedup),
        links: cell_links.map(str::to_owned).into(),
    }
}

pub fn programs(comparison: &Comparison) -> Panel {
    let problem = comparison.trials.config.settings.problem;
    let listings = comparison.links.iter().map(|links| listing(problem, links));
    let picture = Body::Programs(listings.collect());
    let title = msg!("compare.programs");
    Panel {
        notes: vec![msg!("compare.note.programs").into()],
        ..Panel::new("programs", title, Width::Full, picture)
    }
}

fn listing(problem: Problem, links: &Links) -> Listing {
    let kind = links.kind;
    let mut labelled_links = vec![(msg!("compare.open"), links.parallel.clone())];
    if links.serial != links.parallel {
        labelled_links.push((msg!("compare.open-serial"), links.serial.clone()));
    }
    let marked = kind.parallel_words().iter().map(|&word| word.to_owned());
    Listing {
        name: kind.label(),
        tone: kind.tone(),
        language: kind.message("language"),
        source: sources::kernel(kind.parallel(), problem).to_owned(),
        comment: kind.comment_marker().to_owned(),
        marked: marked.collect(),
        links: labelled_links,
    }
}
