//! A table. A long one is shown a page at a time, and turns to the page of the current step.

use super::props::Props;
use crate::icon::{self, button};
use lockstep_protocol::{Arg, Table, msg};
use yew::prelude::*;

const MOST_ROWS: usize = 16;
const MOST_CHARACTERS: usize = 1600;

pub fn view(
    table: &Table,
    props: &Props,
    turned_to: Option<usize>,
    turn: &Callback<usize>,
) -> Html {
    let words = &props.words;
    let current = (props.step as usize).checked_sub(1);
    let length = |value: &Arg| {
        if let Arg::Text(text) = value {
            text.len()
        } else {
            1
        }
    };
    let longest = table.rows.iter().flatten().map(length).max().unwrap_or(1);
    let page_rows = (MOST_CHARACTERS / longest.max(1)).clamp(1, MOST_ROWS);
    let last_page = table.rows.len().saturating_sub(1) / page_rows;
    let page = turned_to
        .unwrap_or(current.unwrap_or(0) / page_rows)
        .min(last_page);
    let rows = page * page_rows..table.rows.len().min((page + 1) * page_rows);
    let cell = |(column, value): (usize, &Arg)| match column {
        0 => html!(<th scope="row">{words.value(value)}</th>),
        _ => html!(<td>{words.value(value)}</td>),
    };
    let row = |index: usize| html!(<tr aria-current={(Some(index) == current).then_some("step")}>{for table.rows[index].iter().enumerate().map(cell)}</tr>);
    let pager = |strokes, key, page: usize| {
        button(
            "small compact",
            strokes,
            words.get(key),
            turn.reform(move |_| page),
        )
    };
    let wide = table.columns.len() > 4;
    html! {
        <>
            <div class={wide.then_some("scrolls")} tabindex={wide.then_some("0")}>
                <table class={table.row_per_step.then_some("by-step")}>
                    <thead><tr>{for table.columns.iter().map(|column| html!(<th scope="col">{words.text(column)}</th>))}</tr></thead>
                    <tbody>{for rows.clone().map(row)}</tbody>
                </table>
            </div>
            if last_page > 0 {
                <p class="note">
                    <span>{words.text(&msg!("table.rows", first = rows.start + 1, last = rows.end, all = table.rows.len()))}</span>
                    {pager(icon::BACK, "table.earlier", page.saturating_sub(1))}
                    {pager(icon::FORWARD, "table.later", page + 1)}
                </p>
            }
        </>
    }
}
