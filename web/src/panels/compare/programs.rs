//! A card for each machine's program, with the words that make it parallel picked out.

use super::anchor::anchor;
use crate::Words;
use crate::panels::marks::tone_class;
use lockstep_protocol::compare::Listing;
use yew::prelude::*;

pub fn view(listings: &[Listing], words: &Words) -> Html {
    let card = |listing: &Listing| {
        let links = listing
            .links
            .iter()
            .map(|(label, link)| anchor(link, None, words.text(label).into()));
        html! {
            <li class={tone_class(listing.tone)}>
                <h3>{words.text(&listing.name)}{" "}<small>{words.text(&listing.language)}</small></h3>
                <pre lang="en">{for listing.source.lines().map(|text| line(text, listing))}</pre>
                <p>{for links}</p>
            </li>
        }
    };
    html!(<ul class="listings">{for listings.iter().map(card)}</ul>)
}

fn line(text: &str, listing: &Listing) -> Html {
    if text.starts_with(&listing.comment) {
        return html!(<span class="remark">{text}</span>);
    }
    let is_gap = |letter: char| !letter.is_ascii_alphanumeric() && letter != '_';
    let piece = |piece: &str| {
        let word = piece.trim_end_matches(is_gap);
        match listing.marked.iter().any(|start| word.starts_with(start)) {
            true => html!(<><b>{word}</b>{&piece[word.len()..]}</>),
            false => piece.into(),
        }
    };
    html!(<span>{for text.split_inclusive(is_gap).map(piece)}</span>)
}
