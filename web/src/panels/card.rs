//! The card around every panel. It measures the room for a picture, and follows the pointer over it.

use super::canvas::Point;
use super::marks::tone_class;
use super::props::Props;
use super::stage::{Backdrop, Drawing, Stage};
use super::{bodies, export, notes};
use crate::command::{Command, Pointing};
use crate::host;
use lockstep_protocol::Width;
use web_sys::Element;
use yew::prelude::*;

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
    pointer: Option<Point>,
    /// A page of a long table that the user turned to.
    page: Option<usize>,
    backdrop: Backdrop,
    body: NodeRef,
    svg: NodeRef,
}

impl PanelView {
    fn draw(&self, props: &Props) -> Option<Drawing> {
        let (viewport_width, viewport_height) = props.viewport;
        // The header, the form, the card's own text and the transport take the rest.
        let taken =
            if props.embedded { 320 } else { 372 } + if viewport_width < 1100 { 40 } else { 0 };
        let taken = taken + 27 * (props.panel.notes.len() as i32 - 1);
        let stage = Stage {
            width: self.width?,
            height: f64::from(viewport_height - taken).clamp(340.0, 680.0),
            pointer: self.pointer,
            pointing: props.pointing,
            animated: !props.racing,
            words: &props.words,
            backdrop: &self.backdrop,
        };
        bodies::drawn(&props.panel.body, &stage)
    }

    fn locate(&self, event: &MouseEvent) -> Option<Point> {
        let svg = self.svg.cast::<Element>()?;
        let bounds = svg.get_bounding_client_rect();
        let scale = f64::from(svg.get_attribute("width")?.parse::<u32>().ok()?) / bounds.width();
        Some(
            Point(
                f64::from(event.client_x()) - bounds.left(),
                f64::from(event.client_y()) - bounds.top(),
            ) * scale,
        )
    }

    fn picture(&self, context: &Context<Self>, drawing: Drawing) -> Html {
        let (Props { panel, words, .. }, link) = (context.props(), context.link());
        let [width, height] =
            [drawing.size.0, drawing.size.1].map(|length| (length as u32).to_string());
        let scrolls = self.width.is_some_and(|room| drawing.size.0 > room + 1.0);
        let label = [Some(&panel.title), panel.headline.as_ref()]
            .into_iter()
            .flatten()
            .map(|text| words.text(text));
        // web/js/screen/cursor.ts gives the focused picture a pointer that the keys move.
        let keys = AttrValue::from(words.get("picture.keys"));
        html! {
            <>
                <div class={scrolls.then_some("scrolls")} data-keys={&keys}>
                    <svg ref={&self.svg} class={classes!("picture", drawing.click.is_some().then_some("clickable"))}
                        viewBox={format!("0 0 {width} {height}")} {width} {height}
                        role="img" tabindex="0" aria-description={&keys} aria-label={label.collect::<Vec<_>>().join(": ")}
                        onmousemove={link.callback(|event| Input::Pointer(Some(event)))}
                        onmouseleave={link.callback(|_| Input::Pointer(None))}
                        onclick={link.callback(Input::Click)}>
                        {drawing.canvas.finish()}
                    </svg>
                </div>
                {drawing.caption}
            </>
        }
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
        self.must_measure |= (new.viewport, new.embedded, new.panel.width)
            != (old.viewport, old.embedded, old.panel.width);
        self.page = None;
        // The next step, or the pause, draws a panel that has come into sight.
        !(new.playing && old.playing)
            || self.must_measure
            || self
                .body
                .cast()
                .is_some_and(|body| host::is_in_sight(&body))
    }

    fn update(&mut self, context: &Context<Self>, input: Input) -> bool {
        let props = context.props();
        match input {
            Input::Measured(width) => self.width = Some(width),
            Input::Pointer(event) => {
                self.pointer = event.and_then(|event| self.locate(&event));
                if props.panel.body.is_network() {
                    let node = self.draw(props).and_then(|drawing| drawing.node);
                    if node != props.pointing.node {
                        props.send.emit(Command::Point(Pointing {
                            node,
                            ..props.pointing
                        }));
                    }
                }
            }
            Input::Click(event) => {
                self.pointer = self.locate(&event);
                self.draw(props)
                    .and_then(|drawing| drawing.click)
                    .into_iter()
                    .for_each(|command| props.send.emit(command));
            }
            Input::Page(page) => self.page = Some(page),
            Input::Export(format) => export::save(format, props, self.svg.cast()),
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let (props, link) = (context.props(), context.link());
        let Props {
            panel, words, send, ..
        } = props;
        let body = bodies::written(props, self.page, &link.callback(Input::Page)).or_else(|| {
            self.draw(props)
                .map(|drawing| self.picture(context, drawing))
        });
        let width = match panel.width {
            Width::Third => "third",
            Width::Half => "half",
            Width::TwoThirds => "two-thirds",
            Width::Full => "full",
            Width::UnderEditor | Width::BesideEditor => "stacked",
            Width::Row => "row",
        };
        html! {
            <section class={classes!("panel", width, tone_class(panel.tone))} data-panel={panel.id.to_string()}>
                <div class="panel-head">
                    <h2>{words.text(&panel.title)}</h2>
                    {bodies::chips(props)}
                    if let Some(headline) = &panel.headline { <p class="headline">{words.text(headline)}</p> }
                    {export::menu(props, &link.callback(Input::Export))}
                </div>
                <div ref={&self.body} class="panel-body">{body}</div>
                {notes::list(&panel.notes, words, send)}
            </section>
        }
    }

    fn destroy(&mut self, _: &Context<Self>) {
        self.body
            .cast()
            .into_iter()
            .for_each(|body| host::watch_sight(&body, false));
    }

    fn rendered(&mut self, context: &Context<Self>, first: bool) {
        self.body
            .cast()
            .filter(|_| first)
            .into_iter()
            .for_each(|body| host::watch_sight(&body, true));
        if let Some(body) = self
            .body
            .cast::<Element>()
            .filter(|_| std::mem::take(&mut self.must_measure))
        {
            // A frame that is still hidden has no width. Showing it resizes the window, which measures again.
            context
                .link()
                .send_message(Input::Measured(body.client_width().max(200).into()));
        }
    }
}
