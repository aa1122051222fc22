//! Which cell of a row holds each of a layout's columns, and in what unit.

use super::cells::is_figure;
use super::{Column, Field, Layout};
use crate::errors::bad_value;
use crate::quantity::Unit;
use crate::{Reading, excerpt, normalised};
use lockstep_protocol::{Diagnostic, Msg, msg};

/// A table's headings, matched with a layout's columns.
pub struct Header<'a> {
    layout: &'a Layout,
    /// A table with no header has no headings, and its columns are in the layout's order.
    headings: &'a [String],
    /// Each heading is above its own cell. Headings of several words, with only spaces between
    /// them, are not: they give the order of the columns and no more.
    is_aligned: bool,
    /// The place of each of the layout's columns, if the table has that column.
    places: Vec<Option<Place>>,
}

#[derive(Clone, Copy)]
struct Place {
    cell: usize,
    unit_size: f64,
}

impl Place {
    fn at(cell: usize) -> Self {
        Self {
            cell,
            unit_size: 1.0,
        }
    }
}

impl<'a> Header<'a> {
    pub fn new(
        layout: &'a Layout,
        headings: &'a [String],
        body: &[Vec<String>],
    ) -> Result<Self, Diagnostic> {
        let mut header = Self {
            layout,
            headings,
            is_aligned: body.iter().any(|row| row.len() >= headings.len()),
            places: vec![None; layout.columns.len()],
        };
        // Cells that are empty in every row, to the left of the data, are a margin.
        let first_filled = |row: &Vec<String>| row.iter().position(|cell| !cell.is_empty());
        let margin = body.iter().filter_map(first_filled).min().unwrap_or(0);
        if headings.is_empty() {
            for (column, place) in header.places.iter_mut().enumerate() {
                *place = Some(Place::at(margin + column));
            }
        } else {
            header.place_by_headings(margin)?;
        }
        Ok(header)
    }

    fn place_by_headings(&mut self, margin: usize) -> Result<(), Diagnostic> {
        let columns = self.layout.columns;
        let mut next_cell = margin;
        for (index, meaning) in self.meanings(margin).into_iter().enumerate() {
            let Some(column) = meaning else { continue };
            if self.places[column].is_none() {
                let cell = if self.is_aligned { index } else { next_cell };
                self.places[column] = Some(Place::at(cell));
                next_cell += 1;
            }
            if let Some(size) = columns[column].unit_size_in(&self.headings[index])?
                && let Some(place) = &mut self.places[column]
            {
                place.unit_size = size;
            }
        }
        let required = &self.places[..self.layout.required];
        if let Some(missing) = required.iter().position(Option::is_none) {
            let column = Msg::new(columns[missing].label);
            return Err(bad_value(msg!("records.no-column", column)));
        }
        Ok(())
    }

    /// The column that each heading is about. An unknown heading means the required column that is
    /// usually in its place or, if the headings are not aligned, continues the heading before it.
    fn meanings(&self, margin: usize) -> Vec<Option<usize>> {
        let mut meanings = Vec::new();
        for heading in self.headings {
            meanings.push(self.layout.column_of(heading));
        }
        for index in margin..meanings.len() {
            if meanings[index].is_some() {
                continue;
            }
            if self.is_aligned {
                let usual = index - margin;
                if usual < self.layout.required && !meanings.contains(&Some(usual)) {
                    meanings[index] = Some(usual);
                }
            } else if index > 0 {
                meanings[index] = meanings[index - 1];
            }
        }
        meanings
    }

    /// How many cells of a row the headings and the columns account for.
    pub fn width(&self) -> usize {
        let ends = self.places.iter().flatten().map(|place| place.cell + 1);
        ends.fold(self.headings.len(), usize::max)
    }

    /// Names the columns of the table that are not read.
    pub fn remark_on_unused(&self, reading: &mut Reading) {
        for (cell, heading) in self.headings.iter().enumerate() {
            if self.is_aligned && self.has_unknown_heading(cell) && !self.starts_column(cell) {
                reading.remark(msg!("records.read-unused", text = excerpt(heading)));
            }
        }
    }

    /// What a row holds for one of the layout's columns.
    pub fn field(&self, column: usize, cells: &[String]) -> Field {
        let place = self.places[column].unwrap_or(Place::at(cells.len()));
        let mut text = cells.get(place.cell).cloned().unwrap_or_default();
        if self.layout.ends_in_list && column + 1 == self.places.len() {
            // A list ends at the next column, whether that is one of ours or words under a heading
            // of its own.
            for (index, cell) in cells.iter().enumerate().skip(place.cell + 1) {
                let is_foreign = !is_figure(cell) && self.has_unknown_heading(index);
                if is_foreign || self.starts_column(index) {
                    break;
                }
                text.push(' ');
                text.push_str(cell);
            }
        }
        Field {
            text: text.trim().to_owned(),
            unit_size: place.unit_size,
        }
    }

    fn starts_column(&self, cell: usize) -> bool {
        self.places.iter().flatten().any(|place| place.cell == cell)
    }

    fn has_unknown_heading(&self, cell: usize) -> bool {
        let Some(heading) = self.headings.get(cell) else {
            return false;
        };
        !heading.is_empty() && self.layout.column_of(heading).is_none()
    }
}

impl Layout {
    /// A header names at least two columns, and has no figures.
    pub(super) fn is_header(&self, cells: &[String]) -> bool {
        let mut named = cells.iter().filter_map(|cell| self.column_of(cell));
        let first = named.next();
        named.any(|other| Some(other) != first) && !cells.iter().any(|cell| is_figure(cell))
    }

    fn column_of(&self, heading: &str) -> Option<usize> {
        let heading = normalised(heading);
        self.columns
            .iter()
            .rposition(|column| column.words.split(' ').any(|word| heading.contains(word)))
    }
}

impl Column {
    /// The size of the unit in a heading such as `data (GB)`, `data GB`, `data_gb`, `data/GB` or
    /// `GB`.
    fn unit_size_in(&self, heading: &str) -> Result<Option<f64>, Diagnostic> {
        let unit = match self.unit {
            None | Some(Unit::Times) => return Ok(None),
            Some(unit) => unit,
        };
        if let Some(bracketed) = heading.split(['(', '[', ')', ']']).nth(1) {
            return match unit.size_of(bracketed) {
                Some(size) => Ok(Some(size)),
                None => Err(bad_value(msg!("records.unit", text = excerpt(heading)))),
            };
        }
        let mut ending = heading;
        loop {
            if let Some(size) = unit.size_of(ending) {
                return Ok(Some(size));
            }
            match ending.split_once([' ', '_', '/']) {
                Some((_, shorter)) => ending = shorter,
                None => return Ok(None),
            }
        }
    }
}
