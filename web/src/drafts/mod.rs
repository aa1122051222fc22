//! The history of the user's work in a lab. It follows the form as it is shown, so it never waits
//! for the engine.
//!
//! Each edit updates the newest draft, until one takes text away: a paste over it, an example, a
//! file, or a long run of the delete key. The draft from before that edit is then left as it was,
//! and the next one begins.

mod draft;
pub mod store;
#[cfg(test)]
mod tests;
pub mod view;
mod work;

pub use draft::Draft;
pub use work::Work;

use store::{Browser, Store};

const MOST_DRAFTS: usize = 100;

/// How the work came to change.
#[derive(Clone, Copy)]
pub enum Cause {
    /// The user typed or pasted, over a selection of this length.
    Typed { selected: usize },
    /// An input method changed its unfinished word.
    Composing,
    /// A file was opened, or the engine put other text in a field.
    Replaced,
}

/// How far a run of deletions has gone.
#[derive(Default)]
enum Erasing {
    #[default]
    No,
    /// Every edit since this work has made the text shorter.
    Since(Work),
    /// The work from before this run of deletions has been kept.
    Kept,
}

#[derive(Default)]
pub struct Drafts<S = Browser> {
    store: S,
    lab: &'static str,
    /// The lab's drafts, newest first.
    pub list: Vec<Draft>,
    /// The id of the draft that an edit updates. It is always one that this tab made, so tabs never
    /// overwrite each other.
    current: Option<String>,
    /// The work that the form shows. It is `None` until a link that is being opened has its form.
    shown: Option<Work>,
    erasing: Erasing,
    /// The id of the draft that was restored, until its text is edited. That edit starts a new
    /// draft.
    restored: Option<String>,
    /// The fingerprint of the link that the lab was opened with.
    origin: String,
    /// The id of the draft that the user may have come back for.
    pub offered: Option<String>,
}

impl<S: Store> Drafts<S> {
    /// Starts on a link that has just been opened. An edit that was made from this same link is
    /// offered again, as when a page that embeds it is reloaded. So is the lab's newest edit if the
    /// link `is_bare`, and names only the lab. Text is offered before mere settings.
    pub fn open(&mut self, lab: &'static str, work: Work, is_bare: bool) {
        self.leave();
        self.lab = lab;
        self.origin = work::fingerprint([&*work.link]);
        self.reload();
        let is_candidate = |draft: &&Draft| is_bare || draft.origin == self.origin;
        let candidates = || self.list.iter().filter(is_candidate);
        let latest_with_text = candidates().find(|draft| draft.excerpt.is_some());
        if let Some(latest) = latest_with_text.or(candidates().next())
            && !latest.opens(&work)
        {
            self.offered = Some(latest.id.clone());
        }
        self.shown = Some(work);
    }

    /// Forgets the work that was shown. Its drafts stay.
    pub fn leave(&mut self) {
        self.current = None;
        self.shown = None;
        self.erasing = Erasing::No;
        self.restored = None;
        self.offered = None;
    }

    /// Reads the list again, since another tab may have added to it.
    pub fn reload(&mut self) {
        self.list = self.store.load(self.lab);
        self.list
            .sort_by(|one, other| other.time.total_cmp(&one.time));
        draft::tell_apart(&mut self.list);
    }

    pub fn find(&self, id: &str) -> Option<&Draft> {
        self.list.iter().find(|draft| draft.id == id)
    }

    /// Whether this draft is what the form shows.
    pub fn is_shown(&self, draft: &Draft) -> bool {
        self.shown.as_ref().is_some_and(|work| draft.opens(work))
    }

    /// Leaves the newest draft as it is, so that the next edit starts another.
    pub fn branch(&mut self) {
        self.current = None;
    }

    /// The draft to open in place of what is shown, which stays in the history.
    pub fn restore(&mut self, id: &str) -> Option<Draft> {
        self.reload();
        let draft = self.find(id)?.clone();
        if let Some(shown) = self.shown.take().filter(Work::has_own_text) {
            self.close(&shown);
        }
        self.leave();
        self.restored = Some(draft.id.clone());
        Some(draft)
    }

    pub fn delete(&mut self, id: &str) {
        self.list.retain(|draft| draft.id != id);
        self.store.delete(self.lab, id);
    }

    /// Takes the work as an edit has left it. Returns true if that replaced text of the user's,
    /// which is now in the history.
    pub fn observe(&mut self, mut work: Work, cause: Cause) -> bool {
        // A draft that has just been restored has nothing before it.
        let before = self.shown.take().unwrap_or_else(|| work.clone());
        work.locate_change(&before);
        let is_edited = !work.has_texts_of(&before);
        let is_replaced = match cause {
            Cause::Typed { selected } => before.loses_text_in(&work, selected),
            Cause::Composing => false,
            Cause::Replaced => before.loses_text_in(&work, usize::MAX),
        };
        if is_replaced {
            self.close(&before);
            self.erasing = Erasing::Kept;
        } else if matches!(cause, Cause::Composing) {
            self.erasing = Erasing::No;
        } else if is_edited {
            self.watch_erasing(before, &work);
        }
        if is_edited && self.restored.take().is_some() {
            self.branch();
        }

        let id = self.current.take();
        if work.has_own_text() || !work.settings.is_empty() {
            self.current = Some(self.keep(&work, id));
        } else if let Some(id) = id {
            self.delete(&id);
        }
        self.shown = Some(work);
        is_replaced
    }

    /// Ends the draft of work that is about to go. Text that came with a link has no draft yet, and
    /// gets one now.
    fn close(&mut self, work: &Work) {
        self.branch();
        if !self.list.iter().any(|draft| draft.opens(work)) {
            self.keep(work, None);
        }
    }

    /// On a phone, the usual way to replace a text is to hold down the delete key.
    fn watch_erasing(&mut self, before: Work, now: &Work) {
        if now.length() >= before.length() {
            self.erasing = Erasing::No;
            return;
        }
        let start = match std::mem::replace(&mut self.erasing, Erasing::Kept) {
            Erasing::No => before,
            Erasing::Since(start) => start,
            Erasing::Kept => return,
        };
        if start.loses_text_in(now, 0) {
            self.keep(&start, None);
        } else {
            self.erasing = Erasing::Since(start);
        }
    }

    /// Stores the work as the newest draft, in place of the one with this id, and returns its id.
    fn keep(&mut self, work: &Work, id: Option<String>) -> String {
        // The list is ordered by time, so each draft is later than the last even if the clock is
        // not.
        let earliest = self.list.first().map_or(0.0, |newest| newest.time + 1.0);
        let time = earliest.max(self.store.now());
        let id = id.unwrap_or_else(|| time.to_string());
        let mut draft = Draft::new(id.clone(), time, work, &self.origin);
        // Text that has only been opened again goes on looking as it did in the list.
        if !work.has_known_change()
            && let Some(copy) = self.list.iter().find(|other| other.texts == draft.texts)
        {
            draft.excerpt.clone_from(&copy.excerpt);
        }
        let is_stored = self.store.save(self.lab, &draft);
        self.list.retain(|other| other.id != id);
        self.list.insert(0, draft);
        if is_stored {
            self.tidy();
        }
        draft::tell_apart(&mut self.list);
        id
    }

    /// Once the newest draft is safely stored, this deletes the older copies of it, and what is
    /// past the limit.
    pub fn tidy(&mut self) {
        let Some(newest) = self.list.first().cloned() else {
            return;
        };
        let restored = self.restored.clone();
        let is_copy = |other: &Draft| {
            // A draft of format 1 has no fingerprint to be known by.
            let is_its_source = other.texts.is_empty() && restored.as_ref() == Some(&other.id);
            other.id != newest.id && (newest.supersedes(other) || is_its_source)
        };
        if self.list.iter().any(is_copy) {
            // Another tab may have gone on with what was a copy.
            self.reload();
            while let Some(copy) = self.list.iter().find(|other| is_copy(other)) {
                self.delete(&copy.id.clone());
            }
        }
        while self.list.len() > MOST_DRAFTS {
            let older_half = self.list[MOST_DRAFTS / 2..].iter().rev();
            let Some(least) = older_half.min_by_key(|draft| draft.weight()) else {
                break;
            };
            self.delete(&least.id.clone());
        }
    }
}
