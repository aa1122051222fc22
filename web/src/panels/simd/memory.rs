//! A region of memory as rows of bytes, a grey image or a waveform, with the latest access marked.

use crate::panels::canvas::{Canvas, Path, Point, Rect, text_width};
use crate::panels::hover::{Hover, finish};
use crate::panels::stage::{Drawing, Stage};
use lockstep_protocol::simd::{Access, AccessKind, Contents, Memory};
use lockstep_protocol::{Msg, msg, number};
use yew::prelude::*;

const ROW: usize = Contents::ROW_BYTES;
const HEIGHT: f64 = 192.0;
const GREYS: usize = 32;

pub fn draw(picture: &Memory, stage: &Stage) -> Drawing {
    let (mut canvas, mut layer, access) = (Canvas::default(), Canvas::default(), picture.access);
    let (bottom, detail) = match &picture.contents {
        Contents::Bytes { first, bytes } => rows(&mut layer, *first, bytes, access, stage),
        Contents::Image { columns, greys } => {
            image(&mut layer, *columns as usize, greys, access, stage)
        }
        Contents::Waveform {
            first,
            samples,
            range,
        } => waveform(&mut layer, *first, samples, *range, access, stage),
    };
    canvas.group("", 0, layer);
    let mut entries = Vec::from_iter(access.map(|access| {
        (
            access_class(access),
            Msg::within("simd.access", access_class(access)),
        )
    }));
    if matches!(picture.contents, Contents::Bytes { .. }) {
        entries.insert(0, ("boundary", msg!("simd.legend.boundary")));
    }
    let labels = entries
        .iter()
        .map(|(_, label)| stage.words.text(label))
        .collect();
    let height =
        canvas.legend(
            bottom + 5.0,
            stage.width,
            labels,
            &|canvas, index, rect| match entries[index].0 {
                "boundary" => canvas.line(
                    "boundary",
                    rect.centre() - Point(0.0, 6.0),
                    rect.centre() + Point(0.0, 6.0),
                ),
                class => canvas.rect(["vector-lane", class].join(" "), rect, 2.0),
            },
        );
    let hover = stage.pointer.zip(detail).map(|(at, detail)| Hover {
        at,
        details: vec![detail],
        edits: Vec::new(),
    });
    Drawing {
        caption: html!(<p class="caption">{stage.words.text(&picture.caption)}</p>),
        ..finish(canvas, height, hover, stage)
    }
}

fn access_class(access: Access) -> &'static str {
    match access.kind {
        AccessKind::Read => "loaded",
        AccessKind::Written => "stored",
        AccessKind::Misaligned => "misaligned",
    }
}

/// The rectangle that an access covers in each row of a grid.
fn stretches(access: Option<Access>, columns: usize, cell: &dyn Fn(usize) -> Rect) -> Vec<Rect> {
    let (start, end) = access.map_or((0, 0), |access| {
        (access.start as usize, access.end as usize)
    });
    let stretch = |row: usize| {
        let (first, last) = (
            cell(start.max(row * columns)),
            cell(end.min((row + 1) * columns) - 1),
        );
        Rect {
            width: last.x + last.width - first.x,
            ..first
        }
    };
    (start / columns..end.div_ceil(columns))
        .map(stretch)
        .collect()
}

/// Each view returns where it ends, and what is under the pointer.
fn rows(
    canvas: &mut Canvas,
    first: u64,
    bytes: &[Option<u8>],
    access: Option<Access>,
    stage: &Stage,
) -> (f64, Option<Msg>) {
    let address = |index: usize| format!("{:#x}", first + index as u64);
    // A phone has room only for the digits that change.
    let shown_digits = if stage.width < 480.0 { 4 } else { 18 };
    let label = |index: usize| match address(index) {
        long if long.len() > shown_digits + 2 => ["…", &long[long.len() - shown_digits..]].concat(),
        short => short,
    };
    let left = text_width(&label(bytes.len())) + 6.0;
    let width = (stage.width - left - 4.0) / ROW as f64;
    let cell = |index: usize| {
        Rect::new(
            left + width * (index % ROW) as f64,
            16.0 + 22.0 * (index / ROW) as f64,
            width,
            18.0,
        )
    };
    let (mut ground, mut boundaries, mut detail) = (Path::default(), Path::default(), None);
    for column in 0..ROW {
        canvas.text(
            "middle tiny quiet",
            cell(column).centre() - Point(0.0, 18.0),
            format!("+{column:X}"),
        );
    }
    for index in (0..bytes.len()).step_by(ROW) {
        let y = cell(index).y;
        canvas.text("end small quiet", Point(left - 8.0, y + 9.0), label(index));
        [left - 2.0, stage.width - 2.0]
            .into_iter()
            .for_each(|x| boundaries.line(Point(x, y), Point(x, y + 18.0)));
    }
    (0..bytes.len())
        .filter(|&index| bytes[index].is_some())
        .for_each(|index| ground.rect(cell(index).inset(0.5)));
    canvas.path("pool", ground);
    canvas.path("boundary", boundaries);
    let (mut marks, touched) = (Canvas::default(), stretches(access, ROW, &cell));
    for (rect, access) in touched.iter().zip(access.iter().cycle()) {
        marks.rect(["vector-lane", access_class(*access)].join(" "), *rect, 3.0);
    }
    for pair in touched
        .windows(2)
        .filter(|_| access.is_some_and(|access| access.kind == AccessKind::Misaligned))
    {
        // The end of one row and the start of the next are the same boundary.
        let (end, start, between) = (
            Point(stage.width - 2.0, pair[0].y),
            Point(left - 2.0, pair[1].y),
            pair[1].y - 2.0,
        );
        let mut crossed = Path::default();
        crossed.command(
            'M',
            &[
                end,
                Point(end.0, between),
                Point(start.0, between),
                start + Point(0.0, 18.0),
            ],
        );
        marks.path("boundary crossed", crossed);
    }
    canvas.group("", 0, marks);
    for (index, byte) in bytes
        .iter()
        .enumerate()
        .filter_map(|(index, byte)| Some((index, (*byte)?)))
    {
        let hex = format!("{byte:02X}");
        if cell(index).holds(stage.pointer) {
            detail = Some(msg!(
                "simd.byte",
                address = address(index),
                value = u32::from(byte),
                hex = &*hex
            ));
        }
        canvas.text(
            if width < 22.0 {
                "middle small"
            } else {
                "middle"
            },
            cell(index).centre(),
            hex,
        );
    }
    (cell(bytes.len().saturating_sub(1)).y + 20.0, detail)
}

fn image(
    canvas: &mut Canvas,
    columns: usize,
    greys: &[u8],
    access: Option<Access>,
    stage: &Stage,
) -> (f64, Option<Msg>) {
    let rows = (greys.len() / columns) as f64;
    let side = (HEIGHT / rows)
        .min(stage.width / columns as f64)
        .floor()
        .max(1.0);
    let left = ((stage.width - side * columns as f64) / 2.0).round();
    let cell = |index: usize| {
        Rect::new(
            left + side * (index % columns) as f64,
            side * (index / columns) as f64,
            side,
            side,
        )
    };
    let level = |grey: u8| usize::from(grey) * GREYS / 256;
    let (mut paths, mut index) = (vec![Path::default(); GREYS], 0);
    for run in greys
        .chunks(columns)
        .flat_map(|row| row.chunk_by(|left, right| level(*left) == level(*right)))
    {
        paths[level(run[0])].rect(Rect {
            width: side * run.len() as f64,
            ..cell(index)
        });
        index += run.len();
    }
    canvas.rect(
        "darkness",
        Rect::new(left, 0.0, side * columns as f64, side * rows),
        0.0,
    );
    for (level, path) in paths.into_iter().enumerate().skip(1) {
        canvas.path(
            format!(
                "seamless light eighths-{} quarters-{}",
                level / 4,
                level % 4
            ),
            path,
        );
    }
    for (rect, access) in stretches(access, columns, &cell)
        .iter()
        .zip(access.iter().cycle())
    {
        canvas.rect(
            ["vector-lane hollow", access_class(*access)].join(" "),
            rect.inset(-1.0),
            1.0,
        );
    }
    let pointed = (0..greys.len()).find(|&index| cell(index).holds(stage.pointer));
    (
        side * rows,
        pointed.map(|index| msg!("simd.grey", value = u32::from(greys[index]))),
    )
}

fn waveform(
    canvas: &mut Canvas,
    first: u64,
    samples: &[f32],
    (low, high): (f64, f64),
    access: Option<Access>,
    stage: &Stage,
) -> (f64, Option<Msg>) {
    let label = |value: f64| {
        if value.abs() < 1e10 {
            number::readable(value)
        } else {
            format!("{value:.1e}")
        }
    };
    let left = text_width(&label(-high)) + 4.0;
    let plot = Rect::new(left, 8.0, stage.width - left - 1.0, HEIGHT - 26.0);
    let step = plot.width / samples.len().max(1) as f64;
    let y = |value: f64| plot.y + plot.height * (high - value) / (high - low);
    for value in [low, (low + high) / 2.0, high] {
        canvas.line(
            if value == 0.0 { "axis" } else { "guide" },
            Point(left, y(value)),
            Point(stage.width, y(value)),
        );
        canvas.text("end small quiet", Point(left - 6.0, y(value)), label(value));
    }
    let last = first + samples.len().saturating_sub(1) as u64;
    canvas.text("small quiet", Point(left, HEIGHT - 7.0), first.to_string());
    canvas.text(
        "end small quiet",
        Point(stage.width, HEIGHT - 7.0),
        last.to_string(),
    );
    let column = |index: usize| Rect {
        x: left + step * index as f64,
        width: step,
        ..plot
    };
    let (mut marks, mut curve) = (Canvas::default(), Path::default());
    for (rect, access) in stretches(access, samples.len().max(1), &column)
        .into_iter()
        .zip(access)
    {
        marks.rect(["vector-lane", access_class(access)].join(" "), rect, 2.0);
    }
    canvas.group("", 0, marks);
    for (index, &sample) in samples.iter().enumerate() {
        curve.command(
            if index == 0 { 'M' } else { 'L' },
            &[Point(column(index).centre().0, y(sample.into()))],
        );
    }
    canvas.path("curve", curve);
    let pointed = (0..samples.len()).find(|&index| column(index).holds(stage.pointer));
    (
        HEIGHT,
        pointed.map(|index| {
            msg!(
                "simd.sample",
                index = first + index as u64,
                value = f64::from(samples[index])
            )
        }),
    )
}
