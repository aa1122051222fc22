//! Saving or copying a panel: a picture as SVG or PNG, a table or a chart's series as CSV.

use super::props::Props;
use crate::command::{Command, Sharing, after};
use crate::host;
use crate::icon::{self, button, icon};
use js_sys::Array;
use lockstep_protocol::cells::{Cells, WholeRows};
use lockstep_protocol::gpu::Heat;
use lockstep_protocol::{Arg, Body, Catalog, Chart, Msg, Table, msg, number};
use web_sys::Element;
use yew::prelude::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    /// A page cannot tell that its downloads are blocked, so copying is always offered too.
    Copy,
    Svg,
    Png,
    Csv,
    Text,
}

fn formats(body: &Body) -> &'static [Format] {
    use Format::{Copy, Csv, Png, Svg, Text};
    match body {
        Body::Empty
        | Body::Variables(_)
        | Body::Outline(_)
        | Body::InstructionIndex(_)
        | Body::Team(_)
        | Body::Stack(_)
        | Body::Folder(_)
        | Body::Programs(_) => &[],
        Body::Output(_) => &[Text, Copy],
        Body::Figures(_) | Body::Table(_) | Body::Scoreboard(_) => &[Csv, Copy],
        Body::Chart(_) | Body::Cells(_) | Body::Heat(_) => &[Svg, Png, Csv, Copy],
        _ => &[Svg, Png, Copy],
    }
}

pub fn menu(props: &Props, export: &Callback<Format>) -> Html {
    let Props { panel, words, .. } = props;
    let formats = formats(&panel.body);
    if formats.is_empty() {
        return Html::default();
    }
    let choice = |&format: &Format| {
        let name = match format {
            Format::Copy => &words.get("share.copy"),
            Format::Svg => "SVG",
            Format::Png => "PNG",
            Format::Csv => "CSV",
            Format::Text => "TXT",
        };
        let onclick = export.reform(move |event: MouseEvent| {
            close_menu(&event);
            format
        });
        button("small", "", name.to_owned(), onclick)
    };
    let label = words.text(&msg!("export.name", title = panel.title.clone()));
    html! {
        <details class="export" name="export">
            <summary title={label.clone()} aria-label={label}>{icon(icon::DOWNLOAD)}</summary>
            <div>{for formats.iter().map(choice)}</div>
        </details>
    }
}

fn close_menu(click: &MouseEvent) {
    if let Some(button) = click.target_dyn_into::<Element>()
        && let Ok(Some(menu)) = button.closest("details")
    {
        let _ = menu.remove_attribute("open");
    }
}

pub fn save(format: Format, props: &Props, svg: Option<Element>) {
    let mut name = format!("lockstep-{}-{}", props.lab, props.panel.id);
    if props.run == crate::pinning::twins::Run::Pinned {
        name += "-pinned";
    }
    let copy = |text| props.send.emit(Command::Share(Sharing::Copy(text)));
    if let Body::Output(printed) = &props.panel.body {
        let text: String = printed.iter().map(|stretch| &*stretch.text).collect();
        match format {
            Format::Copy => copy(text),
            _ => host::save_text(&(name + ".txt"), &text),
        }
        return;
    }
    let rows = Array::new();
    for texts in Sheet::of(&props.panel.body, &props.words).rows {
        let row = Array::new();
        for text in &texts {
            row.push(&text.into());
        }
        rows.push(&row);
    }
    match (format, svg) {
        (Format::Csv, _) => host::save_csv(&name, rows),
        (Format::Copy, _) if rows.length() > 0 => copy(host::table_text(rows)),
        (Format::Copy, Some(svg)) => copy(host::picture_text(&svg)),
        (_, Some(svg)) => {
            let saving = host::save_picture(&name, &svg, format == Format::Png);
            after(saving, &props.send, |saved| match saved {
                Some(_) => Command::Share(Sharing::Quiet),
                None => Command::Share(Sharing::Announce(msg!("export.failed"))),
            });
        }
        (_, None) => {}
    }
}

/// A body's data as the cells of a spreadsheet.
struct Sheet<'a> {
    catalog: &'a Catalog,
    rows: Vec<Vec<String>>,
}

impl<'a> Sheet<'a> {
    /// A body that is only a picture gives no rows.
    fn of(body: &Body, catalog: &'a Catalog) -> Self {
        let mut sheet = Self {
            catalog,
            rows: Vec::new(),
        };
        match body {
            Body::Table(table) => sheet.table(table),
            Body::Scoreboard(board) => sheet.table(&board.table),
            Body::Chart(chart) => sheet.chart(chart),
            Body::Cells(cells) => sheet.cells(cells),
            Body::Heat(heat) => sheet.heat(heat),
            Body::Figures(figures) => {
                for figure in figures {
                    sheet.start_row();
                    sheet.message(&figure.label);
                    sheet.value(&figure.value);
                }
            }
            _ => {}
        }
        sheet
    }

    fn table(&mut self, table: &Table) {
        self.start_row();
        for column in &table.columns {
            self.message(column);
        }
        for row in &table.rows {
            self.start_row();
            for value in row {
                self.value(value);
            }
        }
    }

    /// There is a row for each point, since the series need not share their x values.
    fn chart(&mut self, chart: &Chart) {
        self.start_row();
        self.message(&msg!("export.series"));
        self.message(&chart.x.label);
        self.message(&chart.y.label);
        for series in &chart.series {
            for &(x, y) in &series.points {
                self.start_row();
                self.message(&series.name);
                self.number(x);
                self.number(y);
            }
        }
    }

    fn cells(&mut self, grid: &Cells) {
        if let Some(whole) = &grid.whole_rows {
            return self.whole_rows(grid, whole);
        }
        self.start_row();
        self.text(String::new());
        for column in &grid.columns {
            self.message(&column.label);
        }
        for (heading, cells) in &grid.rows {
            self.start_row();
            self.message(&heading.label);
            for cell in cells {
                self.value(&cell.value);
            }
        }
    }

    fn whole_rows(&mut self, grid: &Cells, whole: &WholeRows) {
        self.start_row();
        self.text(String::new());
        for index in 0..whole.values.iter().map(Vec::len).max().unwrap_or(0) {
            self.number(f64::from(whole.first) + index as f64);
        }
        for ((heading, _), values) in grid.rows.iter().zip(&whole.values) {
            self.start_row();
            self.message(&heading.label);
            for &value in values {
                self.text(number::plain_data(value));
            }
        }
    }

    /// Each row starts with the index of its first element.
    fn heat(&mut self, heat: &Heat) {
        for (index, cell) in heat.cells.iter().enumerate() {
            if index.is_multiple_of(heat.columns.max(1) as usize) {
                self.start_row();
                self.number((heat.first + index as u64 * heat.span) as f64);
            }
            self.text(cell.value.map(number::exact).unwrap_or_default());
        }
    }

    fn start_row(&mut self) {
        self.rows.push(Vec::new());
    }

    fn text(&mut self, text: String) {
        if let Some(row) = self.rows.last_mut() {
            row.push(text);
        }
    }

    fn number(&mut self, value: f64) {
        self.text(number::exact(value));
    }

    fn value(&mut self, value: &Arg) {
        match value {
            Arg::Number(value) | Arg::Percent(value) => self.number(*value),
            Arg::Text(text) => self.text(text.clone()),
            Arg::Msg(message) => self.message(message),
        }
    }

    /// A message that is a single number, such as "12.5×", is exported as that number.
    fn message(&mut self, message: &Msg) {
        let text = self.catalog.text(message);
        match message.args[..] {
            [(_, Arg::Number(value))] if message.key == Msg::DATUM => {
                self.text(number::plain_data(value));
            }
            [(_, Arg::Number(value))] if !text.contains(char::is_alphabetic) => self.number(value),
            _ => self.text(text),
        }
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
            Sheet::of(&Body::Table(table), &catalog).rows,
            [["名称", "n"], ["=1+1", "-2.5"], ["a,b", "123456"]]
        );
    }
}
