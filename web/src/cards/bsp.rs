//! A crossbar between modules and elements.

use crate::panels::canvas::{Canvas, Path, Point, Rect};

pub fn draw(canvas: &mut Canvas) {
    let at = |module: u32, element: u32| {
        Point(
            48.0 + 32.0 * f64::from(module),
            56.0 + 21.0 * f64::from(element),
        )
    };
    let (mut wires, mut routes) = (Path::default(), Path::default());
    (0..7).for_each(|module| {
        wires.line(
            at(module, 0) - Point(0.0, 24.0),
            at(module, 5) + Point(0.0, 8.0),
        )
    });
    (0..6).for_each(|element| wires.line(at(0, element) - Point(12.0, 0.0), at(7, element)));
    let closed = || (0..6).map(|element| ((1 + 4 * element) % 7, element));
    closed().for_each(|(module, element)| {
        routes.command(
            'M',
            &[
                at(module, 0) - Point(0.0, 24.0),
                at(module, element),
                at(7, element),
            ],
        )
    });
    canvas.path("wire", wires);
    canvas.path("edge", routes);
    (0..7).for_each(|module| {
        canvas.rect(
            "band",
            Rect::around(at(module, 0) - Point(0.0, 30.0), 25.0, 20.0),
            4.0,
        )
    });
    for (module, element) in closed() {
        canvas.circle("block", at(module, element), 4.5);
        canvas.rect(
            "block alternate",
            Rect::around(at(7, element), 28.0, 16.0),
            4.0,
        );
    }
}
