//! State that obeys each event at once.
//!
//! Yew queues a component's messages, and after a slow frame lets them wait for a timer. A key that
//! waited so would be lost to a reload. So each part of a view keeps its state in a [`Live`] beside
//! Yew, and only the drawing is queued. Listeners and replies reach that state through a weak
//! [`Handle`], and so do nothing once the part is gone.
//!
//! A part may call the parts that it owns. It reports to its owner through a callback, and the
//! owner must not call that part back from there, because it is still borrowed.

use super::visit::{Reply, Visit};
use js_sys::Promise;
use std::cell::RefCell;
use std::rc::{Rc, Weak};
use wasm_bindgen::{JsCast, JsValue};
use yew::prelude::*;

pub type Live<T> = Rc<RefCell<T>>;

/// Makes a part that has a handle to itself.
pub fn live<T>(visit: &Rc<Visit>, make: impl FnOnce(Handle<T>) -> T) -> Live<T> {
    Rc::new_cyclic(|state| {
        RefCell::new(make(Handle {
            state: state.clone(),
            visit: visit.clone(),
        }))
    })
}

pub struct Handle<T> {
    state: Weak<RefCell<T>>,
    visit: Rc<Visit>,
}

impl<T> Clone for Handle<T> {
    fn clone(&self) -> Self {
        Self {
            state: self.state.clone(),
            visit: self.visit.clone(),
        }
    }
}

impl<T: 'static> Handle<T> {
    fn update(&self, change: impl FnOnce(&mut T)) {
        if let Some(state) = self.state.upgrade() {
            change(&mut state.borrow_mut());
            self.visit.redraw();
        }
    }

    pub fn callback<Input: 'static>(
        &self,
        act: impl Fn(&mut T, Input) + 'static,
    ) -> Callback<Input> {
        let this = self.clone();
        Callback::from(move |input| this.update(|state| act(state, input)))
    }

    /// A listener that has no use for its event.
    pub fn on(&self, act: fn(&mut T)) -> Callback<Event> {
        self.callback(move |state, _| act(state))
    }

    /// Calls `then` with what a service replies, unless the task has been dropped by then.
    pub fn after<Value: JsCast>(
        &self,
        promise: Promise,
        then: impl FnOnce(&mut T, Reply<Value>) + 'static,
    ) -> Task {
        let this = self.clone();
        let deliver = move |reply: Reply<JsValue>| {
            this.update(|state| then(state, reply.map(JsCast::unchecked_into)));
        };
        Task::start(self.visit.clone(), promise, Box::new(deliver))
    }
}

/// The wait for a reply. Storing a new task in place of an old one cancels the old, so a late
/// reply never overtakes a newer request. The default task waits for nothing.
#[derive(Default)]
#[must_use = "dropping a task cancels it"]
pub struct Task(Rc<()>);

impl Task {
    fn start(visit: Rc<Visit>, promise: Promise, deliver: Box<dyn FnOnce(Reply<JsValue>)>) -> Self {
        let task = Self::default();
        let owner = Rc::downgrade(&task.0);
        wasm_bindgen_futures::spawn_local(async move {
            let reply = visit.wait(promise).await;
            let is_wanted = owner.strong_count() > 0 && !visit.is_over();
            drop(owner);
            if is_wanted {
                deliver(reply);
            }
        });
        task
    }

    pub fn is_running(&self) -> bool {
        Rc::weak_count(&self.0) > 0
    }

    pub fn cancel(&mut self) {
        *self = Self::default();
    }
}
