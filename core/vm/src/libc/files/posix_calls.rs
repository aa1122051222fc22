//! The calls on descriptors and on names: `open`, `read`, `stat`, `mkdir` and their relatives.

use super::kernel::{Kernel, Mode, SEEK_CUR, SEEK_SET, Target};
use super::paths::{Likeness, normalised};
use super::stdio_calls::OPEN_EFFORT;
use crate::fault::Outcome;
use crate::image::Service;
use crate::libc::errno::{Attempt, Errno};
use crate::libc::{BYTES_COPIED_PER_EFFORT, Call, EOF, Process};

/// What a call into the kernel costs, in instructions.
const SYSTEM_CALL_EFFORT: u64 = 200;

// The flags of `open`.
const O_ACCMODE: u64 = 0o3;
const O_RDONLY: u64 = 0o0;
const O_WRONLY: u64 = 0o1;
const O_CREAT: u64 = 0o100;
const O_EXCL: u64 = 0o200;
const O_TRUNC: u64 = 0o1000;
const O_APPEND: u64 = 0o2000;

// The values of `st_mode`.
const FILE_MODE: u64 = 0o100644;
const DIRECTORY_MODE: u64 = 0o040755;
const DEVICE_MODE: u64 = 0o020666;

// The values of `d_type`.
const DT_DIR: u64 = 4;
const DT_REG: u64 = 8;

fn mode_of(flags: u64) -> Mode {
    Mode {
        reads: flags & O_ACCMODE != O_WRONLY,
        writes: flags & O_ACCMODE != O_RDONLY,
        appends: flags & O_APPEND != 0,
        creates: flags & O_CREAT != 0,
        truncates: flags & O_TRUNC != 0,
        is_exclusive: flags & O_EXCL != 0,
    }
}

impl Process {
    pub(super) fn kernel(&mut self) -> Kernel<'_> {
        Kernel {
            descriptors: &mut self.descriptors,
            folder: &mut self.folder,
            console: &mut self.console,
            system: &mut self.system,
        }
    }

    /// Returns `None` if the service is not one of these.
    pub(in crate::libc) fn posix_call(&mut self, call: &mut Call) -> Outcome<Option<u64>> {
        let [first, second, third, _] = call.words();
        let descriptor = first as i32;
        let attempt = match call.service {
            Service::Open => self.open(call),
            Service::Close => self.kernel().close(descriptor).map(|()| 0),
            Service::ReadBytes => self.read(call),
            Service::WriteBytes => self.write(call),
            Service::Pread => self.at_offset(Self::read, call),
            Service::Pwrite => self.at_offset(Self::write, call),
            Service::Lseek => self.kernel().seek(descriptor, second as i64, third as i32),
            Service::Ftruncate => {
                let cut = self.kernel().truncate(descriptor, second as i64);
                cut.map(|()| 0)
            }
            Service::Stat | Service::Fstat => self.stat(call),
            Service::DirectoryEntry => self.directory_entry(call),
            Service::Unlink | Service::Rename | Service::Mkdir | Service::Rmdir => {
                self.change_names(call).map(|()| 0)
            }
            _ => return Ok(None),
        };
        self.effort += SYSTEM_CALL_EFFORT;
        self.result_of(attempt, EOF).map(Some)
    }

    fn open(&mut self, call: &Call) -> Attempt<u64> {
        let [path, flags, ..] = call.words();
        let path = call.path(path)?;
        self.effort += OPEN_EFFORT;
        Ok(self.kernel().open(&path, mode_of(flags), (call.pos)())? as u64)
    }

    fn read(&mut self, call: &mut Call) -> Attempt<u64> {
        let [descriptor, to, most, _] = call.words();
        let bytes = self.kernel().read(descriptor as i32, most)?;
        self.effort += bytes.len() as u64 / BYTES_COPIED_PER_EFFORT;
        call.store(to, &bytes)?;
        Ok(bytes.len() as u64)
    }

    fn write(&mut self, call: &mut Call) -> Attempt<u64> {
        let [descriptor, from, length, _] = call.words();
        let bytes = call.load(from, length)?;
        self.effort += length / BYTES_COPIED_PER_EFFORT;
        self.kernel().write(descriptor as i32, &bytes)?;
        Ok(length)
    }

    /// Reads or writes at the offset in the last argument, and leaves the descriptor's own alone.
    fn at_offset(
        &mut self,
        transfer: fn(&mut Self, &mut Call) -> Attempt<u64>,
        call: &mut Call,
    ) -> Attempt<u64> {
        let [descriptor, _, _, offset] = call.words();
        let descriptor = descriptor as i32;
        let saved = self.kernel().seek(descriptor, 0, SEEK_CUR)?;
        self.kernel().seek(descriptor, offset as i64, SEEK_SET)?;
        let transferred = transfer(self, call);
        self.kernel().seek(descriptor, saved as i64, SEEK_SET)?;
        transferred
    }

    /// Stores three longs, from which the library makes a `struct stat`: the mode, the size and the
    /// inode's number.
    fn stat(&mut self, call: &mut Call) -> Attempt<u64> {
        let [file, to, ..] = call.words();
        let kernel = self.kernel();
        let target = if call.service == Service::Fstat {
            kernel.descriptor(file as i32)?.target
        } else {
            let found = kernel.look_up(&call.path(file)?, Likeness::SameName);
            found.ok_or(Errno::NoEntry)?
        };
        let facts = match target {
            Target::File(inode) => [FILE_MODE, kernel.size_of(target), inode.0.into()],
            Target::Directory => [DIRECTORY_MODE, 4096, 0],
            _ => [DEVICE_MODE, 0, 0],
        };
        call.store(to, facts.map(u64::to_le_bytes).as_flattened())?;
        Ok(0)
    }

    /// Stores the name at an index in a directory. Returns its type, or 0 past the last.
    fn directory_entry(&mut self, call: &mut Call) -> Attempt<u64> {
        let [path, index, to, _] = call.words();
        let path = call.path(path)?;
        let Some(directory) = self.folder.find_directory(&normalised(&path)) else {
            if self.kernel().look_up(&path, Likeness::Exact).is_some() {
                return Err(Errno::NotDirectory.into());
            }
            self.folder.note_missing(&path, (call.pos)());
            return Err(Errno::NoEntry.into());
        };
        let entries = self.folder.list(&directory);
        self.effort += SYSTEM_CALL_EFFORT * entries.len() as u64 / 10;
        let Some(&(name, is_directory)) = entries.get(index as usize) else {
            return Ok(0);
        };
        call.store(to, &[name.as_bytes(), b"\0"].concat())?;
        Ok(if is_directory { DT_DIR } else { DT_REG })
    }

    fn change_names(&mut self, call: &Call) -> Attempt {
        let [path, new_path, ..] = call.words();
        let path = normalised(&call.path(path)?);
        match call.service {
            Service::Unlink => self.folder.unlink(&path),
            Service::Mkdir => self.folder.make_directory(&path),
            Service::Rmdir => self.folder.remove_directory(&path),
            _ => {
                let new_path = normalised(&call.path(new_path)?);
                self.folder.rename(&path, &new_path)
            }
        }
    }
}
