//! Slices of time.

/// Returns a function that says whether any of the next `milliseconds` are left.
pub fn deadline(milliseconds: f64) -> impl FnMut() -> bool {
    let end = js_sys::Date::now() + milliseconds;
    move || {
        // A run asks for the time at short intervals, so this is the place to watch its memory.
        #[cfg(target_arch = "wasm32")]
        crate::memory::grow_ahead();
        js_sys::Date::now() < end
    }
}
