//! A systolic array: with every value written out if there is room, and otherwise as a map of its cells.

mod layout;
mod map;
mod parts;
mod values;

use crate::panels::canvas::{Canvas, Point};
use crate::panels::hover::{Hover, finish};
use crate::panels::stage::{Drawing, Stage};
use lockstep_protocol::schematics::systolic::{
    Amount, Cell, Flow, Index, Picture, SUMS, cell_name,
};
use lockstep_protocol::{Msg, msg, number};
use parts::{Drawn, cell_at, stream_class};

/// A phone's page scrolls anyway, so written values may take more height there.
const PHONE: Point = Point(500.0, 520.0);
const LEGEND: f64 = 20.0;

pub fn draw(picture: &Picture, stage: &Stage) -> Drawing {
    let room = Point(stage.width, stage.height - LEGEND);
    let tall = if stage.width < PHONE.0 {
        Point(room.0, room.1.max(PHONE.1))
    } else {
        room
    };
    let written = picture.detail.as_ref().and_then(|detail| {
        Some(values::draw(
            picture,
            detail,
            &layout::fitted(picture, detail, tall)?,
            stage,
        ))
    });
    let Drawn {
        mut canvas,
        height,
        pointed,
        looks,
    } = written.unwrap_or_else(|| map::draw(picture, room, stage));
    let (mut legend, mut spotlight) = <(Canvas, Canvas)>::default();
    let bottom = draw_legend(&mut legend, height + 8.0, picture, looks, stage);
    pointed.iter().for_each(|&(_, rect)| {
        spotlight.rect("spotlight", rect, rect.width.min(rect.height) / 8.0)
    });
    canvas.group("", 0, legend);
    canvas.group("", 0, spotlight);
    let hover = pointed.zip(stage.pointer).map(|((index, _), at)| Hover {
        at,
        details: describe(picture, index),
        edits: Vec::new(),
    });
    finish(canvas, bottom, hover, stage)
}

fn draw_legend(
    canvas: &mut Canvas,
    top: f64,
    picture: &Picture,
    looks: [&'static str; 3],
    stage: &Stage,
) -> f64 {
    let flows = picture.streams.iter().enumerate().map(|(which, stream)| {
        let message = match stream.flow {
            Flow::Stays => msg!("systolic.legend.stays"),
            Flow::East => msg!("systolic.legend.east"),
            Flow::EastSlowly => msg!("systolic.legend.slowly"),
            Flow::South => msg!("systolic.legend.south"),
        };
        (
            stream_class(picture, which),
            message.with("name", stream.name.whole()),
        )
    });
    let states = [
        msg!("systolic.legend.busy"),
        msg!("systolic.legend.idle"),
        msg!("systolic.legend.result"),
    ];
    // The map draws only the values that queue.
    let is_drawn = |which: usize| {
        looks != map::LOOKS || (which != SUMS && picture.streams[which].flow != Flow::Stays)
    };
    let flows = flows
        .enumerate()
        .filter_map(|(which, entry)| is_drawn(which).then_some(entry));
    let entries: Vec<(&str, Msg)> = flows.chain(looks.into_iter().zip(states)).collect();
    let labels = entries
        .iter()
        .map(|(_, label)| stage.words.text(label))
        .collect();
    canvas.legend(top, stage.width, labels, &|canvas, index, rect| {
        canvas.rect(entries[index].0, rect, 3.0)
    })
}

fn describe(picture: &Picture, index: Index) -> Vec<Msg> {
    let Cell {
        busy,
        finished,
        sum,
    } = cell_at(picture, index);
    let state = if *busy {
        msg!("systolic.hover.busy")
    } else {
        msg!("systolic.hover.idle")
    };
    let product =
        |[x, y]: [Index; 2]| picture.streams[0].name.entry(x) + &picture.streams[1].name.entry(y);
    let sum = sum.as_ref().map(|(entry, amount)| {
        let value = match amount {
            Amount::Number(value) => number::data(*value),
            Amount::Written(text) => text.clone(),
            Amount::Products(1, [only, _]) => product(*only),
            Amount::Products(terms, ends) => {
                ends.map(product)
                    .join(if *terms == 2 { " + " } else { " + … + " })
            }
        };
        let message = if *finished {
            msg!("systolic.hover.result")
        } else {
            msg!("systolic.hover.sum")
        };
        message
            .with("name", picture.streams[SUMS].name.entry(*entry))
            .with("value", value)
    });
    [state.with("cell", cell_name(picture.shape, index))]
        .into_iter()
        .chain(sum)
        .collect()
}
