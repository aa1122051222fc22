//! Writes the address, and the links that the page hands out.

use super::App;
use crate::driver::Status;
use crate::share::LONGEST_ADDRESS;
use crate::{host, route};
use lockstep_protocol::{Address, Edit, Layout, Presentation};

impl App {
    /// A link to another page, in the language and the look of this one. It leads to a whole page, even
    /// from an embed.
    pub fn link_to(&self, link: &str) -> String {
        let view = Presentation {
            embed: false,
            ..self.view
        };
        route::carrying(view, link)
    }

    /// The link to the lab as it is shown, but with all its panels and fields.
    pub fn link(&self, embed: bool) -> String {
        let view = Presentation {
            step: self.driver.drawn_frame().map(|frame| frame.step),
            statement: self.driver.statement(),
            embed,
            ..self.view
        };
        if self.route.is_lab() {
            view.append_to(&self.driver.form.link)
        } else {
            view.append_to(&Address::new(&self.address).without(&Presentation::KEYS))
        }
    }

    /// The link that leads out of an embed. It shows all but an answer that is hidden.
    pub fn link_to_whole_lab(&self) -> String {
        let mut layout = Layout::default();
        layout.set_hides_answer(self.driver.is_answer_hidden());
        layout.append_to(&self.link(false))
    }

    /// The full address to hand to someone else. Text that the engine has not answered for is
    /// added to it, unpacked.
    pub fn link_to_share(&self, embed: bool) -> String {
        let mut link = self.link(embed);
        for Edit { key, value } in self.driver.unanswered_texts() {
            link = Address::new(&link).with(&key, &value.unwrap_or_default());
        }
        host::full_address(&self.layout.append_to(&link))
    }

    /// Writes the lab's state to the address.
    pub(super) fn write_address(&mut self) {
        let form = &self.driver.form;
        // A browser would take a tenth of a second over a longer address, and then not reload it.
        let is_too_long = form.link.len() > LONGEST_ADDRESS;
        let is_users_mistake = self.as_linked && self.driver.status == Status::Invalid;
        if form.lab.is_none() || is_too_long || is_users_mistake {
            return;
        }
        let link = self.layout.append_to(&self.link(self.view.embed));
        host::write_address(&link, std::mem::take(&mut self.push_address));
    }

    /// Brings the address up to date with a change that has been made to `view`. An open lab
    /// spells out its whole address, and any other page changes just the one parameter.
    pub(super) fn write_view(&mut self, key: &str, value: &str) {
        if self.driver.form.lab.is_some() && !self.is_arriving {
            self.write_address();
        } else {
            self.set_parameter(key, value);
        }
    }

    pub fn parameter(&self, key: &str) -> Option<String> {
        Address::new(&self.address).get(key)
    }

    /// Changes one parameter of the address. An empty value removes it.
    pub fn set_parameter(&mut self, key: &str, value: &str) {
        // The exercises write the address themselves, so it is read again.
        let current = host::read_address();
        let address = Address::new(&current);
        let link = if value.is_empty() {
            address.without(&[key])
        } else {
            address.with(key, value)
        };
        host::write_address(&link, false);
        self.address = link.into();
    }
}
