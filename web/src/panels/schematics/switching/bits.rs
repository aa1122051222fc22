//! An address as a row of bits for each function, with a wire from where each bit was.

use crate::panels::canvas::{Canvas, Path, Point, Rect, text_width};
use crate::panels::stage::{Drawing, Stage};
use lockstep_protocol::schematics::switching::Bits;

const TOP: f64 = 20.0;

pub fn draw(picture: &Bits, stage: &Stage) -> Drawing {
    let (mut canvas, width, rows) = (Canvas::default(), picture.width, picture.rows.len() as f64);
    let left = picture
        .rows
        .iter()
        .map(|row| text_width(&row.function))
        .fold(0.0, f64::max)
        + 12.0;
    let right = text_width(&format!("= {}", 1 << width)) + 20.0;
    let across = ((stage.width - left - right) / f64::from(width)).min(64.0);
    let side = (0.8 * across)
        .min(38.0)
        .min((0.4 * stage.height / (rows + 1.0)).max(20.0));
    let down = ((stage.height - TOP - side - 8.0) / rows.max(1.0)).clamp(side + 30.0, side + 96.0);
    let left = left + (stage.width - left - right - across * f64::from(width)) / 2.0;
    let centre = |row: u32, bit: u32| {
        Point(
            left + across * (f64::from(width - bit) - 0.5),
            TOP + side / 2.0 + down * f64::from(row),
        )
    };
    let half = Point(0.0, side / 2.0);
    for bit in 0..width {
        canvas.text(
            "middle small quiet",
            centre(0, bit) - half - Point(0.0, 10.0),
            bit.to_string(),
        );
    }
    let mut changed = vec![0];
    for (index, row) in (0..).zip(&picture.rows) {
        let (mut layer, mut still, mut marks) =
            (Canvas::default(), Path::default(), Canvas::default());
        let (is_ahead, is_current) = (index >= picture.reached, index + 1 == picture.reached);
        let middle = |bit: u32| centre(index, bit).between(centre(index + 1, bit), 0.5);
        changed.push(0);
        for (bit, origin) in (0..).zip(&row.origins) {
            let (from, inverted) = origin.unwrap_or((bit, true));
            let mut path = Path::default();
            path.flow(centre(index, from) + half, centre(index + 1, bit) - half);
            if from == bit && !inverted {
                still.append(&path);
                continue;
            }
            changed[index as usize + 1] |= 1 << bit;
            let class = if is_ahead {
                "edge ahead"
            } else if is_current {
                "edge drawing"
            } else {
                "edge"
            };
            layer.path_with(
                class.into(),
                path,
                if is_current {
                    &[("pathLength", 1.0)]
                } else {
                    &[]
                },
            );
            if inverted && origin.is_some() {
                marks.circle("cell", middle(bit), 9.5);
                marks.text(
                    "middle strong digit",
                    middle(bit) - Point(0.0, 1.0),
                    "¬".to_owned(),
                );
            }
        }
        let mut summed = (0..)
            .zip(&row.origins)
            .filter(|(_, origin)| origin.is_none())
            .map(|(bit, _)| middle(bit));
        if let Some(lowest) = summed.next() {
            let highest = summed.last().unwrap_or(lowest);
            let span = (lowest.0 - highest.0 + side).max(text_width(&row.added) + 8.0);
            marks.rect(
                "cell",
                Rect::around(lowest.between(highest, 0.5), span, 20.0),
                10.0,
            );
            marks.text(
                "middle strong",
                lowest.between(highest, 0.5),
                row.added.clone(),
            );
        }
        layer.path("wire", still);
        let class = if is_current {
            "end strong"
        } else {
            "end quiet"
        };
        marks.text(class, Point(left - 8.0, middle(0).1), row.function.clone());
        canvas.group("", u32::from(is_current), layer);
        canvas.group("", 0, marks);
    }
    for (index, value) in (0..).zip(
        [picture.input]
            .into_iter()
            .chain(picture.rows.iter().map(|row| row.value)),
    ) {
        let (mut layer, is_known) = (Canvas::default(), index <= picture.reached);
        for bit in 0..width {
            let is_new = changed[index as usize] >> bit & 1 != 0;
            let class = if !is_known {
                "cell ahead"
            } else if is_new {
                "cell computed"
            } else {
                "cell"
            };
            layer.rect(
                class,
                Rect::around(centre(index, bit), side, side),
                0.18 * side,
            );
            if is_known {
                layer.text(
                    if is_new {
                        "middle inverse digit"
                    } else {
                        "middle digit"
                    },
                    centre(index, bit),
                    (value >> bit & 1).to_string(),
                );
            }
        }
        if is_known {
            layer.text(
                "strong digit",
                centre(index, 0) + Point(side / 2.0 + 8.0, 0.0),
                format!("= {value}"),
            );
        }
        let is_current = index == picture.reached;
        canvas.group(
            if is_current { "landing" } else { "" },
            u32::from(is_current),
            layer,
        );
    }
    Drawing::new(canvas, stage.width, TOP + side + down * rows + 4.0)
}
