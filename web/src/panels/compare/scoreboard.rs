//! A row for each machine. Its speedup is a bar on a log scale, which grows from 1 to the right or to the left.

use super::anchor::anchor;
use crate::Words;
use crate::panels::marks::tone_class;
use lockstep_protocol::compare::{Entry, Scoreboard};
use lockstep_protocol::{Arg, Msg, msg};
use std::cmp::Ordering;
use yew::prelude::*;

const MOST_TICKS: usize = 5;

/// The powers of ten at the two ends.
#[derive(Clone, Copy)]
struct Scale(f64, f64);

impl Scale {
    fn covering(entries: &[Entry]) -> Self {
        let powers = entries
            .iter()
            .filter_map(|entry| entry.speedup)
            .map(f64::log10);
        let (low, high) = powers.fold((0.0, 1.0), |(low, high), power| {
            (power.min(low), power.max(high))
        });
        Self(low, high)
    }

    fn percent(self, power: f64) -> f64 {
        (1000.0 * (power - self.0) / (self.1 - self.0)).round() / 10.0
    }

    fn ticks(self, labelled: Option<&Words>) -> Html {
        let stride = (self.1 - self.0) as i32 / MOST_TICKS as i32 + 1;
        let tick = |power: i32| {
            let label = labelled
                .map(|words| words.text(&msg!("compare.times", speedup = 10f64.powi(power))));
            let style = format!("left:{}%", self.percent(power.into()));
            html!(<span class={classes!("tick", (power == 0).then_some("one"))} {style}>{label}</span>)
        };
        (self.0.ceil() as i32..=self.1 as i32)
            .filter(|power| power % stride == 0)
            .map(tick)
            .collect()
    }

    fn bar(self, speedup: f64) -> Html {
        let (one, end) = (self.percent(0.0), self.percent(speedup.log10()));
        let style = format!("left:{}%;right:{}%", one.min(end), 100.0 - one.max(end));
        html!(<span class={classes!("gain", (speedup < 1.0).then_some("loss"))} {style} />)
    }
}

pub fn view(board: &Scoreboard, words: &Words) -> Html {
    let scale = Scale::covering(&board.entries);
    let heading = |(column, name): (usize, &Msg)| match column {
        1 => html! {
            <th scope="col"><div class="gauge">
                <span>{words.text(name)}</span>
                <span class="track" aria-hidden="true">{scale.ticks(Some(words))}</span>
            </div></th>
        },
        _ => html!(<th scope="col">{words.text(name)}</th>),
    };
    let speedups = board
        .table
        .rows
        .iter()
        .filter_map(|cells| cells.get(1).filter(|_| cells.len() > 2));
    let letters = speedups
        .map(|value| words.value(value).chars().count())
        .fold(6, usize::max);
    let rows = (1..).zip(board.table.rows.iter().zip(&board.entries));
    html! {
        <div class="scrolls" tabindex="0">
            <table class="scoreboard" style={format!("--letters:{letters}")}>
                <thead><tr>{for board.table.columns.iter().enumerate().map(heading)}</tr></thead>
                <tbody>{for rows.map(|(step, (cells, entry))| row(cells, entry, step.cmp(&board.step), scale, words))}</tbody>
            </table>
        </div>
    }
}

/// `turn` compares the row's step with the one that is shown.
fn row(cells: &[Arg], entry: &Entry, turn: Ordering, scale: Scale, words: &Words) -> Html {
    let is_reached = turn.is_le();
    let cell = |(column, value): (usize, &Arg)| {
        let text = Html::from(words.value(value));
        let content = match entry.links.get(column).filter(|link| !link.is_empty()) {
            _ if column > 0 && !is_reached => Html::from(if column == 1 { "?" } else { "" }),
            Some(link) => anchor(link, Some(words.get("compare.open")), text),
            None => text,
        };
        match (column, entry.speedup) {
            (0, _) => {
                html!(<th scope="row">{content}{" "}<small>{words.text(&entry.shape)}</small></th>)
            }
            (1, Some(speedup)) => html! {
                <td><div class="gauge">
                    <strong>{content}</strong>
                    <span class="track">{scale.ticks(None)}if is_reached { {scale.bar(speedup)} }</span>
                </div></td>
            },
            _ => html!(<td>{content}</td>),
        }
    };
    html! {
        <tr class={tone_class(entry.tone)} aria-current={turn.is_eq().then_some("step")}>
            {for cells.iter().enumerate().map(cell)}
        </tr>
    }
}
