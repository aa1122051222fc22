//! The buttons that copy a worksheet's links. A link on show is never older than the answers.

use super::Work;
use crate::exercises::host::{self, Sheet};
use crate::exercises::live::{Handle, Live, Task, live};
use crate::exercises::visit::{Reply, Visit};
use crate::exercises::widgets::{
    CopyBox, Element, Field, button, div, labelled, notice, primary_button, problem,
};
use crate::host::full_address;
use js_sys::JsString;
use lockstep_protocol::msg;
use std::rc::Rc;

/// The answers' link that the student took last.
struct Taken {
    link: String,
    seed: String,
}

enum Status {
    Nothing,
    Failed(String),
    /// A link has just been copied. The key is that of a warning to a student who hands it in.
    Copied {
        caution: Option<&'static str>,
    },
    /// The work has changed since a link was taken. This is its link now, once that is made.
    Changed(Option<String>),
}

pub struct HandIn {
    this: Handle<Self>,
    visit: Rc<Visit>,
    sheet: Sheet,
    work: Work,
    /// Whether the seed is one that the student typed.
    has_number: bool,
    /// Whether a change of seed is under way, which a link has to wait for.
    awaits_seed: bool,
    /// Whether the answers' link is to be copied as soon as it is made.
    wants_copy: bool,
    linking: Task,
    linking_blank: Task,
    taken: Option<Taken>,
    status: Status,
    copy_box: Live<CopyBox>,
    newer_link: Field,
}

impl HandIn {
    pub fn new(visit: &Rc<Visit>, sheet: Sheet) -> Live<Self> {
        live(visit, |this| Self {
            this,
            visit: visit.clone(),
            sheet,
            work: Work::default(),
            has_number: false,
            awaits_seed: true,
            wants_copy: false,
            linking: Task::default(),
            linking_blank: Task::default(),
            taken: None,
            status: Status::Nothing,
            copy_box: CopyBox::for_link(visit),
            newer_link: Field::line("link").read_only(),
        })
    }

    /// Holds every link back until [`Self::follow`] brings the work under the new seed.
    pub fn await_seed(&mut self) {
        self.awaits_seed = true;
        self.outdate();
    }

    /// Call it at each change of an answer or of the seed.
    pub fn follow(&mut self, work: Work, has_number: bool) {
        self.work = work;
        self.has_number = has_number;
        self.awaits_seed = false;
        self.outdate();
    }

    fn outdate(&mut self) {
        if self.taken.is_some() {
            self.copy_box.borrow_mut().hide();
            // The field stays, though empty, so that the page does not move under the typing.
            self.newer_link.set_text("");
            self.status = Status::Changed(None);
        }
        self.make_link();
    }

    fn make_link(&mut self) {
        self.linking.cancel();
        let is_needed = self.wants_copy || self.taken.is_some();
        if is_needed && !self.awaits_seed {
            let Work { seed, answers } = &self.work;
            let link = host::link_to(&self.sheet.with_work(seed, answers.clone()));
            self.linking = self.this.after(link, Self::take_link);
        }
    }

    fn take_link(&mut self, link: Reply<JsString>) {
        let link = link.map(String::from);
        if std::mem::take(&mut self.wants_copy) {
            self.copy(&link, self.caution());
            if let Ok(link) = link {
                let seed = self.work.seed.clone();
                self.taken = Some(Taken { link, seed });
            }
        } else if let Ok(link) = link {
            self.newer_link.set_text(&full_address(&link));
            self.status = Status::Changed(Some(link));
        }
    }

    fn caution(&self) -> Option<&'static str> {
        if !self.has_number {
            Some("exercises.seed-missing")
        } else if !self.work.is_answered() {
            Some("exercises.link-empty")
        } else {
            None
        }
    }

    fn copy(&mut self, link: &Reply<String>, caution: Option<&'static str>) {
        match link {
            Ok(link) => {
                self.copy_box.borrow_mut().copy(&full_address(link));
                self.status = Status::Copied { caution };
            }
            Err(reason) => self.status = Status::Failed(reason.clone()),
        }
    }

    fn copy_answers(&mut self) {
        self.linking_blank.cancel();
        self.wants_copy = true;
        self.make_link();
    }

    fn copy_blank(&mut self) {
        self.linking.cancel();
        self.wants_copy = false;
        self.taken = None;
        let link = host::link_to(&self.sheet.with_seed(""));
        self.linking_blank = self.this.after(link, |hand_in, link: Reply<JsString>| {
            hand_in.copy(&link.map(String::from), None);
        });
    }

    pub fn add_buttons(&self, bar: Element) -> Element {
        let Self { this, visit, .. } = self;
        let blank = this.on(Self::copy_blank);
        let answers = this.on(Self::copy_answers);
        bar.child(button(visit.say("exercises.copy-blank"), blank))
            .child(primary_button(visit.say("exercises.copy-answers"), answers))
    }

    pub fn status(&self) -> Element {
        let is_busy = self.wants_copy || self.linking_blank.is_running();
        let place = div("ex-status ex-form").busy(is_busy);
        match &self.status {
            Status::Nothing => place,
            Status::Failed(reason) => place.child(problem(reason)),
            Status::Copied { caution } => place
                .optional(self.copy_box.borrow().view())
                .optional(caution.map(|key| notice(self.visit.say(key)))),
            Status::Changed(link) => place.optional(self.change_notice(link.as_ref())),
        }
    }

    /// Says how the link that was taken stands to the work on show, whose link is `link`.
    fn change_notice(&self, link: Option<&String>) -> Option<Element> {
        let taken = self.taken.as_ref()?;
        let with_link = |class, label| {
            div(class).child(labelled(self.visit.say(label), self.newer_link.view()))
        };
        if link == Some(&taken.link) {
            return Some(with_link("", "exercises.link-same"));
        }
        if self.work.seed == taken.seed && self.work.is_answered() {
            return Some(with_link("ex-notice", "exercises.link-changed"));
        }
        // A link for other numbers, or with no answers, must not be handed in for the one taken.
        let other = msg!("exercises.link-other", seed = taken.seed.as_str());
        Some(notice(self.visit.word(other)))
    }
}
