//! Whose variables are shown: one thread's with the host's around them, or the host's alone.

use super::arrays;
use super::model::CudaProgram;
use super::scene::Scene;
use super::wording::thread_name;
use lockstep_cc::ir::Space;
use lockstep_cuda::{CudaMachine, ThreadId, has_lane};
use lockstep_lab::lens::Lens;
use lockstep_labs_c::files::Files;
use lockstep_labs_c::threads::hosted;
use lockstep_labs_c::variables::{Debuggee, Owner, Subject, Touched, Watchable, pointer_to_global};
use lockstep_protocol::msg;
use lockstep_vm::inspect::Viewpoint;
use lockstep_vm::memory::Memory;

fn is_host(owner: Owner) -> bool {
    owner.launch == 0
}

/// `None` unless the owner's launch is the latest.
fn thread_of(now: &CudaMachine, owner: Owner) -> Option<ThreadId> {
    let Owner { block, thread, .. } = owner;
    (owner.launch == now.launch_count).then_some(ThreadId { block, thread })
}

impl Debuggee for CudaProgram {
    fn files(&self) -> &Files {
        &self.files
    }

    fn subject(&self, now: &CudaMachine, lens: &Lens) -> Subject {
        let scene = Scene::new(self, now, lens);
        let host = hosted::current_owner(now.threads.as_ref(), 0);
        let Some(shown) = &scene.shown else {
            return Subject::new(msg!("gpu.host-variables"), host);
        };
        let id = shown.thread(shown.lane);
        let owner = Owner {
            launch: now.launch_count,
            block: id.block,
            thread: id.thread,
            ..host
        };
        Subject {
            title: msg!("gpu.variables", thread = thread_name(id, &shown.grid.shape)),
            owners: vec![owner, host],
            touched: touched(&scene),
            note: None,
        }
    }

    fn thread(now: &CudaMachine, owner: Owner) -> Option<(Viewpoint<'_>, &Memory)> {
        if !is_host(owner) {
            return Some((now.viewpoint(thread_of(now, owner)?)?, &now.memory));
        }
        let fatal = now.reports.fatal.as_ref();
        let fault = fatal
            .filter(|_| now.grid.is_none())
            .map(|report| &report.fault);
        let host = hosted::host_of(now.threads.as_ref(), &now.host, owner)?;
        Some((host.viewpoint().cut_short_by(fault), &now.memory))
    }

    fn watchable(now: &mut CudaMachine, owner: Owner) -> Option<Watchable<'_>> {
        if is_host(owner) {
            let host = hosted::host_mut(now.threads.as_mut(), &mut now.host, owner)?;
            return Some(Watchable::of_host(host, &mut now.memory));
        }
        let (register, memory) = now.watchable(thread_of(now, owner)?)?;
        Some(Watchable { register, memory })
    }

    /// A `__shared__` variable exists only in the blocks of a kernel that uses it.
    fn global(now: &CudaMachine, owner: Owner, index: u32) -> Option<u64> {
        let space = now.host.image.program.globals[index as usize].space;
        if matches!(space, Space::Shared | Space::DynamicShared) {
            let used = &now.grid.as_ref()?.kernel.image.globals;
            if is_host(owner) || !used.contains(&index) {
                return None;
            }
        }
        if is_host(owner) {
            return hosted::global_of(now.threads.as_ref(), owner, index);
        }
        Some(pointer_to_global(index))
    }
}

/// The elements of arrays that the shown thread touched in this step.
fn touched(scene: &Scene) -> Vec<Touched> {
    let lane = scene.lane();
    let mut touched: Vec<Touched> = Vec::new();
    for access in scene.accesses() {
        if has_lane(access.mask, lane as usize)
            && let Some(element) = arrays::element(scene, access, lane)
            && touched.iter().all(|known| known.name != element.name)
        {
            touched.push(element);
        }
    }
    touched
}
