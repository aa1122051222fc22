//! A card for each machine's program, with the words that make it parallel picked out.

use super::anchor::anchor;
use crate::Words;
use crate::panels::canvas::{class_if, tone_class};
use lockstep_protocol::compare::Listing;
use yew::prelude::*;

pub fn view(listings: &[Listing], words: &Words) -> Html {
    html!(<ul class="listings">{for listings.iter().map(|listing| card(listing, words))}</ul>)
}

fn card(listing: &Listing, words: &Words) -> Html {
    let mut links = Vec::new();
    for (label, link) in &listing.links {
        links.push(anchor(link, None, words.text(label).into()));
    }
    let source = words.translate_comments(&listing.source);
    html! {
        <li class={tone_class(listing.tone)}>
            <h3>
                {words.text(&listing.name) + " "}
                <small>{words.text(&listing.language)}</small>
            </h3>
            <pre>{for source.lines().map(|text| line(text, listing))}</pre>
            <p>{links}</p>
        </li>
    }
}

fn line(text: &str, listing: &Listing) -> Html {
    let is_comment = text.starts_with(&listing.comment);
    let is_gap = |letter: char| !letter.is_ascii_alphanumeric() && letter != '_';
    let mut pieces = Vec::new();
    for piece in text.split_inclusive(is_gap) {
        let word = piece.trim_end_matches(is_gap);
        if !is_comment && listing.marked.iter().any(|start| word.starts_with(start)) {
            pieces.push(html!(<b>{word}</b>));
            pieces.push(Html::from(&piece[word.len()..]));
        } else {
            pieces.push(Html::from(piece));
        }
    }
    html!(<span class={class_if(is_comment, "remark")}>{pieces}</span>)
}
