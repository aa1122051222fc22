//! A systolic array: with every value written out if there is room, and otherwise as a map of its
//! cells.

mod chips;
mod layout;
mod map;
mod parts;
mod values;

use super::canvas::{Drawing, Hover, Legend, Point, Stage};
use layout::Layout;
use lockstep_protocol::systolic::{
    Amount, Flow, Index, PartialSum, SUMS, SystolicArray, cell_name,
};
use lockstep_protocol::{Msg, msg, number};
use parts::{Drawn, cell_at, stream_class};

/// A phone's page scrolls anyway, so written values may take more height there.
const PHONE: Point = Point::new(500.0, 520.0);
const LEGEND: f64 = 20.0;

pub fn draw(picture: &SystolicArray, stage: &Stage) -> Drawing {
    let room = Point::new(stage.width, stage.height - LEGEND);
    let mut room_for_values = room;
    if stage.width < PHONE.x {
        room_for_values.y = room.y.max(PHONE.y);
    }
    let drawn = if let Some(detail) = &picture.detail
        && let Some(layout) = Layout::fitted(picture, detail, room_for_values)
    {
        values::draw(picture, detail, &layout, stage)
    } else {
        map::draw(picture, room, stage)
    };

    let legend = legend(picture, &drawn, stage);
    let mut canvas = drawn.canvas;
    let bottom = legend.finish(&mut canvas);
    let mut hover = None;
    if let (Some((index, rect)), Some(at)) = (drawn.pointed, stage.pointer) {
        canvas.rect("spotlight", rect, rect.shorter_side() / 8.0);
        hover = Some(Hover::new(at, describe(picture, index)));
    }
    stage.finish(canvas, bottom, hover)
}

fn legend(picture: &SystolicArray, drawn: &Drawn, stage: &Stage) -> Legend {
    let mut legend = Legend::new(drawn.height + 8.0, stage.width);
    let mut add = |class: &'static str, label: Msg| {
        let swatch = legend.entry(stage.words.text(&label));
        legend.canvas.rect(class, swatch, 3.0);
    };
    for (which, stream) in picture.streams.iter().enumerate() {
        let queues = which != SUMS && stream.flow != Flow::Stays;
        if queues || drawn.shows_every_stream {
            let key = match stream.flow {
                Flow::Stays => "systolic.legend.stays",
                Flow::East => "systolic.legend.east",
                Flow::EastSlowly => "systolic.legend.slowly",
                Flow::South => "systolic.legend.south",
            };
            add(
                stream_class(picture, which),
                Msg::new(key).with("name", stream.name.whole()),
            );
        }
    }
    add(drawn.classes.busy, msg!("systolic.legend.busy"));
    add(drawn.classes.idle, msg!("systolic.legend.idle"));
    add(drawn.classes.result, msg!("systolic.legend.result"));
    legend
}

fn describe(picture: &SystolicArray, index: Index) -> Vec<Msg> {
    let cell = cell_at(picture, index);
    let state = if cell.busy {
        "systolic.hover.busy"
    } else {
        "systolic.hover.idle"
    };
    let mut details = vec![Msg::new(state).with("cell", cell_name(picture.shape, index))];
    if let Some(PartialSum { entry, amount }) = &cell.sum {
        let key = if cell.finished {
            "systolic.hover.result"
        } else {
            "systolic.hover.sum"
        };
        let name = picture.streams[SUMS].name.entry(*entry);
        details.push(
            Msg::new(key)
                .with("name", name)
                .with("value", spell_out(picture, amount)),
        );
    }
    details
}

fn spell_out(picture: &SystolicArray, amount: &Amount) -> String {
    let [left, right, _] = &picture.streams;
    let product = |&[x, y]: &[Index; 2]| left.name.entry(x) + &right.name.entry(y);
    match amount {
        Amount::Number(value) => number::data(*value),
        Amount::Written(text) => text.clone(),
        Amount::Products {
            count: 1, first, ..
        } => product(first),
        Amount::Products { count, first, last } => {
            let between = if *count == 2 { " + " } else { " + … + " };
            product(first) + between + &product(last)
        }
    }
}
