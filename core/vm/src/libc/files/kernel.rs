//! File descriptors: what Linux's `open`, `read`, `write` and `lseek` do.

use super::folder::InodeId;
use super::paths::{Likeness, normalised};
use super::{Folder, MAX_FILE_BYTES};
use crate::fault::{Fault, Limit};
use crate::libc::Console;
use crate::libc::errno::{Attempt, Errno};
use crate::libc::system::System;
use lockstep_cc::Pos;
use std::rc::Rc;

/// This is Linux's usual limit for a process.
const MAX_OPEN: usize = 1024;

pub const SEEK_SET: i32 = 0;
pub const SEEK_CUR: i32 = 1;
pub const SEEK_END: i32 = 2;

#[derive(Clone, Copy, Default)]
pub struct Mode {
    pub reads: bool,
    pub writes: bool,
    pub appends: bool,
    pub creates: bool,
    pub truncates: bool,
    pub is_exclusive: bool,
}

impl Mode {
    /// The mode of standard input, or of an output.
    pub fn standard(is_input: bool) -> Self {
        Self {
            reads: is_input,
            writes: !is_input,
            ..Self::default()
        }
    }

    pub fn both_ways() -> Self {
        Self {
            reads: true,
            writes: true,
            ..Self::default()
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Target {
    Input,
    Output,
    Errors,
    Null,
    Zeros,
    Random,
    Directory,
    File(InodeId),
}

#[derive(Clone, Copy)]
pub struct Descriptor {
    pub target: Target,
    pub mode: Mode,
    offset: u64,
}

impl Descriptor {
    fn new(target: Target, mode: Mode) -> Self {
        Self {
            target,
            mode,
            offset: 0,
        }
    }
}

#[derive(Clone)]
pub struct Descriptors(Rc<Vec<Option<Descriptor>>>);

impl Default for Descriptors {
    fn default() -> Self {
        let open = |target| {
            let mode = Mode::standard(target == Target::Input);
            Some(Descriptor::new(target, mode))
        };
        let standard = [Target::Input, Target::Output, Target::Errors];
        Self(Rc::new(standard.map(open).to_vec()))
    }
}

/// All that a descriptor may lead to.
pub struct Kernel<'a> {
    pub descriptors: &'a mut Descriptors,
    pub folder: &'a mut Folder,
    pub console: &'a mut Console,
    pub system: &'a mut System,
}

fn device(path: &str) -> Option<Target> {
    Some(match path.strip_prefix("/dev/")? {
        "stdin" => Target::Input,
        "stdout" | "tty" => Target::Output,
        "stderr" => Target::Errors,
        "null" => Target::Null,
        "zero" => Target::Zeros,
        "random" | "urandom" => Target::Random,
        _ => return None,
    })
}

impl Kernel<'_> {
    pub fn descriptor(&self, number: i32) -> Attempt<Descriptor> {
        let slot = self.descriptors.0.get(number as usize).copied();
        Ok(slot.flatten().ok_or(Errno::BadDescriptor)?)
    }

    fn set(&mut self, number: i32, descriptor: Option<Descriptor>) {
        let slots = Rc::make_mut(&mut self.descriptors.0);
        if number as usize == slots.len() {
            slots.push(None);
        }
        slots[number as usize] = descriptor;
    }

    fn lowest_unused(&self) -> Attempt<i32> {
        let slots = &self.descriptors.0;
        let number = slots.iter().take_while(|slot| slot.is_some()).count();
        if number >= MAX_OPEN {
            return Err(Errno::TooManyOpen.into());
        }
        Ok(number as i32)
    }

    fn attach(&mut self, number: i32, target: Target, mode: Mode) -> i32 {
        if let Target::File(inode) = target {
            self.folder.retain(inode);
        }
        self.set(number, Some(Descriptor::new(target, mode)));
        number
    }

    /// Returns what is at a path, if anything is.
    pub fn look_up(&self, path: &str, likeness: Likeness) -> Option<Target> {
        if path.is_empty() {
            return None;
        }
        let path = normalised(path);
        if let Some(device) = device(&path) {
            return Some(device);
        }
        if let Some(inode) = self.folder.find(&path, likeness) {
            return Some(Target::File(inode));
        }
        let is_directory = match likeness {
            Likeness::SameName => self.folder.find_directory(&path).is_some(),
            _ => self.folder.is_directory(&path),
        };
        is_directory.then_some(Target::Directory)
    }

    pub fn open(&mut self, path: &str, mode: Mode, pos: Pos) -> Attempt<i32> {
        let number = self.lowest_unused()?;
        let likeness = if mode.creates && (mode.truncates || mode.is_exclusive) {
            Likeness::Exact
        } else if mode.writes {
            Likeness::SameEnd
        } else {
            Likeness::SameName
        };
        let target = match self.look_up(path, likeness) {
            Some(_) if mode.creates && mode.is_exclusive => return Err(Errno::Exists.into()),
            Some(Target::Directory) if mode.writes => return Err(Errno::IsDirectory.into()),
            Some(target) => target,
            None if path.is_empty() => return Err(Errno::NoEntry.into()),
            None if path == "/proc/cpuinfo" && !mode.writes => {
                let inode = self.folder.create(None)?;
                self.folder
                    .write(inode, 0, self.system.cpu_info().as_bytes())?;
                Target::File(inode)
            }
            None if mode.creates => Target::File(self.folder.create(Some(&normalised(path)))?),
            None => {
                self.folder.note_missing(path, pos);
                return Err(Errno::NoEntry.into());
            }
        };
        if let Target::File(inode) = target
            && mode.truncates
        {
            self.folder.resize(inode, 0)?;
        }
        Ok(self.attach(number, target, mode))
    }

    pub fn open_temporary(&mut self) -> Attempt<i32> {
        let number = self.lowest_unused()?;
        let inode = self.folder.create(None)?;
        Ok(self.attach(number, Target::File(inode), Mode::both_ways()))
    }

    pub fn close(&mut self, number: i32) -> Attempt {
        if let Target::File(inode) = self.descriptor(number)?.target {
            self.folder.release(inode);
        }
        self.set(number, None);
        Ok(())
    }

    pub fn size_of(&self, target: Target) -> u64 {
        match target {
            Target::File(inode) => self.folder.contents(inode).len() as u64,
            _ => 0,
        }
    }

    pub fn read(&mut self, number: i32, most: u64) -> Attempt<Vec<u8>> {
        let mut descriptor = self.descriptor(number)?;
        if !descriptor.mode.reads {
            return Err(Errno::BadDescriptor.into());
        }
        let is_endless = matches!(descriptor.target, Target::Zeros | Target::Random);
        if is_endless && most > MAX_FILE_BYTES as u64 {
            return Err(Fault::Limit(Limit::Files).into());
        }
        let clamped = |amount: u64| amount.min(MAX_FILE_BYTES as u64) as usize;
        let most = clamped(most);
        let bytes = match descriptor.target {
            Target::Input => self.console.read(most),
            Target::Output | Target::Errors | Target::Null => Vec::new(),
            Target::Zeros => vec![0; most],
            Target::Random => (0..most).map(|_| self.system.random_byte()).collect(),
            Target::Directory => return Err(Errno::IsDirectory.into()),
            Target::File(inode) => {
                let contents = self.folder.contents(inode);
                contents.read(clamped(descriptor.offset), most)
            }
        };
        descriptor.offset += bytes.len() as u64;
        self.set(number, Some(descriptor));
        Ok(bytes)
    }

    pub fn write(&mut self, number: i32, bytes: &[u8]) -> Attempt {
        let mut descriptor = self.descriptor(number)?;
        if !descriptor.mode.writes {
            return Err(Errno::BadDescriptor.into());
        }
        match descriptor.target {
            Target::Output => self.console.write(bytes, false)?,
            Target::Errors => self.console.write(bytes, true)?,
            Target::File(inode) if !bytes.is_empty() => {
                if descriptor.mode.appends {
                    descriptor.offset = self.size_of(descriptor.target);
                }
                self.folder.write(inode, descriptor.offset, bytes)?;
                descriptor.offset += bytes.len() as u64;
                self.set(number, Some(descriptor));
            }
            _ => {}
        }
        Ok(())
    }

    /// Returns the new offset. The console cannot seek, as a terminal cannot.
    pub fn seek(&mut self, number: i32, distance: i64, whence: i32) -> Attempt<u64> {
        let mut descriptor = self.descriptor(number)?;
        if let Target::Input | Target::Output | Target::Errors = descriptor.target {
            return Err(Errno::NotSeekable.into());
        }
        let origin = match whence {
            SEEK_SET => 0,
            SEEK_CUR => descriptor.offset,
            SEEK_END => self.size_of(descriptor.target),
            _ => return Err(Errno::Invalid.into()),
        };
        descriptor.offset = match (origin as i64).checked_add(distance) {
            Some(offset @ 0..) => offset as u64,
            _ => return Err(Errno::Invalid.into()),
        };
        self.set(number, Some(descriptor));
        Ok(descriptor.offset)
    }

    pub fn truncate(&mut self, number: i32, length: i64) -> Attempt {
        let descriptor = self.descriptor(number)?;
        match descriptor.target {
            Target::File(inode) if descriptor.mode.writes && length >= 0 => {
                Ok(self.folder.resize(inode, length as u64)?)
            }
            _ => Err(Errno::Invalid.into()),
        }
    }
}
