//! The card around every panel. It measures the room for a picture, and follows the pointer over
//! it.

use super::canvas::{Drawing, Point, Stage, class_if, classes, tone_class};
use super::network::Backdrop;
use super::props::Props;
use super::{bodies, export, notes};
use crate::command::{Command, Pointing};
use crate::host;
use crate::pinning::{self, twins::Run};
use lockstep_protocol::Width;
use web_sys::Element;
use yew::prelude::*;

/// A frame that is still hidden has no width. Showing it resizes the window, which measures again.
const LEAST_WIDTH: i32 = 200;

pub enum Input {
    Measured(f64),
    Pointer(Option<MouseEvent>),
    Click(MouseEvent),
    Page(usize),
    Export(export::Format),
}

#[derive(Default)]
pub struct PanelView {
    /// Pictures are laid out in real pixels, so that their text is never scaled.
    width: Option<f64>,
    must_measure: bool,
    /// The panel has new contents, whose data has yet to be set moving.
    must_move: bool,
    pointer: Option<Point>,
    /// A page of a long table that the user turned to.
    page: Option<usize>,
    backdrop: Backdrop,
    body: NodeRef,
    svg: NodeRef,
}

fn width_class(width: Width) -> &'static str {
    match width {
        Width::Third => "third",
        Width::Half => "half",
        Width::TwoThirds => "two-thirds",
        Width::Full => "full",
        Width::Row => "row",
    }
}

impl PanelView {
    fn draw(&self, props: &Props) -> Option<Drawing> {
        let stage = Stage {
            width: self.width?,
            height: props.room.height.into(),
            pointer: self.pointer,
            pointing: props.pointing,
            animated: !props.racing,
            twin: props.twin.as_ref().map(|twin| &twin.body),
            words: &props.words,
            backdrop: &self.backdrop,
        };
        bodies::drawn(&props.panel.body, &stage)
    }

    /// Where an event happened, in the picture's own coordinates.
    fn locate(&self, event: &MouseEvent) -> Option<Point> {
        let svg = self.svg.cast::<Element>()?;
        let bounds = svg.get_bounding_client_rect();
        let width: u32 = svg.get_attribute("width")?.parse().ok()?;
        let in_window = Point::new(event.client_x().into(), event.client_y().into());
        let offset = in_window - Point::new(bounds.left(), bounds.top());
        Some(offset * (f64::from(width) / bounds.width()))
    }

    /// Tells the page which node the pointer is on, so that the network beside this one shows it
    /// too.
    fn share_pointed_node(&self, props: &Props) {
        let node = self.draw(props).and_then(|drawing| drawing.node);
        if node != props.pointing.node {
            let pointing = Pointing {
                node,
                ..props.pointing
            };
            props.send.emit(Command::Point(pointing));
        }
    }

    fn is_in_sight(&self) -> bool {
        let body = self.body.cast();
        body.is_some_and(|body| host::is_in_sight(&body))
    }

    fn picture(&self, context: &Context<Self>) -> Option<Html> {
        let drawing = self.draw(context.props())?;
        let Props { panel, words, .. } = context.props();
        let link = context.link();
        let width = (drawing.size.x as u32).to_string();
        let height = (drawing.size.y as u32).to_string();
        let scrolls = drawing.size.x > self.width? + 1.0;
        let class = classes(&["picture", class_if(drawing.click.is_some(), "clickable")]);
        let mut label = words.text(&panel.title);
        if let Some(headline) = &panel.headline {
            label = label + ": " + &words.text(headline);
        }
        // web/js/screen/cursor.ts gives the focused picture a pointer that the keys move.
        let keys = AttrValue::from(words.get("picture.keys"));
        Some(html! {
            <>
                <div class={class_if(scrolls, "scrolls")} data-keys={&keys}>
                    <svg ref={&self.svg} {class}
                        viewBox={format!("0 0 {width} {height}")} {width} {height}
                        role="img" tabindex="0" aria-description={&keys} aria-label={label}
                        onmousemove={link.callback(|event| Input::Pointer(Some(event)))}
                        onmouseleave={link.callback(|_| Input::Pointer(None))}
                        onclick={link.callback(Input::Click)}>
                        {drawing.canvas.into_html()}
                    </svg>
                </div>
                {drawing.caption}
            </>
        })
    }
}

impl Component for PanelView {
    type Message = Input;
    type Properties = Props;

    fn create(_: &Context<Self>) -> Self {
        Self {
            must_measure: true,
            ..Self::default()
        }
    }

    fn changed(&mut self, context: &Context<Self>, old: &Props) -> bool {
        let new = context.props();
        self.must_measure |=
            new.room.layouts != old.room.layouts || new.panel.width != old.panel.width;
        self.must_move |= new.panel.fingerprint != old.panel.fingerprint;
        self.page = None;
        // The next step, or the pause, draws a panel that has come into sight.
        let keeps_playing = new.playing && old.playing;
        !keeps_playing || self.must_measure || self.is_in_sight()
    }

    fn update(&mut self, context: &Context<Self>, input: Input) -> bool {
        let props = context.props();
        match input {
            Input::Measured(width) => self.width = Some(width),
            Input::Pointer(event) => {
                self.pointer = event.and_then(|event| self.locate(&event));
                if props.panel.body.is_network() {
                    self.share_pointed_node(props);
                }
            }
            Input::Click(event) => {
                self.pointer = self.locate(&event);
                if let Some(command) = self.draw(props).and_then(|drawing| drawing.click) {
                    props.send.emit(command);
                }
            }
            Input::Page(page) => self.page = Some(page),
            Input::Export(format) => export::save(format, props, self.svg.cast()),
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let props = context.props();
        let link = context.link();
        let Props {
            panel, words, send, ..
        } = props;
        let written = bodies::written(props, self.page, &link.callback(Input::Page));
        let body = written.or_else(|| self.picture(context));
        let tone = match props.run {
            Run::Pinned => "pinned tone-beside",
            Run::Only | Run::Live => tone_class(panel.tone),
        };
        let class = classes(&["panel", width_class(panel.width), tone]);
        html! {
            <section {class} data-panel={panel.id.to_string()}>
                <div class="panel-head">
                    <h2>{pinning::tag(props.run, words)}{words.text(&panel.title)}</h2>
                    {bodies::chips(props)}
                    if let Some(headline) = &panel.headline {
                        <p class="headline">{words.text(headline)}</p>
                    }
                    {export::menu(props, &link.callback(Input::Export))}
                </div>
                <div ref={&self.body} class="panel-body">{body}</div>
                {notes::list(&panel.notes, words, send)}
            </section>
        }
    }

    fn rendered(&mut self, context: &Context<Self>, first: bool) {
        let Some(body) = self.body.cast::<Element>() else {
            return;
        };
        if first {
            host::watch_sight(&body, true);
        }
        if self.must_move {
            self.must_move = false;
            host::move_data(&body);
        }
        if self.must_measure {
            self.must_measure = false;
            let width = body.client_width().max(LEAST_WIDTH);
            context.link().send_message(Input::Measured(width.into()));
        }
    }

    fn destroy(&mut self, _: &Context<Self>) {
        if let Some(body) = self.body.cast() {
            host::watch_sight(&body, false);
        }
    }
}
