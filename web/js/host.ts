// Everything that the Rust page imports. web/src/host.rs declares the other side.

export { fullAddress, readAddress, writeAddress } from "./address";
export { closeEditor, showEditor } from "./editor/lazy";
export { composeEmbed } from "./embed/lazy";
export { reportState, takeEdits } from "./embed/port";
export { askEngine, killEngine, useEngine } from "./engine";
export { deleteDraft, draftsAreStored, keepDraft, listDrafts, timeText } from "./keeping/drafts";
export { takeComposing, takeSelectedLength } from "./keeping/selection";
export { keepUnaddressed, lastKeptAt, recallUnaddressed } from "./keeping/unaddressed";
export { cardPicture, findTerms, homeLinks, homePage, loadParts, standby } from "./loading/handover";
export { moveData } from "./motion";
export { pickFiles, takeDropped } from "./open";
export { pictureText } from "./picture";
export { applyPreferences, chooseLanguage, toggleTheme } from "./preferences";
export { copyText, saveBase64, saveBytes, saveCsv, saveLab, savePicture, saveText, tableText } from "./save";
export { cellAnswer, openCell, settleCell } from "./screen/cell-editor";
export { showLayout } from "./screen/layout";
export { backToLesson, enterPage, explainInLesson, runInLesson } from "./screen/lesson";
export { paint } from "./screen/paint";
export { keepPlace, returnToPlace } from "./screen/scroll";
export { isProjected, project, viewportHeight, viewportWidth } from "./screen/viewport";
export { isInSight, watchSight } from "./sight";
