//! The BSP's ring of five stages. The memory is drawn twice: as it is read, and as it is written.
//!
//! ```text
//!   modules   ▯ ▯ ▯ ▯         ▯ ▯ ▯ ▯   modules
//!   input     ●─┼─┼─┼─[ AE ]──┼─●─┼─┼   output
//!   crossbar  ┼─┼─●─┼─[ AE ]──┼─┼─┼─●   crossbar
//! ```

use super::unit::{self, Unit};
use crate::panels::canvas::{
    Canvas, Drawing, Path, Point, Rect, Stage, class_if, classes, clipped, label_stride, text_width,
};
use lockstep_protocol::crossbars::{Crossbar, Crossbars, Crosspoint};
use lockstep_protocol::{Msg, msg, number};

const UNITS_HEIGHT: f64 = 42.0;
const MODULES_TOP: f64 = UNITS_HEIGHT + 28.0;
const MODULE_HEIGHT: f64 = 20.0;
const MODULES_BOTTOM: f64 = MODULES_TOP + MODULE_HEIGHT;
const ROWS_TOP: f64 = MODULES_BOTTOM + 8.0;

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Input,
    Output,
}

struct Layout {
    modules: u32,
    /// The distance from one module to the next, and from one element to the next.
    pitch: Point,
    /// The column of elements.
    elements: Rect,
}

impl Layout {
    fn new(picture: &Crossbars, stage: &Stage) -> Self {
        let width = if stage.is_narrow() { 44.0 } else { 62.0 };
        let rows = f64::from(picture.elements);
        let across = ((stage.width - width - 18.0) / 2.0 / f64::from(picture.modules)).min(40.0);
        let down = ((stage.height - ROWS_TOP - 42.0) / rows).min(40.0);
        Self {
            modules: picture.modules,
            pitch: Point::new(across, down),
            elements: Rect::new((stage.width - width) / 2.0, ROWS_TOP, width, down * rows),
        }
    }

    fn x(&self, side: Side, module: u32) -> f64 {
        let left = match side {
            Side::Input => self.elements.x - 8.0 - self.pitch.x * f64::from(self.modules),
            Side::Output => self.elements.right() + 8.0,
        };
        left + self.pitch.x * (f64::from(module) + 0.5)
    }

    fn middle_of(&self, side: Side) -> f64 {
        (self.x(side, 0) + self.x(side, self.modules - 1)) / 2.0
    }

    fn element(&self, element: u32) -> Point {
        let y = ROWS_TOP + self.pitch.y * (f64::from(element) + 0.5);
        Point::new(self.elements.centre().x, y)
    }

    fn crosspoint(&self, side: Side, Crosspoint { element, module }: Crosspoint) -> Point {
        Point::new(self.x(side, module), self.element(element).y)
    }
}

pub fn draw(picture: &Crossbars, stage: &Stage) -> Drawing {
    let layout = Layout::new(picture, stage);
    let mut canvas = Canvas::default();
    canvas.layer(control(picture, &layout, stage));
    canvas.layer(stage_names(picture, &layout, stage));
    for &(side, crossbar) in &[
        (Side::Input, &picture.input),
        (Side::Output, &picture.output),
    ] {
        canvas.path("wire fine", grid(picture, side, &layout));
        canvas.layer(modules(crossbar, side, &layout));
        canvas.layer(routes(crossbar, side, &layout));
    }
    canvas.layer(arithmetic(picture, &layout));
    Drawing::new(canvas, stage.width, layout.elements.bottom() + 41.0)
}

/// The file memory, the control processor, and its bus to the elements.
fn control(picture: &Crossbars, layout: &Layout, stage: &Stage) -> Canvas {
    let mut canvas = Canvas::default();
    let bus_end = layout.element(picture.elements - 1);
    canvas.line("bus", Point::new(bus_end.x, UNITS_HEIGHT + 1.0), bus_end);
    let file_memory = Unit {
        name: stage.words.get("bsp.file-memory"),
        is_active: picture.clock == 0,
        lines: &[("", &stage.words.get("bsp.file-holds"))],
    };
    let control = Unit {
        name: stage.words.get("bsp.control"),
        is_active: !picture.statement.is_empty(),
        lines: &[("code strong", &picture.statement)],
    };
    let size = Point::new((0.25 * stage.width).clamp(92.0, 150.0), UNITS_HEIGHT);
    unit::pair(&mut canvas, &file_memory, &control, size, stage.width);
    canvas
}

/// Names the five stages, each with the group that is in it.
fn stage_names(picture: &Crossbars, layout: &Layout, stage: &Stage) -> Canvas {
    let input = layout.middle_of(Side::Input);
    let output = layout.middle_of(Side::Output);
    let above = MODULES_TOP - 11.0;
    let below = layout.elements.bottom() + 13.0;
    let places = [
        ("from-modules", Point::new(input, above)),
        ("align-in", Point::new(input, below)),
        (
            "compute",
            Point::new(layout.elements.centre().x, below + 18.0),
        ),
        ("align-out", Point::new(output, below)),
        ("to-modules", Point::new(output, above)),
    ];
    let (size, share) = if stage.is_narrow() {
        ("middle small", 0.58)
    } else {
        ("middle", 0.5)
    };
    let mut canvas = Canvas::default();
    for (index, &(name, at)) in places.iter().enumerate() {
        let group = picture.stages[index];
        let label = match group {
            Some(group) => msg!("bsp.stage-busy", group),
            None => msg!("bsp.stage-idle"),
        };
        let label = label
            .with("number", index + 1)
            .with("stage", Msg::within("bsp.stage", name));
        let text = clipped(&stage.words.text(&label), share * stage.width);
        canvas.text(
            classes(&[size, class_if(group.is_none(), "quiet")]),
            at,
            text,
        );
    }
    canvas
}

/// A wire along each element's row, and one down from each module.
fn grid(picture: &Crossbars, side: Side, layout: &Layout) -> Path {
    let mut path = Path::default();
    let outermost = match side {
        Side::Input => 0,
        Side::Output => picture.modules - 1,
    };
    for element in 0..picture.elements {
        path.line(
            layout.crosspoint(
                side,
                Crosspoint {
                    element,
                    module: outermost,
                },
            ),
            layout.element(element),
        );
    }
    let bottom = layout.element(picture.elements - 1).y;
    for module in 0..picture.modules {
        path.vertical(layout.x(side, module), MODULES_BOTTOM, bottom);
    }
    path
}

fn modules(crossbar: &Crossbar, side: Side, layout: &Layout) -> Canvas {
    let mut canvas = Canvas::default();
    let pitch = layout.pitch.x;
    for module in 0..layout.modules {
        let class = match crossbar.modules.iter().find(|busy| busy.number == module) {
            Some(busy) if busy.has_queue => "is-conflict",
            Some(_) if side == Side::Output => "is-written",
            Some(_) => "is-read",
            None => "is-plain",
        };
        let centre = Point::new(layout.x(side, module), MODULES_TOP + MODULE_HEIGHT / 2.0);
        // A bold outline would cover the number in a narrow module.
        let class = classes(&[class, class_if(pitch < 14.0, "narrow")]);
        canvas.rect(class, Rect::around(centre, pitch - 1.5, MODULE_HEIGHT), 2.5);
    }
    canvas.layer(module_numbers(side, layout));
    canvas
}

/// A number that is wider than its module is written downwards. If even a digit is wider, only some
/// modules are numbered.
fn module_numbers(side: Side, layout: &Layout) -> Canvas {
    let mut canvas = Canvas::default();
    let pitch = layout.pitch.x;
    let width = 0.75 * text_width(&(layout.modules - 1).to_string());
    let is_stacked = pitch < width + 1.5 && pitch >= 7.0 && layout.modules <= 100;
    let stride = label_stride(pitch, if is_stacked { 7.0 } else { width + 1.5 });
    let class = if pitch >= 1.5 * width {
        "middle small"
    } else if stride == 1 {
        "middle tiny"
    } else {
        "middle tiny line-name"
    };
    for module in (0..layout.modules).step_by(stride) {
        let centre = Point::new(layout.x(side, module), MODULES_TOP + MODULE_HEIGHT / 2.0);
        if is_stacked && module >= 10 {
            let half_line = Point::new(0.0, 4.3);
            canvas.text(class, centre - half_line, (module / 10).to_string());
            canvas.text(class, centre + half_line, (module % 10).to_string());
        } else {
            canvas.text(class, centre, module.to_string());
        }
    }
    canvas
}

/// The words' ways through the crosspoints that are closed, and the crosspoints that must wait.
fn routes(crossbar: &Crossbar, side: Side, layout: &Layout) -> Canvas {
    let mut canvas = Canvas::default();
    let mut all = Path::default();
    let radius = (0.3 * layout.pitch.x.min(layout.pitch.y)).clamp(1.5, 5.0);
    for (&closed, word) in crossbar.closed.iter().zip(&crossbar.words) {
        let corner = layout.crosspoint(side, closed);
        let module = Point::new(corner.x, MODULES_BOTTOM);
        let element = layout.element(closed.element);
        let route = match side {
            Side::Input => Path::through(&[module, corner, element]),
            Side::Output => Path::through(&[element, corner, module]),
        };
        all.append(&route);
        canvas.carry(route, word, 1.3 * layout.pitch.x);
    }
    canvas.path("journey thin", all);
    for &waiting in &crossbar.waiting {
        canvas.circle("is-conflict", layout.crosspoint(side, waiting), radius);
    }
    for &closed in &crossbar.closed {
        canvas.circle("crosspoint", layout.crosspoint(side, closed), radius);
    }
    canvas
}

/// A busy element shows its result, and an idle one its name.
fn arithmetic(picture: &Crossbars, layout: &Layout) -> Canvas {
    let mut canvas = Canvas::default();
    let height = (layout.pitch.y - 2.0).min(28.0);
    for element in 0..picture.elements {
        let (shape, ink, text) = match picture.results.get(element as usize) {
            Some(&result) => ("block", "middle small inverse", number::data(result)),
            None => ("is-plain", "middle small quiet", format!("AE{element}")),
        };
        let rect = Rect::around(layout.element(element), layout.elements.width, height);
        canvas.rect(shape, rect, 3.0);
        if height >= 11.0 {
            canvas.text(ink, rect.centre(), clipped(&text, 1.1 * rect.width));
        }
    }
    canvas
}
