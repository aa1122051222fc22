//! The frame of every chart of lanes against time.

use crate::panels::canvas::{
    Canvas, LINE, Legend, Path, Point, Rect, Stage, label_stride, text_width, widest,
};
use lockstep_protocol::{Interval, Mark, Meaning, Msg, number};

/// A lower lane has no room for a name of its own, or for labels and stripes on its spans.
pub const NAMED_LANE: f64 = 13.0;
/// The greatest width of a word that goes from one lane to another.
pub const WORD_ROOM: f64 = 90.0;
/// The room for the numbers along the axis.
const AXIS_HEIGHT: f64 = 21.0;
/// The room at the right of two plots on one scale, for half of the last number.
const SHARED_MARGIN: f64 = 24.0;

/// Where the lanes and the times are.
pub struct Plot {
    pub left: f64,
    pub right: f64,
    pub bottom: f64,
    /// The height of a lane.
    pub pitch: f64,
    /// The top of each lane.
    tops: Vec<f64>,
    /// The times at the left and at the right.
    pub first: f64,
    pub last: f64,
    /// What lies after this time is still to come.
    pub now: Option<f64>,
    /// The width of the longest number on the axis.
    tick_width: f64,
}

/// The width of the longest number on an axis between these times.
fn tick_width(first: f64, last: f64) -> f64 {
    // The ticks of a long window are whole, even if its end is not.
    let last_tick = if last - first > 30.0 {
        last.ceil()
    } else {
        last
    };
    text_width(&number::readable(last_tick))
}

impl Plot {
    /// Stacks `lanes` lanes from the top. It leaves room for `names` on the left, and for half of
    /// the last tick on the right.
    pub fn new(
        names: &[String],
        lanes: usize,
        pitch: f64,
        window: Interval<f64>,
        width: f64,
    ) -> Self {
        let first = window.start;
        let last = if window.end > first {
            window.end
        } else {
            first + 1.0
        };
        let tick_width = tick_width(first, last);
        Self {
            left: Self::margin(names),
            right: width - tick_width / 2.0 - 2.0,
            bottom: pitch * lanes.max(1) as f64,
            pitch,
            tops: (0..lanes).map(|lane| pitch * lane as f64).collect(),
            first,
            last,
            now: None,
            tick_width,
        }
    }

    /// The room that these names need at the left.
    pub fn margin(names: &[String]) -> f64 {
        widest(names, |name| text_width(name)) + 12.0
    }

    /// Leaves room for the twin's names too, and shows at least `length` of time, as the twin does.
    /// A unit of time is then as wide in both.
    pub fn share_scale(&mut self, names: &[String], length: f64, width: f64) {
        self.left = self.left.max(Self::margin(names));
        self.last = self.last.max(self.first + length);
        // The margin must not depend on the numbers, which differ from one twin to the other.
        self.right = width - SHARED_MARGIN;
        self.tick_width = self.tick_width.max(tick_width(self.first, self.last));
    }

    /// Moves a lane down, with all those below it.
    pub fn open_gap(&mut self, lane: usize, gap: f64) {
        for top in &mut self.tops[lane..] {
            *top += gap;
        }
        self.bottom += gap;
    }

    pub fn is_thin(&self) -> bool {
        self.pitch < NAMED_LANE
    }

    pub fn shows(&self, time: f64) -> bool {
        (self.first..=self.last).contains(&time)
    }

    /// The pixels in a unit of time.
    fn scale(&self) -> f64 {
        (self.right - self.left) / (self.last - self.first)
    }

    /// A time outside the window is at its edge.
    pub fn x(&self, time: f64) -> f64 {
        self.left + self.scale() * (time.max(self.first).min(self.last) - self.first)
    }

    /// The middle of a lane. One that does not exist is below the rest.
    pub fn y(&self, lane: u32) -> f64 {
        let top = self.tops.get(lane as usize).unwrap_or(&self.bottom);
        top + self.pitch / 2.0
    }

    /// A whole lane, with its name.
    pub fn lane(&self, lane: u32) -> Rect {
        Rect::new(0.0, self.y(lane) - self.pitch / 2.0, self.right, self.pitch)
    }

    /// The part of a span that is in the window, as a bar of this height along its lane's middle.
    pub fn bar(&self, lane: u32, time: Interval<f64>, height: f64) -> Option<Rect> {
        let Interval { start, end } = time;
        if end <= self.first || start >= self.last {
            return None;
        }
        let left = self.x(start);
        let top = self.y(lane) - height / 2.0;
        Some(Rect::new(left, top, self.x(end) - left, height))
    }

    pub fn name(&self, canvas: &mut Canvas, class: &'static str, y: f64, name: String) {
        canvas.text(class, Point::new(self.left - 7.0, y), name);
    }

    /// Draws the lanes' names, each with a line along its lane, and the axis. If the lanes are
    /// thin, only some are named, and the first of the `current` ones is always among those.
    pub fn frame(&self, names: Vec<String>, current: &[u32]) -> Canvas {
        let mut labels = Canvas::default();
        let mut bands = Path::default();
        let mut rules = Path::default();
        let stride = label_stride(self.pitch, NAMED_LANE) as u32;
        for (lane, name) in (0..).zip(names) {
            let y = self.y(lane);
            let mut class = "end quiet";
            if current.contains(&lane) {
                class = "end strong";
                bands.rect(self.lane(lane));
            }
            let is_named = match current.first() {
                Some(&first) if (self.y(first) - y).abs() < NAMED_LANE => lane == first,
                _ => lane.is_multiple_of(stride),
            };
            if is_named {
                self.name(&mut labels, class, y, name);
                rules.horizontal(y, self.left - 4.0, self.right);
            }
        }
        let mut canvas = Canvas::default();
        canvas.path("current", bands);
        canvas.path("grid", rules);
        canvas.layer(labels);
        canvas.layer(self.axis("grid"));
        canvas
    }

    /// Draws lines at round times, and their numbers under the lanes.
    pub fn axis(&self, line_class: &'static str) -> Canvas {
        let mut canvas = Canvas::default();
        let Some(stride) = self.tick_stride() else {
            return canvas;
        };
        let mut lines = Path::default();
        for tick in (self.first / stride).ceil() as i64..=(self.last / stride + 1e-9) as i64 {
            let time = tick as f64 * stride;
            lines.vertical(self.x(time), 0.0, self.bottom + 3.0);
            self.tick(
                &mut canvas,
                "middle small quiet",
                time,
                number::readable(time),
            );
        }
        canvas.path(line_class, lines);
        canvas
    }

    pub fn tick(&self, canvas: &mut Canvas, class: &'static str, time: f64, label: String) {
        canvas.text(class, Point::new(self.x(time), self.bottom + 12.0), label);
    }

    /// The least time between ticks that leaves room for their numbers: 1, 2 or 5 times a power of
    /// ten. It is whole if the window's ends are.
    fn tick_stride(&self) -> Option<f64> {
        let is_whole = self.first.fract() == 0.0 && self.last.fract() == 0.0;
        let finest = if is_whole { 0 } else { -9 };
        for power in finest..19 {
            for digit in &[1.0, 2.0, 5.0] {
                let stride = digit * 10_f64.powi(power);
                if stride * self.scale() >= self.tick_width + 14.0 {
                    return Some(stride);
                }
            }
        }
        None
    }

    /// Draws a line at the present, and fades what is still to come. The labels of that part go on
    /// top, where they can still be read.
    pub fn cursor(&self, canvas: &mut Canvas, labels_ahead: Canvas) {
        if let Some(now) = self.now
            && now < self.last
        {
            let x = self.x(now);
            canvas.rect(
                "future",
                Rect::new(x, 0.0, self.right - x, self.bottom),
                0.0,
            );
            canvas.line("spotlight", Point::new(x, 0.0), Point::new(x, self.bottom));
        }
        canvas.layer(labels_ahead);
    }

    /// Writes the name of the axis, and returns where it ends.
    pub fn title(&self, canvas: &mut Canvas, title: String, stage: &Stage) -> f64 {
        let top = self.bottom + AXIS_HEIGHT;
        canvas.text(
            "end quiet",
            Point::new(stage.width - 1.0, top + LINE / 2.0),
            title,
        );
        top + LINE
    }

    /// Draws the name of the axis and the legend, on one line if they fit. Returns where they end.
    pub fn footer(
        &self,
        canvas: &mut Canvas,
        title: &Msg,
        entries: &[Meaning],
        draw_swatch: &dyn Fn(&mut Canvas, Mark, Rect),
        stage: &Stage,
    ) -> f64 {
        let title_width = stage.measure(title);
        let below_title = self.title(canvas, stage.words.text(title), stage);
        if entries.is_empty() {
            return below_title;
        }
        let mut legend_width = 0.0;
        for Meaning { text, .. } in entries {
            legend_width += Legend::entry_width(&stage.words.text(text));
        }
        // Beside a short title, a legend may wrap. Its first entry must still fit.
        if title_width < 0.22 * stage.width {
            legend_width = Legend::entry_width(&stage.words.text(&entries[0].text));
        }
        let shares_line = legend_width + title_width < stage.width;
        let mut legend = if shares_line {
            Legend::new(below_title - LINE, stage.width - title_width)
        } else {
            Legend::new(below_title, stage.width)
        };
        for Meaning { mark, text } in entries {
            let swatch = legend.entry(stage.words.text(text));
            draw_swatch(&mut legend.canvas, *mark, swatch);
        }
        legend.finish(canvas)
    }
}
