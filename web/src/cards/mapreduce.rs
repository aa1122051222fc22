//! Three map tasks, whose parts cross to two reducers.

use crate::panels::canvas::{Canvas, Path, Point, Rect};

pub fn draw(canvas: &mut Canvas) {
    let colours = ["block", "band"];
    let reducer =
        |index: usize| Rect::around(Point(105.0 + 110.0 * index as f64, 148.0), 84.0, 28.0);
    for map in (0..3).map(f64::from) {
        let x = 34.0 + 88.0 * map;
        canvas.rect("pool", Rect::new(x, 16.0, 76.0, 26.0), 4.0);
        for (index, class) in colours.into_iter().enumerate() {
            let (part, mut wire) = (
                Rect::new(x + 40.0 * index as f64, 48.0, 36.0, 22.0),
                Path::default(),
            );
            wire.flow(
                part.centre(),
                reducer(index).centre() + Point(20.0 * (map - 1.0), 0.0),
            );
            canvas.path(["edge", "edge spare"][index], wire);
            canvas.rect(class, part, 4.0);
        }
    }
    for (index, class) in colours.into_iter().enumerate() {
        canvas.rect(class, reducer(index), 4.0);
    }
}
