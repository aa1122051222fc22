//! The tab on which a student answers.
//!
//! Each key is stored at once, with no word to the worker. The address follows when the worker has
//! made the new link. No answers are ever dropped: those that leave the screen stay in storage
//! under their seed, or among the earlier versions, and the student is offered a way back.

mod card;
mod clearing;
mod hand_in;
mod view;
mod work;

pub use work::seed_or_first;

use super::host::{self, Sheet, Version, Worksheet};
use super::live::{Handle, Live, Task, live};
use super::tabs::{Tab, Tabs};
use super::visit::{Reply, Visit};
use super::widgets::{EarlierList, Field};
use card::{Card, Change};
use clearing::Clearing;
use gloo_events::EventListener;
use hand_in::HandIn;
use js_sys::JsString;
use std::rc::Rc;
use work::{FIRST_SEED, Work};
use yew::prelude::*;

/// Which answers go with the questions of a seed.
enum Answers {
    /// The answers on show stay.
    Shown,
    /// The answers that this browser keeps for the seed come back.
    Stored,
    Given(Vec<String>),
}

pub struct Answering {
    this: Handle<Self>,
    visit: Rc<Visit>,
    /// The sheet as the link had it.
    linked: Sheet,
    work: Work,
    /// The box for the student's number, which the questions may not have caught up with.
    seed_box: Field,
    /// The last seed that "Other numbers" made up, which is no student's number.
    made_up: Option<String>,
    /// The seed that was read from the box, if the box has other words beside it.
    seed_read: Option<String>,
    /// The change of seed that is under way.
    posing: Task,
    cards: Reply<Vec<Live<Card>>>,

    /// The answers that the last change of seed took out of sight.
    left: Option<Work>,
    /// Whether the answers only came out of storage, as they may while a number is half typed.
    is_recalled: bool,
    /// Which way back is offered. It changes only with the questions, so that the page does not
    /// move under the student's typing.
    offer: Option<Offer>,
    is_kept: bool,
    versions: Vec<Version>,
    version_list: EarlierList,

    tabs: Tabs,
    /// The making of the link that has the last key.
    linking: Task,
    /// A tab that was pressed before that link was made.
    pressed_tab: Option<Tab>,
    hand_in: Live<HandIn>,
    clearing: Live<Clearing>,
    _seed_listener: EventListener,
}

enum Offer {
    /// To go back to these answers, or to put them under the new seed.
    Left(Work),
    /// To start blank, in place of the answers that came out of storage.
    Recalled,
}

impl Answering {
    /// The seed whose questions [`Self::new`] needs.
    pub fn opening_seed(visit: &Visit, linked: &Sheet) -> String {
        let seed = match host::open_sheet(linked, &visit.name) {
            Some(resumed) => resumed.seed(),
            None => linked.seed(),
        };
        seed_or_first(&seed).to_owned()
    }

    /// If this visit has shown the sheet before, as after a reload, the work goes on from its last
    /// key and not from the link.
    pub fn new(visit: &Rc<Visit>, linked: Sheet, link: String, posed: &Worksheet) -> Live<Self> {
        let seed_box = Field::line("seed");
        let answering = live(visit, |this| Self {
            _seed_listener: seed_box.listen("input", this.on(Self::read_seed)),
            this,
            visit: visit.clone(),
            work: Work::default(),
            seed_box,
            made_up: None,
            seed_read: None,
            posing: Task::default(),
            cards: Ok(Vec::new()),
            left: None,
            is_recalled: false,
            offer: None,
            is_kept: true,
            versions: Vec::new(),
            version_list: EarlierList::default(),
            tabs: Tabs::new(visit, Tab::Answer, &linked, link),
            linking: Task::default(),
            pressed_tab: None,
            hand_in: HandIn::new(visit, linked.clone()),
            clearing: Clearing::new(visit, linked.with_seed("")),
            linked,
        });
        answering.borrow_mut().open(posed);
        answering
    }

    fn open(&mut self, posed: &Worksheet) {
        let resumed = host::open_sheet(&self.linked, &self.visit.name);
        let typed = match &resumed {
            Some(resumed) => {
                self.work.seed = resumed.seed();
                self.work.answers = resumed.answers();
                self.made_up = resumed.made_up();
                resumed.typed()
            }
            None => {
                self.work.seed = self.linked.seed();
                self.work.answers = self.linked.answers();
                self.linked.seed()
            }
        };
        self.seed_box.set_text(&typed);
        // A link that has answers is somebody's work, and is shown as it came.
        let answers = if resumed.is_some() || self.work.is_answered() {
            Answers::Shown
        } else {
            Answers::Stored
        };
        self.show_questions(self.work.seed.clone(), answers, posed);
        if resumed.is_some() && !typed.is_empty() && typed.trim() != self.work.seed {
            self.read_seed();
        }
    }

    /// The sheet with the work on show, and with the seed that its questions were posed for.
    fn sheet(&self) -> Sheet {
        let seed = seed_or_first(&self.work.seed);
        self.linked.with_work(seed, self.work.answers.clone())
    }

    /// The same, but with no seed until there is a number or an answer.
    fn open_sheet(&self) -> Sheet {
        self.linked
            .with_work(&self.work.seed, self.work.answers.clone())
    }

    fn make_up_seed(&mut self) {
        let four_digits = 1000 + (js_sys::Math::random() * 9000.0) as usize;
        let seed = four_digits.to_string();
        self.seed_box.set_text(&seed);
        self.made_up = Some(seed);
        self.read_seed();
    }

    /// Follows a change in the box for the student's number.
    fn read_seed(&mut self) {
        self.keep_open_sheet();
        let typed = self.seed_box.text();
        if typed.trim() == self.work.seed {
            return self.pose(self.work.seed.clone(), Answers::Shown);
        }
        self.hand_in.borrow_mut().await_seed();
        self.posing = self.this.after(host::seed_of(&typed), Self::take_seed);
    }

    fn take_seed(&mut self, seed: Reply<JsString>) {
        let seed = match seed {
            Ok(seed) => String::from(seed),
            Err(reason) => return self.fail_to_pose(reason),
        };
        // A name after the number changes nothing.
        let answers = if seed == self.work.seed {
            Answers::Shown
        } else {
            Answers::Stored
        };
        self.pose(seed, answers);
    }

    fn restore(&mut self, work: Work) {
        self.seed_box.set_text(&work.seed);
        self.is_recalled = false;
        self.pose(work.seed, Answers::Given(work.answers));
    }

    /// Asks for the questions of `seed`, and shows them when they come.
    fn pose(&mut self, seed: String, answers: Answers) {
        self.hand_in.borrow_mut().await_seed();
        let asked = host::worksheet(&self.linked.with_seed(seed_or_first(&seed)));
        let arrived = |answering: &mut Self, posed: Reply<Worksheet>| match posed {
            Ok(posed) => answering.show_questions(seed, answers, &posed),
            Err(reason) => answering.fail_to_pose(reason),
        };
        self.posing = self.this.after(asked, arrived);
    }

    fn fail_to_pose(&mut self, reason: String) {
        self.cards = Err(reason);
        self.tell_hand_in();
    }

    fn show_questions(&mut self, seed: String, answers: Answers, posed: &Worksheet) {
        let has_other_words = !seed.is_empty() && seed != self.seed_box.text().trim();
        self.seed_read = if has_other_words {
            Some(seed.clone())
        } else {
            None
        };
        // The student may be typing in a card, so the cards stay if they are still right.
        let has_cards = self.cards.as_ref().is_ok_and(|cards| !cards.is_empty());
        let keeps_cards = has_cards && matches!(answers, Answers::Shown);
        self.change_work(seed, answers);
        if !keeps_cards {
            self.cards = Ok(self.make_cards(posed));
        }

        self.save(self.work.answers.clone(), self.work.is_answered());
        self.list_versions();
        self.offer = match &self.left {
            Some(left) if left.seed != self.work.seed => Some(Offer::Left(left.clone())),
            _ if self.is_recalled => Some(Offer::Recalled),
            _ => None,
        };
    }

    fn change_work(&mut self, seed: String, answers: Answers) {
        if seed != self.work.seed && self.work.is_answered() && !self.is_recalled {
            self.left = Some(self.work.clone());
        }
        match answers {
            Answers::Shown => {}
            Answers::Given(given) => self.work.answers = given,
            Answers::Stored => {
                // A blank link shows no one's work.
                self.work.answers = if seed.is_empty() {
                    self.blank_answers()
                } else {
                    host::stored_answers(&self.linked, &seed)
                };
                self.is_recalled = self.work.is_answered();
            }
        }
        self.work.seed = seed;
        if self.work.seed.is_empty() && self.work.is_answered() {
            self.work.seed = FIRST_SEED.to_owned();
        }
    }

    fn blank_answers(&self) -> Vec<String> {
        vec![String::new(); self.work.answers.len()]
    }

    fn make_cards(&self, posed: &Worksheet) -> Vec<Live<Card>> {
        let sheet = self.sheet();
        let mut cards = Vec::new();
        for (index, question) in posed.questions().into_iter().enumerate() {
            let changed = self.this.callback(move |answering, change| match change {
                Change::Typed(text) => answering.answer(index, text),
                Change::Lost(text) => answering.set_aside(index, text),
            });
            let answer = &self.work.answers[index];
            let card = Card::new(&self.visit, &sheet, index, question, answer, changed);
            cards.push(card);
        }
        cards
    }

    fn answer(&mut self, index: usize, text: String) {
        let before = self.work.clone();
        self.work.answers[index] = text;
        if self.work.seed.is_empty() {
            self.work.seed = FIRST_SEED.to_owned();
        }
        self.is_recalled = false;
        let is_first_key = !before.is_answered();
        self.save(before.answers, true);
        // The first key may have set stored answers aside.
        if is_first_key {
            self.list_versions();
        }
    }

    /// Keeps the answers as they were when one of them was still `lost`.
    fn set_aside(&mut self, index: usize, lost: String) {
        let mut answers = self.work.answers.clone();
        answers[index] = lost;
        let seed = seed_or_first(&self.work.seed);
        host::set_answers_aside(&self.linked.with_work(seed, answers));
        self.list_versions();
    }

    fn list_versions(&mut self) {
        self.versions = host::other_versions(&self.sheet());
    }

    /// `shown` are the answers that the student saw before this change. A sheet that is not yet
    /// `worked_on` leaves the stored answers as they are.
    fn save(&mut self, shown: Vec<String>, worked_on: bool) {
        let has_kept_answers = !worked_on || host::keep_answers(&self.sheet(), shown);
        let is_resumable = self.keep_open_sheet();
        self.is_kept = !worked_on || (has_kept_answers && is_resumable);
        let link = host::link_to(&self.open_sheet());
        self.linking = self.this.after(link, Self::show_link);
        if !self.posing.is_running() {
            self.tell_hand_in();
        }
    }

    fn keep_open_sheet(&self) -> bool {
        let typed = self.seed_box.text();
        let made_up = self.made_up.as_deref();
        host::keep_open_sheet(&self.open_sheet(), &self.visit.name, &typed, made_up)
    }

    fn tell_hand_in(&self) {
        let work = Work {
            seed: seed_or_first(&self.work.seed).to_owned(),
            answers: self.work.answers.clone(),
        };
        let has_number = work.seed != FIRST_SEED && self.made_up.as_ref() != Some(&work.seed);
        self.hand_in.borrow_mut().follow(work, has_number);
    }

    fn show_link(&mut self, link: Reply<JsString>) {
        if let Ok(link) = link {
            self.tabs.link = link.into();
            self.visit.write_address(&self.tabs.link);
        }
        if let Some(tab) = self.pressed_tab.take() {
            self.visit.follow(&tab.link(&self.tabs.link));
        }
    }

    /// A tab that is followed before the last key has reached its link would leave that key behind.
    fn press_tab(&mut self, tab: Tab, click: &Event) {
        if self.linking.is_running() {
            click.prevent_default();
            self.pressed_tab = Some(tab);
        }
    }
}
