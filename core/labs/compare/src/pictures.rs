//! The scoreboard, and the programs side by side.

use super::machines::Kind;
use super::sentences;
use super::trials::Trials;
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

/// For each machine, the links to its run and to its serial run.
pub type Links = Vec<[String; 2]>;

pub fn scoreboard(trials: &Trials, links: &Links, step: u32) -> Panel {
    let row = |&kind: &Kind| match trials.score(kind) {
        Some(score) => vec![
            kind.label().into(),
            msg!("compare.times", speedup = score.speedup()).into(),
            score.own.instructions.into(),
            score.serial.cycles.into(),
            score.own.cycles.into(),
            score.work().into(),
            score.efficiency().map_or("–".into(), Arg::Percent),
        ],
        None => vec![kind.label().into(), msg!("compare.unfinished").into()],
    };
    let entry = |(&kind, [own, serial]): (&Kind, &[String; 2])| Entry {
        tone: kind.tone(),
        shape: kind
            .message("shape")
            .with("count", kind.processors(&trials.config.settings)),
        speedup: trials.score(kind).map(|score| score.speedup()),
        links: [own, "", "", serial, own].map(str::to_owned).into(),
    };
    let table = Table {
        columns: COLUMNS
            .map(|column| Msg::within("compare.column", column))
            .into(),
        rows: Kind::ALL.iter().map(row).collect(),
        row_per_step: true,
    };
    let board = Scoreboard {
        table,
        entries: Kind::ALL.iter().zip(links).map(entry).collect(),
        step,
    };
    Panel {
        headline: Some(
            trials
                .config
                .settings
                .problem
                .message("headline")
                .with("n", trials.config.n),
        ),
        notes: vec![
            sentences::agreement(trials),
            msg!("compare.note.cycles").into(),
        ],
        ..Panel::new(
            "scoreboard",
            msg!("compare.scoreboard"),
            Width::Full,
            Body::Scoreboard(board),
        )
    }
}

pub fn programs(trials: &Trials, links: &Links) -> Panel {
    let listing = |(&kind, [own, serial]): (&Kind, &[String; 2])| {
        let (comment, marked) = kind.syntax();
        let mut links = vec![(msg!("compare.open"), own.clone())];
        links.extend((own != serial).then(|| (msg!("compare.open-serial"), serial.clone())));
        Listing {
            name: kind.label(),
            tone: kind.tone(),
            language: kind.message("language"),
            source: kind
                .parallel()
                .kernel(trials.config.settings.problem)
                .to_owned(),
            comment: comment.to_owned(),
            marked: marked.iter().map(|&word| word.to_owned()).collect(),
            links,
        }
    };
    let programs = Body::Programs(Kind::ALL.iter().zip(links).map(listing).collect());
    let panel = Panel::new("programs", msg!("compare.programs"), Width::Full, programs);
    Panel {
        notes: vec![msg!("compare.note.programs").into()],
        ..panel
    }
}
