//! The CUDA runtime's calls, as far as they are not written in `library/runtime.h`.

use super::CudaMachine;
use lockstep_cc::ir::pointer_to;
use lockstep_gpu::capability::STATIC_SHARED_LIMIT;
use lockstep_gpu::devices::{block_limits, grid_limits};
use lockstep_vm::fault::{Fault, MemoryAccess, Misuse, Outcome};
use lockstep_vm::image::Service;
use lockstep_vm::libc::{Argument, Caller, HOPELESS_BYTES};
use lockstep_vm::memory::{GPU_READ, HOST_READ, Kind, Origin, offset_of};

const INVALID_VALUE: u64 = 1;
const OUT_OF_MEMORY: u64 = 2;
const INVALID_SYMBOL: u64 = 13;
const INVALID_DIRECTION: u64 = 21;
/// What it takes to start a copy or a kernel, whatever its size.
pub const START_NANOSECONDS: u64 = 5000;

impl CudaMachine {
    /// The result is set even if there is minor fault: the call returns an error code, as on a real GPU.
    pub(super) fn serve(&mut self, service: Service, call: u32) -> Outcome {
        let outcome = self.runtime_call(service, &self.host.arguments_of(call));
        let refusal = if service == Service::CheckSymbol {
            INVALID_SYMBOL
        } else {
            INVALID_VALUE
        };
        let result = outcome.as_ref().copied().unwrap_or(refusal);
        if outcome.is_err() {
            self.last_error = result;
        }
        self.host.answer(call, result);
        outcome.map(drop)
    }

    fn fail(&mut self, error: u64) -> u64 {
        self.last_error = error;
        error
    }

    fn runtime_call(&mut self, service: Service, arguments: &[Argument]) -> Outcome<u64> {
        let [a, b, c, d, e] =
            [0, 1, 2, 3, 4].map(|index| arguments.get(index).map_or(0, |argument| argument.0));
        let (pos, device) = (self.host.thread.pos(&self.host.image), self.settings.device);
        match service {
            Service::Allocate => {
                let kind = [Kind::Device, Kind::Managed, Kind::Pinned][c as usize % 3];
                let room = if kind == Kind::Device {
                    u64::from(device.memory_mib) << 20
                } else {
                    HOPELESS_BYTES
                };
                let pointer = if b == 0 || b > room {
                    0
                } else {
                    self.memory.allocate(b, kind, Origin::Call(pos))?
                };
                Caller::HOST.write(&mut self.memory, a, &pointer.to_le_bytes())?;
                return Ok(if b > room {
                    self.fail(OUT_OF_MEMORY)
                } else {
                    0
                });
            }
            Service::Release => {
                self.synchronize()?;
                let kinds: &[Kind] = if b != 0 {
                    &[Kind::Pinned]
                } else {
                    &[Kind::Device, Kind::Managed]
                };
                self.memory
                    .free(a, kinds, pos.line)
                    .map_err(|(misuse, spot)| Fault::Refused(misuse, spot))?;
            }
            Service::Transfer if d > 4 => return Ok(self.fail(INVALID_DIRECTION)),
            Service::Transfer if c > 0 => self.transfer(a, b, c, d, e != 0)?,
            Service::Fill if c > 0 => {
                let (_, at) = self.for_runtime(a, c, true, GPU_READ)?;
                self.memory.pages.fill(at, c as u32, Some(b as u8));
                self.enqueue(c as f64 / device.gb_per_s());
                self.work += c / 256;
            }
            Service::Transfer | Service::Fill => {}
            Service::Synchronize => self.synchronize()?,
            Service::CheckSymbol => {
                let kind = self.memory.object(a).map(|object| object.kind);
                if !matches!(kind, Some(Kind::Device | Kind::Constant | Kind::Managed)) {
                    return Err(Fault::NotSymbol.into());
                }
            }
            Service::Fail => return Ok(self.fail(a)),
            Service::AllowShared => {
                let kernel = self.kernel_at(a)?;
                let bytes = (b as u32).saturating_add(kernel.static_shared);
                if bytes > device.sm.block_shared {
                    return Ok(self.fail(INVALID_VALUE));
                }
                self.opted_in.push((kernel.function, bytes));
            }
            Service::BlocksPerSm => {
                let kernel = self.kernel_at(a)?;
                let threads = (b as u32).clamp(1, 1 << 16);
                let allowed = c
                    <= self
                        .shared_allowed(&kernel)
                        .saturating_sub(kernel.static_shared)
                        .into();
                return Ok(if allowed {
                    self.fit(&kernel, threads, c).1.into()
                } else {
                    0
                });
            }
            Service::Attribute => return Ok(self.attribute(a as i32)),
            Service::DeviceName => Caller::HOST.write(
                &mut self.memory,
                a,
                &[device.product.as_bytes(), &[0]].concat(),
            )?,
            Service::QueueTime => return Ok(self.queue_end.max(self.process.nanoseconds)),
            Service::Reset => {
                self.synchronize()?;
                let allocated = self.memory.objects().filter(|object| {
                    object.kind.is_global() && matches!(object.origin, Origin::Call(_))
                });
                let numbers: Vec<u32> = allocated.map(|object| object.number).collect();
                numbers
                    .into_iter()
                    .for_each(|number| self.memory.release(pointer_to(number), pos.line));
            }
            Service::GetLastError => return Ok(std::mem::take(&mut self.last_error)),
            Service::PeekAtLastError => return Ok(self.last_error),
            _ => return Err(Fault::NotFunction.into()),
        }
        Ok(0)
    }

    /// The host waits for the GPU, and sees what it printed.
    pub(super) fn synchronize(&mut self) -> Outcome {
        self.process.nanoseconds = self.process.nanoseconds.max(self.queue_end);
        self.memory.finish_device_writes();
        if self.unflushed.is_empty() {
            Ok(())
        } else {
            self.process
                .console
                .write(&std::mem::take(&mut self.unflushed), false)
        }
    }

    /// Gives the GPU a job of this many nanoseconds, to do after all that it has already been given.
    pub(super) fn enqueue(&mut self, nanoseconds: f64) {
        self.process.nanoseconds += START_NANOSECONDS;
        self.queue_end = self.queue_end.max(self.process.nanoseconds) + nanoseconds.ceil() as u64;
    }

    /// The runtime may write whatever that side can read, constant memory included.
    fn for_runtime(
        &self,
        pointer: u64,
        size: u64,
        write: bool,
        side: u8,
    ) -> Outcome<(MemoryAccess, u32)> {
        let spot = MemoryAccess {
            stride: 1,
            ..self.memory.access_at(pointer, 0, size, write)
        };
        let at = match spot.object.map(|object| object.kind) {
            Some(Kind::Literal) if write => Err(Misuse::ReadOnly),
            Some(Kind::Shared | Kind::Local) => Err(Misuse::Wild),
            _ => self.memory.check(&spot, side, 0),
        };
        at.map(|at| (spot, at))
            .map_err(|misuse| Fault::Refused(misuse, spot).into())
    }

    fn transfer(&mut self, to: u64, from: u64, size: u64, direction: u64, waits: bool) -> Outcome {
        let side = |bit: u64| {
            if direction == 4 {
                HOST_READ | GPU_READ
            } else if direction & bit != 0 {
                GPU_READ
            } else {
                HOST_READ
            }
        };
        let (source, target) = (
            self.for_runtime(from, size, false, side(2))?,
            self.for_runtime(to, size, true, side(1))?,
        );
        self.memory.pages.copy(target.1, source.1, size as u32);
        self.work += size / 256;
        let kinds = [source.0, target.0]
            .map(|spot| spot.object.map(|object| object.kind).unwrap_or_default());
        let [from_gpu, to_gpu] =
            kinds.map(|kind| matches!(kind, Kind::Device | Kind::Constant | Kind::Managed));
        let device = self.settings.device;
        let nanoseconds = size as f64
            / if from_gpu == to_gpu {
                device.gb_per_s() / 2.0
            } else {
                device.link_gb_per_s
            };
        self.enqueue(nanoseconds);
        if from_gpu != to_gpu {
            self.copied = (
                self.copied.0 + size,
                self.copied.1 + nanoseconds + START_NANOSECONDS as f64,
            );
        }
        // Only pinned and managed memory can be written while the host runs on.
        match kinds[1] {
            Kind::Pinned | Kind::Managed if !waits && self.settings.checks => {
                self.memory.begin_device_write(
                    to,
                    offset_of(to) as u32,
                    offset_of(to) as u32 + size as u32,
                );
            }
            Kind::Device | Kind::Constant | Kind::Pinned | Kind::Managed if !waits => {}
            _ => self.synchronize()?,
        }
        Ok(())
    }

    fn attribute(&self, attribute: i32) -> u64 {
        let (device, sm) = (&self.settings.device, &self.settings.device.sm);
        let total = u64::from(device.memory_mib) << 20;
        u64::from(match attribute {
            -1 => {
                return total.saturating_sub(
                    self.memory
                        .objects()
                        .filter(|object| object.kind == Kind::Device)
                        .map(|object| u64::from(object.size))
                        .sum(),
                );
            }
            0 => return total,
            1 => sm.block_threads,
            2..=4 => block_limits(device.capability)[attribute as usize - 2],
            5..=7 => grid_limits(device.capability)[attribute as usize - 5],
            8 => sm.block_shared.min(STATIC_SHARED_LIMIT),
            9 => super::CONSTANT_BYTES,
            10 => 32,
            11 => i32::MAX as u32,
            12 => sm.block_registers,
            13 => 1000 * device.clock_mhz,
            16 => device.sms,
            31 => (device.capability >= 20).into(),
            36 => 500 * device.transfer_rate,
            37 => device.bus_bits,
            38 => device.l2_mib << 20,
            39 => sm.threads,
            75 => device.capability / 10,
            76 => device.capability % 10,
            81 => sm.shared,
            82 => sm.registers,
            83 | 89 => 1,
            97 => sm.block_shared,
            106 => sm.blocks,
            _ => 0,
        })
    }
}
