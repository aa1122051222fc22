//! The BSP's ring of five stages. The memory is drawn twice: as it is read, on the left, and as it is written.

use super::unit::unit;
use crate::panels::canvas::{Canvas, Path, Point, Rect};
use crate::panels::marks::clipped;
use crate::panels::stage::{Drawing, Stage};
use lockstep_protocol::diagrams::{Crossbar, Crossbars};
use lockstep_protocol::{Msg, msg, number};

const UNITS_HEIGHT: f64 = 42.0;
const MODULES_TOP: f64 = UNITS_HEIGHT + 28.0;
const MODULE_HEIGHT: f64 = 20.0;
const ROWS_TOP: f64 = MODULES_TOP + MODULE_HEIGHT + 8.0;

struct Layout {
    /// From one module to the next, and from one element to the next.
    pitch: Point,
    /// The column of elements.
    elements: Rect,
}

impl Layout {
    fn x(&self, output: bool, module: u32, modules: u32) -> f64 {
        let left = if output {
            self.elements.x + self.elements.width + 8.0
        } else {
            self.elements.x - 8.0 - self.pitch.0 * f64::from(modules)
        };
        left + self.pitch.0 * (f64::from(module) + 0.5)
    }

    fn y(&self, element: u32) -> f64 {
        ROWS_TOP + self.pitch.1 * (f64::from(element) + 0.5)
    }
}

pub fn draw(picture: &Crossbars, stage: &Stage) -> Drawing {
    let words = stage.words;
    let is_narrow = stage.width < 480.0;
    let width = if is_narrow { 44.0 } else { 62.0 };
    let across = ((stage.width - width - 18.0) / 2.0 / f64::from(picture.modules)).min(40.0);
    let down = ((stage.height - ROWS_TOP - 42.0) / f64::from(picture.elements)).min(40.0);
    let elements = Rect::new(
        (stage.width - width) / 2.0,
        ROWS_TOP,
        width,
        down * f64::from(picture.elements),
    );
    let (layout, bottom) = (
        Layout {
            pitch: Point(across, down),
            elements,
        },
        ROWS_TOP + elements.height,
    );

    let (mut canvas, mut head) = (Canvas::default(), Canvas::default());
    let file = Rect::new(
        1.0,
        1.0,
        (0.25 * stage.width).clamp(92.0, 150.0),
        UNITS_HEIGHT,
    );
    let control = Rect::new(
        file.width + 17.0,
        1.0,
        stage.width - file.width - 18.0,
        UNITS_HEIGHT,
    );
    head.line(
        "wire",
        Point(file.x + file.width, file.centre().1),
        Point(control.x, file.centre().1),
    );
    head.line(
        "bus",
        Point(elements.centre().0, UNITS_HEIGHT + 1.0),
        Point(elements.centre().0, bottom - down / 2.0),
    );
    unit(
        &mut head,
        file,
        picture.clock == 0,
        words.get("bsp.file-memory"),
        &[("", &words.get("bsp.file-holds"))],
    );
    unit(
        &mut head,
        control,
        !picture.statement.is_empty(),
        words.get("bsp.control"),
        &[("code strong", &picture.statement)],
    );
    let sides = [false, true].map(|output| {
        (layout.x(output, 0, picture.modules)
            + layout.x(output, picture.modules - 1, picture.modules))
            / 2.0
    });
    let places = [
        Point(sides[0], MODULES_TOP - 11.0),
        Point(sides[0], bottom + 13.0),
        Point(elements.centre().0, bottom + 31.0),
        Point(sides[1], bottom + 13.0),
        Point(sides[1], MODULES_TOP - 11.0),
    ];
    for ((number, name), (group, at)) in (1..)
        .zip([
            "from-modules",
            "align-in",
            "compute",
            "align-out",
            "to-modules",
        ])
        .zip(picture.stages.iter().zip(places))
    {
        let label = group.map_or(msg!("bsp.stage-idle"), |group| {
            msg!("bsp.stage-busy", group)
        });
        let text = words.text(
            &label
                .with("number", number)
                .with("stage", Msg::within("bsp.stage", name)),
        );
        let (size, room) = if is_narrow {
            ("middle small", 0.58)
        } else {
            ("middle", 0.5)
        };
        head.text(
            [size, if group.is_some() { "" } else { " quiet" }].concat(),
            at,
            clipped(&text, room * stage.width),
        );
    }
    canvas.group("", 0, head);
    for (output, crossbar) in [(false, &picture.input), (true, &picture.output)] {
        canvas.group("", 0, wires(picture, crossbar, output, &layout));
        canvas.group(
            "",
            picture.clock,
            routes(picture, crossbar, output, &layout),
        );
    }
    canvas.group("", 0, arithmetic(picture, &layout));
    Drawing::new(canvas, stage.width, bottom + 41.0)
}

fn wires(picture: &Crossbars, crossbar: &Crossbar, output: bool, layout: &Layout) -> Canvas {
    let (mut canvas, mut grid) = (Canvas::default(), Path::default());
    let x = |module| layout.x(output, module, picture.modules);
    for element in 0..picture.elements {
        let far = x(if output { picture.modules - 1 } else { 0 });
        grid.line(
            Point(far, layout.y(element)),
            Point(layout.elements.centre().0, layout.y(element)),
        );
    }
    (0..picture.modules).for_each(|module| {
        grid.line(
            Point(x(module), MODULES_TOP + MODULE_HEIGHT),
            Point(x(module), layout.y(picture.elements - 1)),
        )
    });
    canvas.path("wire fine", grid);
    for module in 0..picture.modules {
        let class = match crossbar.modules.iter().find(|(busy, _)| *busy == module) {
            Some((_, true)) => "is-conflict",
            Some(_) if output => "is-written",
            Some(_) => "is-read",
            None => "is-plain",
        };
        let rect = Rect::around(
            Point(x(module), MODULES_TOP + MODULE_HEIGHT / 2.0),
            layout.pitch.0 - 1.5,
            MODULE_HEIGHT,
        );
        canvas.rect(class, rect, 2.5);
        if layout.pitch.0 >= 14.0 {
            canvas.text(
                if layout.pitch.0 >= 18.0 {
                    "middle small"
                } else {
                    "middle tiny"
                },
                rect.centre(),
                module.to_string(),
            );
        }
    }
    canvas
}

fn routes(picture: &Crossbars, crossbar: &Crossbar, output: bool, layout: &Layout) -> Canvas {
    let (mut canvas, mut all) = (Canvas::default(), Path::default());
    let point = |&(element, module): &(u32, u32)| {
        Point(layout.x(output, module, picture.modules), layout.y(element))
    };
    let radius = (0.3 * layout.pitch.0.min(layout.pitch.1)).clamp(1.5, 5.0);
    let paths = crossbar.closed.iter().map(point).map(|corner| {
        let mut points = [
            Point(corner.0, MODULES_TOP + MODULE_HEIGHT),
            corner,
            Point(layout.elements.centre().0, corner.1),
        ];
        if output {
            points.reverse();
        }
        let mut path = Path::default();
        path.command('M', &points);
        path
    });
    for path in paths {
        all.append(&path);
        canvas.path_with(
            "traveller tone-third".into(),
            path,
            &[("pathLength", 1.0), ("stroke-width", 2.0 * radius)],
        );
    }
    canvas.path("journey thin", all);
    crossbar
        .waiting
        .iter()
        .for_each(|waiting| canvas.circle("is-conflict", point(waiting), radius));
    crossbar
        .closed
        .iter()
        .for_each(|closed| canvas.circle("crosspoint", point(closed), radius));
    canvas
}

fn arithmetic(picture: &Crossbars, layout: &Layout) -> Canvas {
    let mut canvas = Canvas::default();
    for element in 0..picture.elements {
        let result = picture.results.get(element as usize);
        let rect = Rect::around(
            Point(layout.elements.centre().0, layout.y(element)),
            layout.elements.width,
            (layout.pitch.1 - 2.0).min(28.0),
        );
        canvas.rect(
            if result.is_some() {
                "block"
            } else {
                "is-plain"
            },
            rect,
            3.0,
        );
        if rect.height >= 11.0 {
            let text = result.map_or(format!("AE{element}"), |&value| number::data(value));
            let text = clipped(&text, 1.1 * rect.width);
            canvas.text(
                if result.is_some() {
                    "middle small inverse"
                } else {
                    "middle small quiet"
                },
                rect.centre(),
                text,
            );
        }
    }
    canvas
}
