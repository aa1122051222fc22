//! A plotters backend that draws on a [`Canvas`]. Its output follows the theme and holds text as
//! text, and it never measures text through the DOM, which would force a layout for each label.

use crate::panels::canvas::{Canvas, Path, Point, classes, tone_class};
use lockstep_protocol::Tone;
use plotters::style::RGBColor;
use plotters_backend::text_anchor::{HPos, VPos};
use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind,
};
use std::convert::Infallible;

/// Plotters works in whole units, which would make curves jagged if they were pixels.
pub const UNITS: f64 = 10.0;

const TONES: [Tone; 9] = [
    Tone::Main,
    Tone::Beside,
    Tone::Other(0),
    Tone::Other(1),
    Tone::Other(2),
    Tone::Other(3),
    Tone::Other(4),
    Tone::Other(5),
    Tone::Reference,
];

/// The "colours" that plotters passes along are really roles, which [`class`] turns into classes.
pub const GRID: RGBColor = RGBColor(0, 0, 0);
pub const AXIS: RGBColor = RGBColor(1, 0, 0);

pub fn curve(tone: Tone) -> RGBColor {
    let index = TONES.iter().position(|known| *known == tone).unwrap_or(0);
    RGBColor(2, index as u8, 0)
}

fn class(colour: BackendColor) -> String {
    match colour.rgb {
        (0, ..) => "grid".to_owned(),
        (1, ..) => "axis".to_owned(),
        (_, tone, _) => classes(&["curve", tone_class(TONES[usize::from(tone)])]),
    }
}

fn point((x, y): BackendCoord) -> Point {
    Point::new(x.into(), y.into()) * (1.0 / UNITS)
}

pub struct Backend<'a> {
    pub canvas: &'a mut Canvas,
    pub size: Point,
}

type Drawn = Result<(), DrawingErrorKind<Infallible>>;

impl DrawingBackend for Backend<'_> {
    type ErrorType = Infallible;

    fn get_size(&self) -> (u32, u32) {
        ((self.size.x * UNITS) as u32, (self.size.y * UNITS) as u32)
    }

    fn ensure_prepared(&mut self) -> Drawn {
        Ok(())
    }

    fn present(&mut self) -> Drawn {
        Ok(())
    }

    fn draw_pixel(&mut self, at: BackendCoord, colour: BackendColor) -> Drawn {
        self.canvas.line(class(colour), point(at), point(at));
        Ok(())
    }

    fn draw_line<S: BackendStyle>(
        &mut self,
        from: BackendCoord,
        to: BackendCoord,
        style: &S,
    ) -> Drawn {
        self.draw_path([from, to], style)
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        points: I,
        style: &S,
    ) -> Drawn {
        let points: Vec<Point> = points.into_iter().map(point).collect();
        self.canvas
            .path(class(style.color()), Path::through(&points));
        Ok(())
    }

    // Charts have no circles of plotters' making, and its own version of this is 10 KB of
    // rasteriser.
    fn draw_circle<S: BackendStyle>(
        &mut self,
        centre: BackendCoord,
        radius: u32,
        style: &S,
        _: bool,
    ) -> Drawn {
        let radius = f64::from(radius) / UNITS;
        self.canvas
            .circle(class(style.color()), point(centre), radius);
        Ok(())
    }

    fn draw_text<S: BackendTextStyle>(&mut self, text: &str, style: &S, at: BackendCoord) -> Drawn {
        let class = match style.anchor().h_pos {
            HPos::Left => "small quiet",
            HPos::Center => "middle small quiet",
            HPos::Right => "end small quiet",
        };
        let drop = match style.anchor().v_pos {
            VPos::Top => 6.0,
            VPos::Center => 0.0,
            VPos::Bottom => -6.0,
        };
        self.canvas
            .text(class, point(at) + Point::new(0.0, drop), text.to_owned());
        Ok(())
    }
}
