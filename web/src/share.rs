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

#[derive(Default)]
pub enum Showing {
    #[default]
    Nothing,
    EmbedCode,
    History,
    Text(String),
}

#[derive(Default)]
pub struct Dialog {
    pub showing: Showing,
    pub notice: Option<(Msg, Option<Timeout>)>,
    pub element: NodeRef,
}

impl Dialog {
    pub fn obey(&mut self, sharing: Sharing, link: &str, send: &Send) {
        match sharing {
            Sharing::CopyLink | Sharing::Embed | Sharing::Save if link.len() > LONGEST_ADDRESS => {
                self.announce(msg!("share.too-long", limit = LONGEST_ADDRESS), send);
            }
            Sharing::CopyLink => self.obey(Sharing::Copy(link.to_owned()), link, send),
            Sharing::Embed => self.showing = Showing::EmbedCode,
            Sharing::Save => {
                // It stays up for as long as the download takes.
                self.notice = Some((msg!("share.saving"), None));
                after(host::save_lab(link), send, |saved| {
                    let notice = if saved.is_some() {
                        msg!("share.saved")
                    } else {
                        msg!("share.unsaved")
                    };
                    Command::Share(Sharing::Announce(notice))
                });
            }
            Sharing::Copy(text) => {
                after(host::copy_text(&text), send, |copied| {
                    Command::Share(if copied.is_some() {
                        Sharing::Announce(msg!("share.copied"))
                    } else {
                        Sharing::Offer(text)
                    })
                });
            }
            Sharing::Offer(text) => self.showing = Showing::Text(text),
            Sharing::Announce(notice) => {
                self.showing = Showing::Nothing;
                self.announce(notice, send);
            }
            Sharing::Quiet => self.notice = None,
            Sharing::Close => self.showing = Showing::Nothing,
        }
    }

    pub fn announce(&mut self, notice: Msg, send: &Send) {
        let send = send.clone();
        let timeout = Timeout::new(NOTICE_MS, move || send.emit(Command::Share(Sharing::Quiet)));
        self.notice = Some((notice, Some(timeout)));
    }

    /// A dialog is modal, and gives the focus back, only if it is opened and closed by these calls.
    pub fn rendered(&self) {
        let Some(dialog) = self.element.cast::<HtmlDialogElement>() else {
            return;
        };
        match (&self.showing, dialog.open()) {
            (Showing::Nothing, true) => dialog.close(),
            (Showing::EmbedCode | Showing::History | Showing::Text(_), false) => {
                drop(dialog.show_modal())
            }
            _ => {}
        }
    }
}
