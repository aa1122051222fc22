//! Copy link, Embed, Save this lab, and the brief notice that confirms them.

use crate::command::{Command, Send, Sharing, after};
use crate::host;
use gloo_timers::callback::Timeout;
use lockstep_protocol::{Msg, msg};
use web_sys::HtmlDialogElement;
use yew::prelude::*;

const NOTICE_MS: u32 = 4000;
/// Chromium refuses to open an address of more than 2 MiB.
pub const LONGEST_ADDRESS: usize = 2_000_000;

/// What the dialog holds.
#[derive(Default)]
pub enum Showing {
    #[default]
    Nothing,
    EmbedCode,
    History,
    /// The user has opened several programs, and must choose one.
    Programs(host::Project),
    /// A text that the clipboard refused.
    Text(String),
}

pub struct Notice {
    pub message: Msg,
    /// Takes the notice down. Without this it stays until another replaces it.
    _timeout: Option<Timeout>,
}

#[derive(Default)]
pub struct Dialog {
    pub showing: Showing,
    pub notice: Option<Notice>,
    pub element: NodeRef,
}

impl Dialog {
    pub fn obey(&mut self, sharing: Sharing, link: &str, send: &Send) {
        match sharing {
            Sharing::CopyLink | Sharing::Embed | Sharing::Save if link.len() > LONGEST_ADDRESS => {
                self.announce(msg!("share.too-long", limit = LONGEST_ADDRESS), send);
            }
            Sharing::CopyLink => copy(link.to_owned(), send),
            Sharing::Embed => self.showing = Showing::EmbedCode,
            Sharing::Save => self.save(link, send),
            Sharing::Copy(text) => copy(text, send),
            Sharing::Offer(text) => self.showing = Showing::Text(text),
            Sharing::Announce(notice) => {
                self.showing = Showing::Nothing;
                self.announce(notice, send);
            }
            Sharing::Quiet => self.notice = None,
            Sharing::Close => self.showing = Showing::Nothing,
        }
    }

    fn save(&mut self, link: &str, send: &Send) {
        // The notice stays up for as long as the download takes.
        self.notice = Some(Notice {
            message: msg!("share.saving"),
            _timeout: None,
        });
        after(host::save_lab(link), send, |saved| {
            let notice = match saved {
                Some(_) => msg!("share.saved"),
                None => msg!("share.unsaved"),
            };
            Command::Share(Sharing::Announce(notice))
        });
    }

    pub fn announce(&mut self, message: Msg, send: &Send) {
        self.announce_for(NOTICE_MS, message, send);
    }

    pub fn announce_for(&mut self, milliseconds: u32, message: Msg, send: &Send) {
        let send = send.clone();
        let timeout = Timeout::new(milliseconds, move || {
            send.emit(Command::Share(Sharing::Quiet))
        });
        self.notice = Some(Notice {
            message,
            _timeout: Some(timeout),
        });
    }

    /// A dialog is modal, and gives the focus back, only if these calls open and close it.
    /// Returns true if it has just been opened.
    pub fn rendered(&self) -> bool {
        let Some(dialog) = self.element.cast::<HtmlDialogElement>() else {
            return false;
        };
        let is_wanted = !matches!(self.showing, Showing::Nothing);
        let must_open = is_wanted && !dialog.open();
        if must_open {
            drop(dialog.show_modal());
        } else if !is_wanted && dialog.open() {
            dialog.close();
        }
        must_open
    }
}

fn copy(text: String, send: &Send) {
    after(host::copy_text(&text), send, |copied| match copied {
        Some(_) => Command::Share(Sharing::Announce(msg!("share.copied"))),
        None => Command::Share(Sharing::Offer(text)),
    });
}
