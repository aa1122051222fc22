//! What a warp does besides arithmetic, loads and stores: atomics, whole structs, `printf` and the like.

use super::access::Gpu;
use lockstep_cc::arithmetic::checked;
use lockstep_cc::ir::Binary;
use lockstep_vm::fault::{Fault, Limit, Outcome, Raised, Touch};
use lockstep_vm::image::{Call, Code, Opcode, Service};
use lockstep_vm::interpreter::{self, Thread};
use lockstep_vm::lanes;
use lockstep_vm::libc::{self, Caller, MAX_OUTPUT_BYTES};

/// Keeps the first minor fault for when the instruction is complete. Fatal fault ends it at once.
fn defer(outcome: Outcome, minor: &mut Option<Box<Raised>>) -> Outcome {
    match outcome {
        Err(raised) if raised.fault.is_fatal() => return Err(raised),
        Err(raised) => _ = minor.get_or_insert(raised),
        Ok(()) => {}
    }
    Ok(())
}

impl Gpu<'_> {
    /// Anything but a barrier or a collective.
    pub fn serve(&mut self, service: Service, call: &Call, thread: &mut Thread<32>) -> Outcome {
        if service.is_atomic() {
            return self.atomic(service, call, thread);
        }
        if matches!(service, Service::Memcpy | Service::Memset) {
            return self.move_bytes(service, call, thread);
        }
        if service == Service::Printf {
            self.commons.queues.add_print(thread.mask);
        }
        for lane in lanes(thread.mask) {
            let result = match service {
                Service::Printf => {
                    let arguments: Vec<_> = call
                        .arguments
                        .iter()
                        .map(|&value| (thread.get(value, lane), value.scalar))
                        .collect();
                    self.commons.printed.append(&mut libc::format(
                        &arguments,
                        self.memory,
                        Caller::lane(lane),
                    )?);
                    if self.commons.printed.len() > MAX_OUTPUT_BYTES {
                        return Err(Fault::Limit(Limit::Output).in_lane(lane));
                    }
                    self.effort += 8;
                    arguments.len() as u64 - 1
                }
                Service::AssertFail => {
                    let condition = Caller::lane(lane)
                        .string(self.memory, thread.get(call.arguments[0], lane))?;
                    return Err(Fault::Assertion(condition).in_lane(lane));
                }
                Service::ActiveMask => thread.mask.into(),
                Service::Clock => self.issued,
                Service::Fence => {
                    self.log.clock.fenced |= 1 << lane;
                    0
                }
                _ => return Err(Fault::NotFunction.in_lane(lane)),
            };
            call.result
                .into_iter()
                .for_each(|to| thread.set(to, lane, result));
        }
        Ok(())
    }

    /// Lanes take their turns in order.
    fn atomic(&mut self, service: Service, call: &Call, thread: &mut Thread<32>) -> Outcome {
        let (scalar, swap) = (call.arguments[1].scalar, service == Service::AtomicCas);
        let code = Code {
            a: call.arguments[0].register,
            flags: swap.into(),
            ..Code::new(Opcode::Native)
        };
        self.locate(thread, &code, scalar.size(), true)?;
        let (mut olds, mut unset, mut agreeing) = ([0; 32], 0, 0);
        for lane in lanes(thread.mask) {
            let (at, value, page) = (
                self.at[lane],
                thread.get(call.arguments[1], lane),
                self.memory.pages.page_mut(self.at[lane]),
            );
            let (old, set) = if scalar.is_wide() {
                page.read::<8>(at)
            } else {
                page.read::<4>(at)
            };
            let combined = |operation| checked(operation, scalar, old, value).unwrap_or(old);
            let new = match service {
                Service::AtomicAdd => combined(Binary::Add),
                Service::AtomicSub => combined(Binary::Sub),
                Service::AtomicMin => combined(Binary::Min),
                Service::AtomicMax => combined(Binary::Max),
                Service::AtomicAnd => old & value,
                Service::AtomicOr => old | value,
                Service::AtomicXor => old ^ value,
                Service::AtomicInc if old >= value => 0,
                Service::AtomicInc => old + 1,
                Service::AtomicDec if old == 0 || old > value => value,
                Service::AtomicDec => old - 1,
                Service::AtomicCas if old == value => thread.get(call.arguments[2], lane),
                Service::AtomicCas => old,
                _ => value,
            };
            if scalar.is_wide() {
                page.write::<8>(at, new)
            } else {
                page.write::<4>(at, new)
            }
            (olds[lane], unset, agreeing) = (
                old,
                unset | u32::from(!set) << lane,
                agreeing | u32::from(new == old) << lane,
            );
        }
        let observed = self.observe(thread, &code, scalar.size(), Touch::Atomic, agreeing);
        let exchanges = service == Service::AtomicExch;
        if self.settings.timing && self.object.kind.is_global() {
            self.commons.queues.add_atomics(
                &self.at,
                thread.mask,
                !(scalar.is_float() || swap || exchanges),
            );
        }
        self.hand_over(
            thread.mask,
            call.result.is_some(),
            thread.mask & !agreeing != 0,
            exchanges || swap && call.result.is_none(),
        );
        if let Some(to) = call.result {
            lanes(thread.mask).for_each(|lane| thread.set(to, lane, olds[lane]));
        }
        observed.and_then(|()| {
            self.unset_at(
                &code,
                scalar.size(),
                if exchanges && call.result.is_none() {
                    0
                } else {
                    unset
                },
            )
        })
    }

    /// `memcpy` and `memset`, where each lane may have a size of its own.
    fn move_bytes(&mut self, service: Service, call: &Call, thread: &mut Thread<32>) -> Outcome {
        for lane in lanes(thread.mask) {
            let [to, from, size] = [0, 1, 2].map(|index| thread.get(call.arguments[index], lane));
            match service {
                Service::Memcpy => Caller::lane(lane).copy(self.memory, to, from, size)?,
                _ => Caller::lane(lane).fill(self.memory, to, size, Some(from as u8))?,
            }
            self.effort += 1 + size / 128;
            call.result
                .into_iter()
                .for_each(|result| thread.set(result, lane, to));
        }
        self.commons.progress += 1;
        Ok(())
    }

    pub fn other(&mut self, code: &Code, thread: &mut Thread<32>) -> Outcome {
        match code.op {
            Opcode::Copy => return self.copy(code, thread),
            Opcode::Require if self.settings.checks => {
                return interpreter::unset_variable(thread, &self.kernel.image, code);
            }
            Opcode::Require => return Ok(()),
            Opcode::Resize | Opcode::Launch => {
                return Err(Fault::Unsupported("int a[n]".into()).into());
            }
            _ => {}
        }
        for lane in lanes(thread.mask) {
            let pointer = thread.wide[code.a as usize][lane];
            let (size, byte) = match code.op {
                Opcode::Clear => (code.x, Some(0)),
                _ => (
                    self.memory.object(pointer).map_or(0, |object| object.size),
                    None,
                ),
            };
            Caller::lane(lane).fill(self.memory, pointer, size.into(), byte)?;
            self.effort += u64::from(size / 256);
        }
        Ok(())
    }

    /// A struct goes in pieces as wide as its alignment allows, so a `float4` is one access of 16 bytes.
    fn copy(&mut self, code: &Code, thread: &Thread<32>) -> Outcome {
        let (width, mut minor) = (code.y.min(16), None);
        for offset in (0..code.x).step_by(width as usize) {
            let [from, to] = [code.b, code.a].map(|a| Code {
                a,
                y: offset,
                ..Code::new(Opcode::Copy)
            });
            self.locate(thread, &from, width, false)?;
            defer(
                self.observe(thread, &from, width, Touch::Read, 0),
                &mut minor,
            )?;
            let (sources, mut agreeing) = (self.at, thread.mask);
            self.locate(thread, &to, width, true)?;
            for lane in lanes(thread.mask) {
                agreeing &= !(u32::from(self.memory.pages.copy_small(
                    self.at[lane],
                    sources[lane],
                    width,
                )) << lane);
            }
            defer(
                self.observe(thread, &to, width, Touch::Write, agreeing),
                &mut minor,
            )?;
            self.effort += 2;
        }
        minor.map_or(Ok(()), Err)
    }
}
