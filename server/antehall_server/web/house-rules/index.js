/** The dialogs of house rules, challenges and endless runs. The page loads them on first use. */

export { challengesDialog } from "./challenges.js";
export { houseRulesDialog } from "./editor.js";
export { wonDialog } from "./won.js";
