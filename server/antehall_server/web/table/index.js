/** All that only a game needs. */

export { deckDialog, handsDialog } from "../dialogs/deck.js";
export { resultsDialog } from "../dialogs/results.js";
export { presentUpdate } from "../scenes/index.js";
export { table } from "./table.js";
