//! Saving or copying a panel: a picture as SVG or PNG, a table or a chart's series as CSV.

use super::props::Props;
use crate::command::{Command, Sharing, after};
use crate::host;
use crate::icon::{self, button, icon};
use lockstep_protocol::diagrams::Picture;
use lockstep_protocol::gpu;
use lockstep_protocol::{Arg, Body, Catalog, Chart, Msg, Table, msg, number};
use wasm_bindgen::JsValue;
use yew::prelude::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    /// A page cannot tell that its downloads are blocked, so this is always offered.
    Copy,
    Svg,
    Png,
    Csv,
    Text,
}

pub fn menu(props: &Props, export: &Callback<Format>) -> Html {
    let formats: &[Format] = match props.panel.body {
        Body::Empty => return Html::default(),
        Body::Figures(_) | Body::Table(_) => &[Format::Csv],
        Body::Chart(_) => &[Format::Svg, Format::Png, Format::Csv],
        Body::Diagram(ref picture) if matches!(**picture, Picture::Cells(_)) => {
            &[Format::Svg, Format::Png, Format::Csv]
        }
        Body::Gpu(ref picture) if matches!(**picture, gpu::Picture::Heat(_)) => {
            &[Format::Svg, Format::Png, Format::Csv]
        }
        Body::Variables(_) => return Html::default(),
        Body::Output(_) => &[Format::Text],
        Body::Simd(ref picture) if super::simd::is_list(picture) => return Html::default(),
        Body::Model(ref picture) if super::models::is_cards(picture) => return Html::default(),
        Body::Comparison(ref picture) => match super::compare::table(picture) {
            Some(_) => &[Format::Csv],
            None => return Html::default(),
        },
        _ => &[Format::Svg, Format::Png],
    };
    let copy = props.words.get("share.copy");
    let choice = |&format: &Format| {
        let onclick = export.reform(move |event: MouseEvent| {
            let menu = event
                .target_dyn_into::<web_sys::Element>()
                .and_then(|at| at.closest("details").ok()?);
            menu.into_iter()
                .for_each(|menu| drop(menu.remove_attribute("open")));
            format
        });
        button(
            "small",
            "",
            [&copy, "SVG", "PNG", "CSV", "TXT"][format as usize].to_owned(),
            onclick,
        )
    };
    let label = props
        .words
        .text(&msg!("export.name", title = props.panel.title.clone()));
    html! {
        <details class="export" name="export">
            <summary title={label.clone()} aria-label={label}>{icon(icon::DOWNLOAD)}</summary>
            <div>{for formats.iter().chain(&[Format::Copy]).map(choice)}</div>
        </details>
    }
}

pub fn save(format: Format, props: &Props, svg: Option<web_sys::Element>) {
    let name = format!("lockstep-{}-{}", props.lab, props.panel.id);
    let copy = |text| props.send.emit(Command::Share(Sharing::Copy(text)));
    if let Body::Output(printed) = &props.panel.body {
        let text: String = printed.iter().map(|stretch| &*stretch.text).collect();
        return if format == Format::Copy {
            copy(text)
        } else {
            host::save_text(&(name + ".txt"), &text)
        };
    }
    let row = |cells: Vec<String>| {
        cells
            .into_iter()
            .map(JsValue::from)
            .collect::<js_sys::Array>()
    };
    let rows: js_sys::Array = cells(&props.panel.body, &props.words)
        .into_iter()
        .map(row)
        .collect();
    match (format, svg) {
        (Format::Csv, _) => host::save_csv(&name, rows),
        (Format::Copy, _) if rows.length() > 0 => copy(host::table_text(rows)),
        (Format::Copy, Some(svg)) => copy(host::picture_text(&svg)),
        (_, Some(svg)) => after(
            host::save_picture(&name, &svg, format == Format::Png),
            &props.send,
            |saved| {
                Command::Share(if saved.is_some() {
                    Sharing::Quiet
                } else {
                    Sharing::Announce(msg!("export.failed"))
                })
            },
        ),
        (_, None) => {}
    }
}

fn cells(body: &Body, catalog: &Catalog) -> Vec<Vec<String>> {
    let rows: Vec<Vec<Arg>> = match body {
        Body::Table(table) => table_rows(table),
        Body::Comparison(picture) => super::compare::table(picture)
            .map(table_rows)
            .unwrap_or_default(),
        Body::Figures(figures) => figures
            .iter()
            .map(|figure| vec![figure.label.clone().into(), figure.value.clone()])
            .collect(),
        Body::Chart(chart) => chart_rows(chart),
        Body::Diagram(picture) => grid_rows(picture),
        Body::Gpu(picture) => heat_rows(picture),
        _ => Vec::new(),
    };
    rows.iter()
        .map(|row| row.iter().map(|value| cell(value, catalog)).collect())
        .collect()
}

fn table_rows(table: &Table) -> Vec<Vec<Arg>> {
    [table.columns.iter().cloned().map(Arg::from).collect()]
        .into_iter()
        .chain(table.rows.clone())
        .collect()
}

fn grid_rows(picture: &Picture) -> Vec<Vec<Arg>> {
    let Picture::Cells(cells) = picture else {
        return Vec::new();
    };
    let heading = [Arg::from("")].into_iter().chain(
        cells
            .columns
            .iter()
            .map(|column| column.label.clone().into()),
    );
    let rows = cells.rows.iter().map(|(heading, cells)| {
        [heading.label.clone().into()]
            .into_iter()
            .chain(cells.iter().map(|cell| cell.value.clone()))
            .collect()
    });
    [heading.collect()].into_iter().chain(rows).collect()
}

/// Each row starts with the index of its first element.
fn heat_rows(picture: &gpu::Picture) -> Vec<Vec<Arg>> {
    let gpu::Picture::Heat(heat) = picture else {
        return Vec::new();
    };
    let row = |(row, cells): (u64, &[gpu::HeatCell])| {
        let values = cells
            .iter()
            .map(|cell| cell.value.map_or("".into(), Arg::from));
        [(heat.first + row * u64::from(heat.columns) * heat.span).into()]
            .into_iter()
            .chain(values)
            .collect()
    };
    (0..)
        .zip(heat.cells.chunks(heat.columns.max(1) as usize))
        .map(row)
        .collect()
}

/// A row for each point, since the series need not share their x values.
fn chart_rows(chart: &Chart) -> Vec<Vec<Arg>> {
    let heading = vec![
        msg!("export.series").into(),
        chart.x.label.clone().into(),
        chart.y.label.clone().into(),
    ];
    let points = chart.series.iter().flat_map(|series| {
        series
            .points
            .iter()
            .map(|&(x, y)| vec![series.name.clone().into(), x.into(), y.into()])
    });
    [heading].into_iter().chain(points).collect()
}

fn cell(value: &Arg, catalog: &Catalog) -> String {
    match value {
        Arg::Number(value) | Arg::Percent(value) => number::exact(*value),
        Arg::Msg(Msg { key, args }) if key == Msg::DATUM => match args[..] {
            [(_, Arg::Number(value))] => number::plain_data(value),
            _ => catalog.value(value),
        },
        // A message that is a single number, such as "12.5×", is exported as that number.
        Arg::Msg(message)
            if matches!(message.args[..], [(_, Arg::Number(_))])
                && !catalog.text(message).contains(char::is_alphabetic) =>
        {
            cell(&message.args[0].1, catalog)
        }
        _ => catalog.value(value),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text_and_numbers_stay_numbers() {
        let catalog = Catalog([("plain".into(), "{value}".into())].into());
        let rows = vec![
            vec!["=1+1".into(), (-2.5).into()],
            vec!["a,b".into(), Msg::plain(123_456).into()],
        ];
        let table = Table {
            columns: vec![Msg::plain("名称"), Msg::plain("n")],
            rows,
            row_per_step: false,
        };
        assert_eq!(
            cells(&Body::Table(table), &catalog),
            [["名称", "n"], ["=1+1", "-2.5"], ["a,b", "123456"]]
        );
    }
}
