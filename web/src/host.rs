//! The browser services that `web/js/host.ts` provides.

use js_sys::Promise;
use lockstep_protocol::{Language, Named, Theme};
use wasm_bindgen::prelude::*;
use web_sys::{Element, Node};

#[wasm_bindgen(raw_module = "lockstep:host")]
extern "C" {
    /// What a route has downloaded.
    pub type Parts;

    #[wasm_bindgen(method, getter)]
    pub fn templates(this: &Parts) -> JsValue;

    /// The engine's wasm, or `undefined` for a route that has none.
    #[wasm_bindgen(method, getter)]
    pub fn engine(this: &Parts) -> JsValue;

    /// Resolves to the [`Parts`] in a folder of assets. The standby shows how they are coming on.
    #[wasm_bindgen(js_name = loadParts)]
    pub fn load_parts(folder: &str, language: &str) -> Promise;

    /// Swaps the worker, unless it already runs this engine. A request that is out then rejects.
    #[wasm_bindgen(js_name = useEngine)]
    pub fn use_engine(engine: &JsValue);

    /// Resolves to the engine's reply. If it rejects, the engine has died, and the next call
    /// starts a new one.
    #[wasm_bindgen(js_name = askEngine)]
    pub fn ask_engine(request: Vec<u8>) -> Promise;

    /// Ends the engine in the middle of a request, which then rejects.
    #[wasm_bindgen(js_name = killEngine)]
    pub fn kill_engine();

    #[wasm_bindgen(js_name = openCell)]
    pub fn open_cell(name: &str, value: &str, hint: &str, is_locked: bool, labels: Vec<String>);

    /// Resolves to `name=value` for an edit of the open cell, or to `name` for its last write.
    #[wasm_bindgen(js_name = cellAnswer)]
    pub fn cell_answer() -> Promise;

    /// Returns whether a cell has shown the refusal. With none, a cell that was waiting closes.
    #[wasm_bindgen(js_name = settleCell)]
    pub fn settle_cell(refusal: Option<String>) -> bool;

    /// The address from its `#` on.
    #[wasm_bindgen(js_name = readAddress)]
    pub fn read_address() -> String;

    #[wasm_bindgen(js_name = writeAddress)]
    pub fn write_address(link: &str, push: bool);

    /// The full address of `link` on this site.
    #[wasm_bindgen(js_name = fullAddress)]
    pub fn full_address(link: &str) -> String;

    /// The home page as the build drew it.
    #[wasm_bindgen(js_name = homePage)]
    pub fn home_page(language: &str) -> Element;

    #[wasm_bindgen(js_name = homeLinks)]
    pub fn home_links(home: &Element) -> Vec<Element>;

    /// The element that shows a download's progress, under the card of this lab if there is one.
    pub fn standby(lab: &str) -> Element;

    #[wasm_bindgen(js_name = cardPicture)]
    pub fn card_picture(lab: &str) -> Node;

    /// The places in the glossary of the terms that a search finds, with the best match first.
    #[wasm_bindgen(js_name = findTerms)]
    pub fn find_terms(search: &str) -> Vec<JsValue>;

    /// Hides all but these panels and fields, and hides these parts.
    #[wasm_bindgen(js_name = showLayout)]
    pub fn show_layout(
        panels: Option<Vec<String>>,
        fields: Option<Vec<String>>,
        hide: Option<Vec<String>>,
        fits_frame: bool,
    );

    /// Follows the scrolling of the page that has just been drawn, so that Back can return there.
    #[wasm_bindgen(js_name = keepPlace)]
    pub fn keep_place();

    /// Scrolls the page that has just been drawn to where the user left it, or else to its top.
    #[wasm_bindgen(js_name = returnToPlace)]
    pub fn return_to_place();

    /// Sets the scroll and the focus on a page of the course, and opens a lesson's lab.
    #[wasm_bindgen(js_name = enterPage)]
    pub fn enter_page(lab_address: Option<String>);

    #[wasm_bindgen(js_name = runInLesson)]
    pub fn run_in_lesson(lab_address: &str);

    /// Shows the answer of a stop. `is_open` says whether the lesson's lab is set for it already.
    #[wasm_bindgen(js_name = explainInLesson)]
    pub fn explain_in_lesson(lab_address: &str, is_open: bool);

    /// Scrolls from a lesson's lab back to the current stop.
    #[wasm_bindgen(js_name = backToLesson)]
    pub fn back_to_lesson();

    /// Applies the language and theme that the address, the user's choice or the browser asks
    /// for, and returns the language.
    #[wasm_bindgen(js_name = applyPreferences)]
    pub fn apply_preferences() -> String;

    #[wasm_bindgen(js_name = chooseLanguage)]
    pub fn choose_language(language: &str);

    #[wasm_bindgen(js_name = toggleTheme)]
    pub fn toggle_theme();

    #[wasm_bindgen(js_name = listDrafts)]
    pub fn list_drafts(lab: &str) -> Vec<JsValue>;

    /// Stores a draft in place of any with its id. Returns false unless it is in storage on return.
    #[wasm_bindgen(js_name = keepDraft)]
    pub fn keep_draft(lab: &str, draft: JsValue) -> bool;

    #[wasm_bindgen(js_name = deleteDraft)]
    pub fn delete_draft(lab: &str, id: &str);

    /// False if the browser refused the last draft.
    #[wasm_bindgen(js_name = draftsAreStored)]
    pub fn drafts_are_stored() -> bool;

    /// A date and a time of day, in the page's language.
    #[wasm_bindgen(js_name = timeText)]
    pub fn time_text(time: f64) -> String;

    /// Keeps a link and its edits for this tab, until the address holds them.
    #[wasm_bindgen(js_name = keepUnaddressed)]
    pub fn keep_unaddressed(state: JsValue);

    /// The address at which this tab last kept a state of the present lab.
    #[wasm_bindgen(js_name = lastKeptAt)]
    pub fn last_kept_at() -> Option<String>;

    /// That state, if it should be opened in place of the address. `is_here` says whether it was
    /// kept at the present address.
    #[wasm_bindgen(js_name = recallUnaddressed)]
    pub fn recall_unaddressed(is_here: bool) -> JsValue;

    /// How much text the last key or paste went over.
    #[wasm_bindgen(js_name = takeSelectedLength)]
    pub fn take_selected_length() -> u32;

    /// Whether the last key went to an input method's unfinished word.
    #[wasm_bindgen(js_name = takeComposing)]
    pub fn take_composing() -> bool;

    /// Follows whether a panel can be seen, and has every panel measured again if its width changes.
    #[wasm_bindgen(js_name = watchSight)]
    pub fn watch_sight(element: &Element, watching: bool);

    /// The answer is that of the last frame, so it costs no layout.
    #[wasm_bindgen(js_name = isInSight)]
    pub fn is_in_sight(element: &Element) -> bool;

    /// Ends the motion in a panel whose contents have changed, and starts that of a step forward.
    #[wasm_bindgen(js_name = moveData)]
    pub fn move_data(body: &Element);

    /// Turns large type on or off.
    pub fn project(on: bool);

    #[wasm_bindgen(js_name = isProjected)]
    pub fn is_projected() -> bool;

    /// Loads the content of the Embed dialog, and fills it. Each list has names and their texts
    /// in turn.
    #[wasm_bindgen(js_name = composeEmbed)]
    pub fn compose_embed(
        address: &str,
        panels: Vec<String>,
        fields: Vec<String>,
        words: Vec<String>,
    ) -> Promise;

    /// The room that pictures are laid out for, in their own pixels.
    #[wasm_bindgen(js_name = viewportWidth)]
    pub fn viewport_width() -> i32;

    #[wasm_bindgen(js_name = viewportHeight)]
    pub fn viewport_height() -> i32;

    /// What the page that embeds this one wants changed, each key and its value in turn.
    #[wasm_bindgen(js_name = takeEdits)]
    pub fn take_edits() -> Vec<String>;

    /// Tells the page that embeds this one what is shown.
    #[wasm_bindgen(js_name = reportState)]
    pub fn report_state(
        link: &str,
        step: f64,
        steps: f64,
        playing: bool,
        valid: bool,
        settled: bool,
    );

    /// Downloads the whole product as one file, which opens on `link`.
    #[wasm_bindgen(js_name = saveLab)]
    pub fn save_lab(link: &str) -> Promise;

    #[wasm_bindgen(js_name = copyText)]
    pub fn copy_text(text: &str) -> Promise;

    #[wasm_bindgen(js_name = saveCsv)]
    pub fn save_csv(name: &str, rows: js_sys::Array);

    /// The rows as a spreadsheet takes them from the clipboard.
    #[wasm_bindgen(js_name = tableText)]
    pub fn table_text(rows: js_sys::Array) -> String;

    #[wasm_bindgen(js_name = pictureText)]
    pub fn picture_text(svg: &Element) -> String;

    #[wasm_bindgen(js_name = savePicture)]
    pub fn save_picture(name: &str, svg: &Element, png: bool) -> Promise;
}

#[wasm_bindgen(raw_module = "lockstep:host")]
extern "C" {
    /// Loads the editor if need be, and brings it up to date. `changed` gets the text, the
    /// breakpoints, and whether another text was pasted over all of it.
    #[wasm_bindgen(js_name = showEditor)]
    pub fn show_editor(
        parent: &Element,
        state: JsValue,
        changed: &Closure<dyn Fn(Option<String>, String, bool)>,
    ) -> Promise;

    #[wasm_bindgen(js_name = closeEditor)]
    pub fn close_editor();

    /// The files that the user has opened or dropped. See `web/js/project`.
    #[derive(Clone)]
    pub type Project;

    /// The names of the files that could be the program.
    #[wasm_bindgen(method, getter)]
    pub fn programs(this: &Project) -> Vec<String>;

    /// Says what the lab should hold, given the present value of its field of files.
    #[wasm_bindgen(method)]
    pub fn open(this: &Project, program: Option<&str>, files: &str) -> JsValue;

    /// Resolves to the [`Project`] that the user picks. Only a lab with C `takes_files`.
    #[wasm_bindgen(js_name = pickFiles)]
    pub fn pick_files(is_folder: bool, takes_files: bool, program: &str) -> Promise;

    /// The same, for what has just been dropped.
    #[wasm_bindgen(js_name = takeDropped)]
    pub fn take_dropped(takes_files: bool, program: &str) -> Promise;

    /// Draws pixels of red, green, blue and opacity.
    pub fn paint(canvas: &Element, width: u32, height: u32, pixels: &[u8]);

    #[wasm_bindgen(js_name = saveBytes)]
    pub fn save_bytes(name: &str, bytes: &[u8]);

    #[wasm_bindgen(js_name = saveBase64)]
    pub fn save_base64(name: &str, base64: &str);

    #[wasm_bindgen(js_name = saveText)]
    pub fn save_text(name: &str, text: &str);
}

pub fn window() -> web_sys::Window {
    web_sys::window().unwrap_throw()
}

pub fn document() -> web_sys::Document {
    window().document().unwrap_throw()
}

pub fn scroll_to_top() {
    window().scroll_to_with_x_and_y(0.0, 0.0);
}

/// The theme that is shown.
pub fn theme() -> Option<Theme> {
    let root = document().document_element()?;
    Theme::from_name(&root.get_attribute("data-theme")?)
}

/// The language that the document is marked with.
pub fn language() -> Option<Language> {
    let root = document().document_element()?;
    Language::from_name(&root.get_attribute("lang")?)
}

/// The text in lower case and without full-width forms, by the browser's own tables of Unicode.
pub fn fold(text: &str) -> String {
    let text = js_sys::JsString::from(text);
    text.normalize("NFKC").to_lower_case().into()
}
