/** @import { View } from "../client/types.js" */

import { modal } from "../components/modal.js";
import { lazy } from "../lib/lazy.js";
import { chatBox } from "../multiplayer/chat.js";
import { routedDialog } from "../screens/routes.js";
import { dialog } from "../state/dialog.js";
import { currentScene } from "../state/presentation.js";
import { hostMay } from "../state/session.js";
import { tableCode } from "../table/loading.js";
import { text } from "../text/index.js";
import { kickDialog, leaveDialog, resignDialog, stepAwayDialog } from "./confirm.js";
import { createDialog } from "./create.js";
import { guideDialog } from "./guide.js";
import { menuDialog } from "./menu.js";

const rulesDialogs = lazy(() => import("../house-rules/index.js"), "house-rules");
const handicapCode = lazy(() => import("../multiplayer/handicap.js"));
const optionsCode = lazy(() => import("./change-options.js"));
const accountCode = lazy(() => import("../account/dialog.js"));

/**
 * @param {View | null} view
 * @param {View | null} [tableView] What the table shows, which may be a replay.
 */
export function openedDialog(view, tableView) {
  switch (dialog.open) {
    case "account":
      return accountCode()?.accountDialog();
    case "create":
      return createDialog();
    case "options":
      return view && optionsCode()?.optionsDialog(view);
    case "deck":
      return tableView && tableCode()?.deckDialog(tableView);
    case "hands":
      return tableView && tableCode()?.handsDialog(tableView);
    case "chat":
      return view && modal("chat", text.chat.title, chatBox(view));
    case "guide":
      return guideDialog();
    case "menu":
      return menuDialog(view);
    case "resign":
      return view && resignDialog(view);
    case "stepAway":
      return view && stepAwayDialog(view);
    case "kick":
      return view && dialog.playerId && kickDialog(view, dialog.playerId);
    case "handicap":
      return view && dialog.playerId && handicapCode()?.handicapDialog(view, dialog.playerId);
    case "leave":
      return view && leaveDialog(view);
    case "results":
      return view && !currentScene() && tableCode()?.resultsDialog(view);
    case "houseRules":
      return rulesDialogs()?.houseRulesDialog(view, Boolean(view && hostMay(view, "setOptions")));
    case "challenges":
      return rulesDialogs()?.challengesDialog();
    case "won":
      return view && !currentScene() && rulesDialogs()?.wonDialog(view);
    case "ofScreen":
      return routedDialog();
    default:
      return null;
  }
}
