//! A table. A long one is shown a page at a time, and turns to the page of the current step.

use super::canvas::class_if;
use super::props::Props;
use crate::icon::{self, button};
use lockstep_protocol::{Arg, Table, msg};
use yew::prelude::*;

const MOST_ROWS: usize = 16;
/// Long cells make a page shorter, so that a column has no more text than this.
const MOST_CHARACTERS: usize = 1600;
/// A table with more columns than this may scroll sideways.
const FEW_COLUMNS: usize = 4;

pub fn view(
    table: &Table,
    props: &Props,
    turned_to: Option<usize>,
    turn: &Callback<usize>,
) -> Html {
    let words = &props.words;
    let current = (props.step as usize).checked_sub(1);
    let page_rows = rows_per_page(table);
    let last_page = table.rows.len().saturating_sub(1) / page_rows;
    let current_page = current.unwrap_or(0) / page_rows;
    let page = turned_to.unwrap_or(current_page).min(last_page);
    let first = page * page_rows;
    let end = table.rows.len().min(first + page_rows);

    let mut headings = Vec::new();
    for column in &table.columns {
        headings.push(heading(words.text(column).into()));
    }
    let mut rows = Vec::new();
    for index in first..end {
        let mut cells = Vec::new();
        for (column, value) in table.rows[index].iter().enumerate() {
            cells.push(cell(column, words.value(value).into()));
        }
        rows.push(row("", cells, current == Some(index)));
    }
    let class = class_if(table.row_per_step, "by-step");
    let scrolls = table.columns.len() > FEW_COLUMNS;

    let shown = msg!(
        "table.rows",
        first = first + 1,
        last = end,
        all = table.rows.len()
    );
    let pager = |strokes, key, page: usize| {
        let onclick = turn.reform(move |_| page);
        button("small compact", strokes, words.get(key), onclick)
    };
    html! {
        <>
            {frame(class, None, scrolls, headings, rows)}
            if last_page > 0 {
                <p class="note">
                    <span>{words.text(&shown)}</span>
                    {pager(icon::BACK, "table.earlier", page.saturating_sub(1))}
                    {pager(icon::FORWARD, "table.later", page + 1)}
                </p>
            }
        </>
    }
}

fn rows_per_page(table: &Table) -> usize {
    let mut longest = 1;
    for value in table.rows.iter().flatten() {
        if let Arg::Text(text) = value {
            longest = text.len().max(longest);
        }
    }
    (MOST_CHARACTERS / longest).clamp(1, MOST_ROWS)
}

/// The elements around a table's rows. If it scrolls, the keyboard can reach it.
pub fn frame(
    class: &'static str,
    style: Option<String>,
    scrolls: bool,
    headings: Vec<Html>,
    rows: Vec<Html>,
) -> Html {
    html! {
        <div class={class_if(scrolls, "scrolls")} tabindex={scrolls.then_some("0")}>
            <table {class} {style}>
                <thead>{row("", headings, false)}</thead>
                <tbody>{rows}</tbody>
            </table>
        </div>
    }
}

pub fn heading(content: Html) -> Html {
    html!(<th scope="col">{content}</th>)
}

pub fn row(class: &'static str, cells: Vec<Html>, is_current: bool) -> Html {
    html!(<tr {class} aria-current={is_current.then_some("step")}>{cells}</tr>)
}

/// The first cell of a row names it.
pub fn cell(column: usize, content: Html) -> Html {
    match column {
        0 => html!(<th scope="row">{content}</th>),
        _ => html!(<td>{content}</td>),
    }
}
