//! Reads one language's templates as JSON on standard input, and prints the home page in that language.

use lockstep_protocol::Catalog;
use lockstep_web::{Welcome, WelcomeProps, Words};
use yew::LocalServerRenderer;

fn main() -> serde_json::Result<()> {
    let catalog: Catalog = serde_json::from_reader(std::io::stdin().lock())?;
    let renderer = LocalServerRenderer::<Welcome>::with_props(WelcomeProps {
        words: Words::new(catalog),
    });
    print!(
        "{}",
        futures::executor::block_on(renderer.hydratable(false).render())
    );
    Ok(())
}
