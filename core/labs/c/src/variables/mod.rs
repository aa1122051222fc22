//! The variables of a C program, for every lab that runs one: the panel, the values that the editor
//! shows, and the search for what last wrote something.
//!
//! ```text
//! a lab's machine ─ Debuggee ─▶ Scene ─┬─▶ outline ──▶ the panel
//!                                      └─▶ readings ─▶ the editor
//!          both read a `datum` and word it in `summary`; `places` names one for a watch
//! ```

mod datum;
mod outline;
mod places;
mod readings;
mod summary;
mod targets;

pub use places::{last_write_of_bytes, watch};

use crate::files::Files;
use datum::Reader;
use lockstep_cc::ir::{Scalar, pointer_to};
use lockstep_lab::Model;
use lockstep_lab::lens::Lens;
use lockstep_protocol::outline::Reading;
use lockstep_protocol::{Body, Msg, Panel, Width, msg};
use lockstep_vm::host::Host;
use lockstep_vm::inspect::{Activation, Viewpoint, Whereabouts};
use lockstep_vm::memory::Memory;
use lockstep_vm::watch::RegisterWatch;

/// The variables of so many of a thread's innermost calls are shown.
const MOST_CALLS: usize = 64;

/// A thread of a machine. Each lab uses the numbers that it needs, and leaves the rest at 0.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Owner {
    /// Which of the machine's memories it uses.
    pub process: u32,
    /// The launch that a GPU's thread belongs to, counted from 1.
    pub launch: u64,
    pub block: u32,
    pub thread: u32,
}

impl Owner {
    pub fn main_thread_of(process: u32) -> Self {
        Self {
            process,
            ..Self::default()
        }
    }
}

/// Whose variables are in view.
pub struct Subject {
    pub title: Msg,
    /// That thread, and then any whose calls count as being around its own.
    pub owners: Vec<Owner>,
    /// Elements that this step touched, to be listed beside the variables.
    pub touched: Vec<Touched>,
    pub note: Option<Msg>,
}

impl Subject {
    pub fn new(title: Msg, owner: Owner) -> Self {
        Self {
            title,
            owners: vec![owner],
            touched: Vec::new(),
            note: None,
        }
    }
}

pub struct Touched {
    pub name: String,
    pub place: Whereabouts,
    pub scalar: Scalar,
}

/// What a watch is put on.
pub struct Watchable<'a> {
    pub register: &'a mut Option<Box<RegisterWatch>>,
    pub memory: &'a mut Memory,
}

impl<'a> Watchable<'a> {
    pub fn of_host(host: &'a mut Host, memory: &'a mut Memory) -> Self {
        let register = &mut host.thread.watch;
        Self { register, memory }
    }
}

/// A lab whose machine runs C.
pub trait Debuggee: Model {
    fn files(&self) -> &Files;

    fn subject(&self, now: &Self::Machine, lens: &Lens) -> Subject;

    /// A thread and its memory, if the thread exists at this step.
    fn thread(now: &Self::Machine, owner: Owner) -> Option<(Viewpoint<'_>, &Memory)>;

    fn watchable(now: &mut Self::Machine, owner: Owner) -> Option<Watchable<'_>>;

    /// The pointer to the copy of a global that a thread sees, if it has one.
    fn global(_now: &Self::Machine, _owner: Owner, index: u32) -> Option<u64> {
        Some(pointer_to_global(index))
    }

    /// What the lanes of a SIMD value with these bytes are best read as.
    fn lanes(_now: &Self::Machine, declared: Scalar, _bytes: &[u8]) -> Scalar {
        declared
    }
}

/// Object 0 is what a null pointer names, and the globals follow it.
pub fn pointer_to_global(index: u32) -> u64 {
    pointer_to(index + 1)
}

/// One call of one of the subject's threads.
struct Call<'a> {
    owner: Owner,
    activation: Activation<'a>,
}

/// The subject's process at one step.
struct Scene<'a> {
    reader: Reader<'a>,
    files: &'a Files,
    process: u32,
    /// Innermost first.
    calls: Vec<Call<'a>>,
    /// The thread in view is itself in the first of those calls.
    is_in_call: bool,
    global: Box<dyn Fn(u32) -> Option<u64> + 'a>,
}

impl<'a> Scene<'a> {
    /// Returns `None` if the subject's process does not exist at this step.
    fn new<D: Debuggee>(model: &'a D, now: &'a D::Machine, subject: &Subject) -> Option<Self> {
        let &shown = subject.owners.first()?;
        let (main_thread, memory) = D::thread(now, Owner::main_thread_of(shown.process))?;
        let mut calls = Vec::new();
        for &owner in &subject.owners {
            let Some((viewpoint, _)) = D::thread(now, owner) else {
                continue;
            };
            for activation in viewpoint.activations(memory, MOST_CALLS) {
                calls.push(Call { owner, activation });
            }
        }
        Some(Self {
            reader: Reader {
                program: &main_thread.image.program,
                memory,
                lane: D::thread(now, shown).map_or(0, |(viewpoint, _)| viewpoint.lane),
                lanes: Box::new(|declared, bytes| D::lanes(now, declared, bytes)),
            },
            files: model.files(),
            process: shown.process,
            is_in_call: calls.first().is_some_and(|call| call.owner == shown),
            calls,
            global: Box::new(move |index| D::global(now, shown, index)),
        })
    }
}

/// The panel `variables`. What differs from the step `before` is marked.
pub fn panel<D: Debuggee>(
    model: &D,
    now: &D::Machine,
    before: Option<&D::Machine>,
    lens: &Lens,
) -> Panel {
    let subject = model.subject(now, lens);
    let mut notes = Vec::new();
    let mut rows = Vec::new();
    if let Some(scene) = Scene::new(model, now, &subject) {
        let earlier = before.and_then(|before| Scene::new(model, before, &subject));
        let outline = outline::of(&scene, earlier.as_ref(), &subject.touched, &lens.unfolded);
        rows = outline.rows;
        if outline.is_cut_short {
            notes.push(msg!("variables.too-many").into());
        }
        if scene.calls.len() >= MOST_CALLS {
            notes.push(msg!("variables.deep", calls = MOST_CALLS).into());
        }
    }
    if rows.is_empty() {
        notes.push(msg!("c.no-variables").into());
    }
    notes.extend(subject.note.map(Into::into));
    Panel {
        notes,
        ..Panel::new("variables", subject.title, Width::Half, Body::Outline(rows))
    }
}

/// The values of the names and simple expressions in the source.
pub fn readings<D: Debuggee>(model: &D, now: &D::Machine, lens: &Lens) -> Vec<Reading> {
    match Scene::new(model, now, &model.subject(now, lens)) {
        Some(scene) => readings::of(&scene),
        None => Vec::new(),
    }
}

/// Gives the `impl View` of a [`Debuggee`] its variables, its readings and its watches.
#[macro_export]
macro_rules! view_variables {
    () => {
        const HAS_VARIABLES: bool = true;

        fn variables(
            &self,
            now: &Self::Machine,
            before: Option<&Self::Machine>,
            lens: &::lockstep_lab::lens::Lens,
        ) -> Option<::lockstep_protocol::Panel> {
            Some($crate::variables::panel(self, now, before, lens))
        }

        fn readings(
            &self,
            now: &Self::Machine,
            lens: &::lockstep_lab::lens::Lens,
        ) -> Vec<::lockstep_protocol::outline::Reading> {
            $crate::variables::readings(self, now, lens)
        }

        fn watch(
            &self,
            _: &Self::Machine,
            place: &str,
        ) -> Option<Box<dyn ::lockstep_lab::Watch<Self::Machine>>> {
            $crate::variables::watch::<Self>(place)
        }
    };
}
