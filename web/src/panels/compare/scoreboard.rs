//! A row for each machine. Its speedup is a bar on a log scale, which grows from 1 to the right or
//! to the left.

use super::anchor::anchor;
use crate::Words;
use crate::panels::canvas::tone_class;
use crate::panels::table;
use lockstep_protocol::compare::{Entry, Scoreboard};
use lockstep_protocol::{Arg, Body, Panel, msg};
use yew::prelude::*;

const MOST_TICKS: i32 = 5;
const SPEEDUP_COLUMN: usize = 1;

/// The powers of ten at the two ends of the bars' track.
#[derive(Clone, Copy)]
struct Scale {
    low: f64,
    high: f64,
}

impl Scale {
    fn covering(entries: &[Entry], twins: &[Entry]) -> Self {
        let mut scale = Self {
            low: 0.0,
            high: 1.0,
        };
        for speedup in entries
            .iter()
            .chain(twins)
            .filter_map(|entry| entry.speedup)
        {
            scale.low = speedup.log10().min(scale.low);
            scale.high = speedup.log10().max(scale.high);
        }
        scale
    }

    /// How far along the track a power of ten is.
    fn percent(self, power: f64) -> f64 {
        (1000.0 * (power - self.low) / (self.high - self.low)).round() / 10.0
    }

    /// The ticks have labels if they are given words.
    fn ticks(self, words: Option<&Words>) -> Vec<Html> {
        let stride = (self.high - self.low) as i32 / MOST_TICKS + 1;
        let mut ticks = Vec::new();
        for power in self.low.ceil() as i32..=self.high as i32 {
            if power % stride != 0 {
                continue;
            }
            let label = msg!("compare.times", speedup = 10f64.powi(power));
            let class = if power == 0 { "tick one" } else { "tick" };
            let style = format!("left:{}%", self.percent(power.into()));
            ticks.push(placed(class, style, words.map(|words| words.text(&label))));
        }
        ticks
    }

    fn bar(self, speedup: f64) -> Html {
        let one = self.percent(0.0);
        let end = self.percent(speedup.log10());
        let class = if speedup < 1.0 { "gain loss" } else { "gain" };
        let style = format!("left:{}%;right:{}%", one.min(end), 100.0 - one.max(end));
        placed(class, style, None)
    }
}

/// Something at a place on the track.
fn placed(class: &'static str, style: String, label: Option<String>) -> Html {
    html!(<span {class} {style}>{label}</span>)
}

/// A figure or a heading, beside a track that only shows the same thing to the eye.
fn gauge(figure: Html, track: Vec<Html>) -> Html {
    html!(<div class="gauge">{figure}<span class="track" aria-hidden="true">{track}</span></div>)
}

pub fn view(board: &Scoreboard, twin: Option<&Panel>, words: &Words) -> Html {
    let twins = match twin.map(|twin| &twin.body) {
        Some(Body::Scoreboard(twin)) => &twin.entries[..],
        _ => &[],
    };
    let scale = Scale::covering(&board.entries, twins);
    let mut headings = Vec::new();
    for (column, name) in board.table.columns.iter().enumerate() {
        let mut content = Html::from(words.text(name));
        if column == SPEEDUP_COLUMN {
            content = gauge(html!(<span>{content}</span>), scale.ticks(Some(words)));
        }
        headings.push(table::heading(content));
    }

    let mut rows = Vec::new();
    // The bars line up after the longest speedup.
    let mut letters = 6;
    for (step, (values, entry)) in (1..).zip(board.table.rows.iter().zip(&board.entries)) {
        if values.len() > 2 {
            let speedup = words.value(&values[SPEEDUP_COLUMN]);
            letters = speedup.chars().count().max(letters);
        }
        let cells = cells(values, entry, step <= board.step, scale, words);
        rows.push(table::row(
            tone_class(entry.tone),
            cells,
            step == board.step,
        ));
    }
    let style = format!("--letters:{letters}");
    table::frame("scoreboard", Some(style), true, headings, rows)
}

/// A row keeps its figures back until the run has reached it.
fn cells(
    values: &[Arg],
    entry: &Entry,
    is_reached: bool,
    scale: Scale,
    words: &Words,
) -> Vec<Html> {
    let mut cells = Vec::new();
    for (column, value) in values.iter().enumerate() {
        let mut content = Html::from(words.value(value));
        if column > 0 && !is_reached {
            content = Html::from(if column == SPEEDUP_COLUMN { "?" } else { "" });
        } else if let Some(link) = entry.links.get(column)
            && !link.is_empty()
        {
            content = anchor(link, Some(words.get("compare.open")), content);
        }

        if column == 0 {
            content = html!(<>{content}{" "}<small>{words.text(&entry.shape)}</small></>);
        } else if column == SPEEDUP_COLUMN
            && let Some(speedup) = entry.speedup
        {
            let mut track = scale.ticks(None);
            if is_reached {
                track.push(scale.bar(speedup));
            }
            content = gauge(html!(<strong>{content}</strong>), track);
        }
        cells.push(table::cell(column, content));
    }
    cells
}
