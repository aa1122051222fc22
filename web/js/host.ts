// Everything that the Rust page imports. web/src/host.rs declares the other side.

export { fullAddress, readAddress, writeAddress } from "./address";
export { closeEditor, showEditor } from "./editor/lazy";
export { reportState, takeEdits } from "./embed/port";
export { askEngine, killEngine, useEngine } from "./engine";
export { deleteDraft, draftsAreStored, keepDraft, listDrafts, timeText } from "./keeping/drafts";
export { takeComposing, takeSelectedLength } from "./keeping/selection";
export { keepUnaddressed, lastKeptAt, recallUnaddressed } from "./keeping/unaddressed";
export { cardPicture, homeLinks, homePage, loadParts, standby } from "./loading/handover";
export { moveData } from "./motion";
export { openFiles } from "./open";
export { pictureText } from "./picture";
export { applyPreferences, chooseLanguage, toggleTheme } from "./preferences";
export { copyText, saveCsv, saveLab, savePicture, saveText, tableText } from "./save";
export { showLayout } from "./screen/layout";
export { backToLesson, enterPage, runInLesson } from "./screen/lesson";
export { keepPlace, returnToPlace } from "./screen/scroll";
export { project, viewportHeight, viewportWidth } from "./screen/viewport";
export { isInSight, watchSight } from "./sight";
