//! An SM as four pools that fill from the left, a block at a time.

use super::canvas::{Canvas, Path, Point, Rect, text_width};
use super::stage::{Drawing, Stage};
use lockstep_protocol::{Resource, Sm, msg};

/// Room on the right for a refused block to stick out into.
const OVERHANG: f64 = 26.0;
const LABEL: f64 = 26.0;

pub fn draw(sm: &Sm, stage: &Stage) -> Drawing {
    let pitch = ((stage.height - 24.0) / 4.0)
        .min(stage.width / 5.0)
        .clamp(64.0, 112.0);
    let pool = |row: usize| {
        Rect::new(
            1.0,
            LABEL + pitch * row as f64,
            stage.width - OVERHANG - 1.0,
            pitch - LABEL - 12.0,
        )
    };
    let hovered = sm.resources.iter().enumerate().find_map(|(row, resource)| {
        (0..sm.blocks).find(|&block| {
            share(resource, pool(row), block, resource.allocated).holds(stage.pointer)
        })
    });
    let mut canvas = Canvas::default();
    for (row, resource) in sm.resources.iter().enumerate() {
        let mut layer = Canvas::default();
        heading(&mut layer, resource, pool(row), sm.refused, stage);
        fill(&mut layer, sm, resource, pool(row), hovered);
        canvas.group("", 0, layer);
    }
    let labels = ["sm.used", "sm.wasted", "sm.free", "sm.refused"].map(|key| stage.words.get(key));
    let height = canvas.legend(
        4.0 * pitch,
        stage.width,
        labels.into(),
        &|canvas, index, rect| match index {
            1 => canvas.hatch(rect),
            _ => canvas.rect(["block", "", "pool", "refused limiting"][index], rect, 2.0),
        },
    );
    Drawing::new(canvas, stage.width, height + 2.0)
}

/// The first `amount` of this block's part of the pool.
fn share(resource: &Resource, pool: Rect, block: u32, amount: f64) -> Rect {
    let scale = pool.width / resource.capacity.max(1.0);
    Rect::new(
        pool.x + scale * resource.allocated * f64::from(block),
        pool.y,
        scale * amount,
        pool.height,
    )
}

fn heading(canvas: &mut Canvas, resource: &Resource, pool: Rect, refused: bool, stage: &Stage) {
    let (y, usage) = (pool.y - 12.0, stage.words.text(&resource.usage));
    let marked = stage
        .words
        .text(&msg!("sm.limiting", pool = resource.name.clone()));
    let limiting = resource.limiting && refused;
    let fits = 1.1 * text_width(&marked) + text_width(&usage) < pool.width;
    let name = if limiting && fits {
        marked
    } else {
        stage.words.text(&resource.name)
    };
    canvas.text(
        if limiting { "strong alarm" } else { "strong" },
        Point(pool.x, y),
        name,
    );
    canvas.text("end quiet", Point(pool.x + pool.width, y), usage);
}

fn fill(canvas: &mut Canvas, sm: &Sm, resource: &Resource, pool: Rect, hovered: Option<u32>) {
    canvas.rect("pool", pool, 3.0);
    let stranded = share(resource, pool, 0, resource.stranded);
    canvas.hatch(Rect {
        x: pool.x + pool.width - stranded.width,
        ..stranded
    });
    let (mut settled, mut newest, mut numbers) = <(Canvas, Canvas, Canvas)>::default();
    for block in (0..sm.blocks).filter(|_| resource.allocated > 0.0) {
        let layer = if block + 1 == sm.blocks && !sm.refused {
            &mut newest
        } else {
            &mut settled
        };
        let (taken, used) = (
            share(resource, pool, block, resource.allocated),
            share(resource, pool, block, resource.requested),
        );
        layer.rect(
            if block % 2 == 0 {
                "block"
            } else {
                "block alternate"
            },
            used,
            0.0,
        );
        layer.hatch(Rect::new(
            used.x + used.width,
            pool.y,
            taken.width - used.width,
            pool.height,
        ));
        let number = (block + 1).to_string();
        if used.width >= text_width(&number) + 2.0 {
            numbers.text("middle inverse", used.centre(), number);
        }
    }
    canvas.group("", 0, settled);
    canvas.group("arriving", sm.blocks, newest);
    slots(canvas, resource, pool);
    canvas.group("", 0, numbers);
    if let Some(block) = hovered {
        canvas.rect(
            "spotlight",
            share(resource, pool, block, resource.allocated),
            2.0,
        );
    }
    if sm.refused && resource.allocated > 0.0 {
        let wanted = share(resource, pool, sm.blocks, resource.allocated);
        let clipped = Rect {
            width: wanted
                .width
                .min(pool.x + pool.width + OVERHANG - 2.0 - wanted.x),
            ..wanted
        };
        canvas.rect(
            if resource.limiting {
                "refused limiting"
            } else {
                "refused"
            },
            clipped,
            3.0,
        );
    }
}

/// Notches between the slots, which leave the middle clear for the blocks' numbers.
fn slots(canvas: &mut Canvas, resource: &Resource, pool: Rect) {
    let width = pool.width / resource.capacity;
    let mut notches = Path::default();
    for slot in (1..resource.capacity as u32).filter(|_| resource.slotted && width >= 4.0) {
        let x = pool.x + width * f64::from(slot);
        let depth = if resource.allocated <= 1.0 {
            pool.height / 2.0
        } else {
            pool.height / 2.0 - 8.0
        };
        notches.line(Point(x, pool.y), Point(x, pool.y + depth));
        notches.line(
            Point(x, pool.y + pool.height),
            Point(x, pool.y + pool.height - depth),
        );
    }
    canvas.path("gap", notches);
}
