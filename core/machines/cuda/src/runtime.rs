//! The CUDA runtime's calls, as far as they are not written in `library/runtime.h`.

use super::{CONSTANT_BYTES, CudaMachine, SharedLimit};
use lockstep_cc::ir::pointer_to;
use lockstep_gpu::capability::STATIC_SHARED_LIMIT;
use lockstep_gpu::devices::{block_limits, grid_limits};
use lockstep_vm::fault::{Fault, MemoryAccess, Misuse, Outcome};
use lockstep_vm::image::Service;
use lockstep_vm::libc::{Argument, Caller, HOPELESS_BYTES};
use lockstep_vm::memory::{GPU_READ, HOST_READ, Kind, Origin, offset_of};

// The values of `cudaError_t`.
const SUCCESS: u64 = 0;
const INVALID_VALUE: u64 = 1;
const OUT_OF_MEMORY: u64 = 2;
const INVALID_SYMBOL: u64 = 13;
const INVALID_DIRECTION: u64 = 21;

// The values of `cudaMemcpyKind`. Below `cudaMemcpyDefault`, there is a bit for each end.
const TO_DEVICE: u64 = 1;
const FROM_DEVICE: u64 = 2;
const EITHER_WAY: u64 = 4;

/// What it takes to start a copy or a kernel, whatever its size.
const START_NANOSECONDS: u64 = 5000;
/// Copying or filling this many bytes counts as one instruction towards the limit.
const BYTES_PER_WORK: u64 = 256;

/// One end of a copy, once it has been checked.
pub(super) struct Located {
    kind: Kind,
    /// The address in the pages.
    pub at: u32,
}

impl Located {
    fn is_on_gpu(&self) -> bool {
        matches!(self.kind, Kind::Device | Kind::Constant | Kind::Managed)
    }
}

impl CudaMachine {
    /// Answers a call of the runtime. A call with a minor fault still returns, with an error code,
    /// as on a real GPU.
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

    /// Keeps an error for `cudaGetLastError`, and returns it.
    fn fail(&mut self, error: u64) -> u64 {
        self.last_error = error;
        error
    }

    fn runtime_call(&mut self, service: Service, arguments: &[Argument]) -> Outcome<u64> {
        let argument = |index: usize| arguments.get(index).map_or(0, |given| given.bits);
        match service {
            Service::Allocate => self.allocate(argument(0), argument(1), argument(2)),
            Service::Release => self.free(argument(0), argument(1) != 0),
            Service::Transfer => {
                let [to, from, size, direction, waits] = [0, 1, 2, 3, 4].map(argument);
                self.transfer(to, from, size, direction, waits != 0)
            }
            Service::Fill => self.fill(argument(0), argument(1) as u8, argument(2)),
            Service::Synchronize => self.synchronize().map(|()| SUCCESS),
            Service::CheckSymbol => self.check_symbol(argument(0)),
            Service::Fail => Ok(self.fail(argument(0))),
            Service::AllowShared => self.allow_shared(argument(0), argument(1) as u32),
            Service::BlocksPerSm => {
                self.blocks_per_sm(argument(0), argument(1) as u32, argument(2))
            }
            Service::Attribute => Ok(self.attribute(argument(0) as i32)),
            Service::KernelFigure => self.kernel_figure(argument(0), argument(1)),
            Service::MemoryType => Ok(self.memory_type(argument(0))),
            Service::DeviceName => {
                let name = [self.settings.device.product.as_bytes(), &[0]].concat();
                Caller::HOST.write(&mut self.memory, argument(0), &name)?;
                Ok(SUCCESS)
            }
            Service::QueueTime => Ok(self.queue_end.max(self.process.nanoseconds)),
            Service::Reset => self.reset(),
            Service::GetLastError => Ok(std::mem::take(&mut self.last_error)),
            Service::PeekAtLastError => Ok(self.last_error),
            _ => Err(Fault::NotFunction.into()),
        }
    }

    /// `cudaMalloc` and its relatives, which write the new pointer at `result`.
    fn allocate(&mut self, result: u64, size: u64, memory: u64) -> Outcome<u64> {
        // These are in the order of the library's `__Memory`.
        const KINDS: [Kind; 3] = [Kind::Device, Kind::Managed, Kind::Pinned];
        let kind = KINDS[memory as usize % KINDS.len()];
        let room = if kind == Kind::Device {
            self.device_bytes()
        } else {
            HOPELESS_BYTES
        };
        let pointer = if size == 0 || size > room {
            0
        } else {
            let pos = self.host.thread.pos(&self.host.image);
            self.memory.allocate(size, kind, Origin::Call(pos))?
        };
        Caller::HOST.write(&mut self.memory, result, &pointer.to_le_bytes())?;
        self.touch_on_host(result, size_of_val(&pointer) as u64, true);
        if size > room {
            return Ok(self.fail(OUT_OF_MEMORY));
        }
        Ok(SUCCESS)
    }

    /// `cudaFree`, or `cudaFreeHost` if the memory is meant to be `pinned`.
    fn free(&mut self, pointer: u64, pinned: bool) -> Outcome<u64> {
        self.synchronize()?;
        let kinds: &[Kind] = if pinned {
            &[Kind::Pinned]
        } else {
            &[Kind::Device, Kind::Managed]
        };
        let line = self.host.thread.pos(&self.host.image).line;
        self.memory
            .free(pointer, kinds, line)
            .map_err(|(misuse, access)| Fault::Refused(misuse, access))?;
        Ok(SUCCESS)
    }

    /// `cudaMemset`.
    fn fill(&mut self, pointer: u64, byte: u8, size: u64) -> Outcome<u64> {
        if size > 0 {
            let target = self.locate(pointer, size, true, GPU_READ)?;
            self.memory.pages.fill(target.at, size as u32, Some(byte));
            self.enqueue(size as f64 / self.settings.device.gb_per_s());
            self.work += size / BYTES_PER_WORK;
        }
        Ok(SUCCESS)
    }

    fn check_symbol(&self, pointer: u64) -> Outcome<u64> {
        match self.memory.object(pointer).map(|object| object.kind) {
            Some(Kind::Device | Kind::Constant | Kind::Managed) => Ok(SUCCESS),
            _ => Err(Fault::NotSymbol.into()),
        }
    }

    /// `cudaFuncSetAttribute`, for the most dynamic shared memory that a kernel may have.
    fn allow_shared(&mut self, pointer: u64, dynamic_shared: u32) -> Outcome<u64> {
        let kernel = self.kernel_at(pointer)?;
        let bytes = dynamic_shared.saturating_add(kernel.static_shared);
        if bytes > self.settings.device.sm.block_shared {
            return Ok(self.fail(INVALID_VALUE));
        }
        self.shared_limits.push(SharedLimit {
            function: kernel.function,
            bytes,
        });
        Ok(SUCCESS)
    }

    /// `cudaOccupancyMaxActiveBlocksPerMultiprocessor`.
    fn blocks_per_sm(&mut self, pointer: u64, threads: u32, dynamic_shared: u64) -> Outcome<u64> {
        let kernel = self.kernel_at(pointer)?;
        let room = self
            .shared_allowed(&kernel)
            .saturating_sub(kernel.static_shared);
        if dynamic_shared > room.into() {
            return Ok(0);
        }
        let residency = self.residency(&kernel, threads.clamp(1, 1 << 16), dynamic_shared);
        Ok(residency.blocks_per_sm.into())
    }

    /// `cudaDeviceReset` frees all that the program has allocated for the GPU.
    fn reset(&mut self) -> Outcome<u64> {
        let line = self.host.thread.pos(&self.host.image).line;
        self.synchronize()?;
        let allocated = self
            .memory
            .objects()
            .filter(|object| object.kind.is_global() && matches!(object.origin, Origin::Call(_)));
        let numbers: Vec<u32> = allocated.map(|object| object.number).collect();
        for number in numbers {
            self.memory.release(pointer_to(number), line);
        }
        Ok(SUCCESS)
    }

    /// The host waits for the GPU, and sees what it printed.
    pub(super) fn synchronize(&mut self) -> Outcome {
        self.process.nanoseconds = self.process.nanoseconds.max(self.queue_end);
        self.memory.finish_device_writes();
        if self.unflushed.is_empty() {
            return Ok(());
        }
        let printed = std::mem::take(&mut self.unflushed);
        self.process.print_bytes(&printed)
    }

    /// Gives the GPU a job of this many nanoseconds, to do after all that it already has.
    pub(super) fn enqueue(&mut self, nanoseconds: f64) {
        self.process.nanoseconds += START_NANOSECONDS;
        self.queue_end = self.queue_end.max(self.process.nanoseconds) + nanoseconds.ceil() as u64;
    }

    /// Checks one end of a copy or a fill. `side` is the right to read that the memory must give:
    /// the runtime may write whatever that side can read, constant memory included.
    pub(super) fn locate(
        &self,
        pointer: u64,
        size: u64,
        write: bool,
        side: u8,
    ) -> Outcome<Located> {
        let access = MemoryAccess {
            stride: 1,
            ..self.memory.access_at(pointer, 0, size, write)
        };
        let kind = access.object.map(|object| object.kind);
        let checked = match kind {
            Some(Kind::Literal) if write => Err(Misuse::ReadOnly),
            Some(Kind::Shared | Kind::Local) => Err(Misuse::Wild),
            _ => self.memory.check(&access, side, 0),
        };
        let at = checked.map_err(|misuse| Fault::Refused(misuse, access))?;
        Ok(Located {
            kind: kind.unwrap_or_default(),
            at,
        })
    }

    /// `cudaMemcpy` if the host `waits`, and otherwise `cudaMemcpyAsync`.
    fn transfer(
        &mut self,
        to: u64,
        from: u64,
        size: u64,
        direction: u64,
        waits: bool,
    ) -> Outcome<u64> {
        if direction > EITHER_WAY {
            return Ok(self.fail(INVALID_DIRECTION));
        }
        if size == 0 {
            return Ok(SUCCESS);
        }
        let side = |bit: u64| {
            if direction == EITHER_WAY {
                HOST_READ | GPU_READ
            } else if direction & bit != 0 {
                GPU_READ
            } else {
                HOST_READ
            }
        };
        let source = self.locate(from, size, false, side(FROM_DEVICE))?;
        let target = self.locate(to, size, true, side(TO_DEVICE))?;
        self.memory.pages.copy(target.at, source.at, size as u32);
        self.work += size / BYTES_PER_WORK;
        if !source.is_on_gpu() {
            self.touch_on_host(from, size, false);
        }
        if !target.is_on_gpu() {
            self.touch_on_host(to, size, true);
        }

        let crosses_link = source.is_on_gpu() != target.is_on_gpu();
        let device = &self.settings.device;
        // A copy within one memory uses its bus twice, to read and to write.
        let gb_per_s = if crosses_link {
            device.link_gb_per_s
        } else {
            device.gb_per_s() / 2.0
        };
        let nanoseconds = size as f64 / gb_per_s;
        self.enqueue(nanoseconds);
        if crosses_link {
            self.copied.bytes += size;
            self.copied.nanoseconds += nanoseconds;
            self.copied.nanoseconds += START_NANOSECONDS as f64;
        }

        // Of the memory that the host can read, only pinned and managed memory can be written
        // while the host runs on.
        match target.kind {
            Kind::Pinned | Kind::Managed if !waits && self.settings.checks => {
                let start = offset_of(to) as u32;
                self.memory
                    .begin_device_write(to, start, start + size as u32);
            }
            Kind::Device | Kind::Constant | Kind::Pinned | Kind::Managed if !waits => {}
            _ => self.synchronize()?,
        }
        Ok(SUCCESS)
    }

    fn device_bytes(&self) -> u64 {
        u64::from(self.settings.device.memory_mib) << 20
    }

    fn free_device_bytes(&self) -> u64 {
        let allocated = self
            .memory
            .objects()
            .filter(|object| object.kind == Kind::Device);
        let used = allocated.map(|object| u64::from(object.size)).sum();
        self.device_bytes().saturating_sub(used)
    }

    /// A figure of the device, by its number in `cudaDeviceAttr`. The first two are our own.
    fn attribute(&self, attribute: i32) -> u64 {
        let device = &self.settings.device;
        let sm = &device.sm;
        let value = match attribute {
            -1 => return self.free_device_bytes(),
            0 => return self.device_bytes(),
            1 => sm.block_threads,
            2..=4 => block_limits(device.capability)[attribute as usize - 2],
            5..=7 => grid_limits(device.capability)[attribute as usize - 5],
            8 => sm.block_shared.min(STATIC_SHARED_LIMIT),
            9 => CONSTANT_BYTES,
            10 => 32,              // WarpSize
            11 => i32::MAX as u32, // MaxPitch
            12 => sm.block_registers,
            13 => 1000 * device.clock_mhz, // ClockRate, in kHz
            16 => device.sms,
            31 => (device.capability >= 20).into(), // ConcurrentKernels
            32 => device.has_ecc.into(),
            36 => 500 * device.transfer_rate, // MemoryClockRate, in kHz, at two transfers a cycle
            37 => device.bus_bits,
            38 => device.l2_mib << 20,
            39 => sm.threads,
            40 => device.copy_engines,
            75 => device.capability / 10,
            76 => device.capability % 10,
            81 => sm.shared,
            82 => sm.registers,
            83 | 89 => 1, // ManagedMemory and ConcurrentManagedAccess
            97 => sm.block_shared,
            106 => sm.blocks,
            _ => 0,
        };
        value.into()
    }
}
