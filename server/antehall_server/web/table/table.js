/** The screen of a game that has started, for a player or for someone who only watches. */

/** @import { Player, View } from "../client/types.js" */

import { tagsAndVouchers } from "../components/tags-and-vouchers.js";
import { h } from "../lib/dom.js";
import { everyone, isInRound, isOut, me } from "../lib/players.js";
import { duelProgress, isDuelling } from "../multiplayer/duel.js";
import { blindChoice } from "../run/blinds.js";
import { inventory } from "../run/inventory.js";
import { pack, shop } from "../run/shop.js";
import { hand } from "../state/hand.js";
import { currentFrame, currentScene, isCovering, shownView } from "../state/presentation.js";
import { text } from "../text/index.js";
import { handControls, handRow, heldRow, moveButtons } from "./hand.js";
import { rivals } from "./rivals.js";
import { scoreboard } from "./scoreboard.js";
import { spectatorTable } from "./spectator-table.js";
import { hurryButton, stage } from "./stage.js";

/** @param {View} view */
export function table(view) {
  const shown = shownView(view);
  const [player, you] = [me(shown), shown.you];
  if (!player || !you || (isOut(player) && !currentScene())) return spectatorTable(view);
  const hasOtherPlayers = everyone(view).length > 1;
  return h(
    "main.table",
    { class: { "has-other-players": hasOtherPlayers } },
    h("h1.visually-hidden", text.table.title),
    scoreboard(shown, you, player),
    hasOtherPlayers && rivals(shown),
    h("div.play-area", you.jokers && inventory(you), middle(view, shown)),
  );
}

/**
 * @param {View} view
 * @param {View} shown What it was at this point of the scene.
 */
function middle(view, shown) {
  const [player, you, scene] = [me(view), view.you, currentScene()];
  if (!player || !you) return null;
  const duel = isDuelling(me(shown) ?? player) && duelProgress(shown);
  // New cards are dealt once the steps are over, or as soon as the player reaches for one.
  const isUndealt = isCovering(view) || (currentFrame()?.step && !hand.chosen.size);
  if (scene?.kind === "hand" && isUndealt) {
    const [play, discard] = moveButtons(shown, me(shown) ?? player);
    return [duel, stage(), heldRow(scene), h("div.hand-controls", play, hurryButton(), discard)];
  }
  if (isCovering(view)) return [stage(), h("div.hand-controls", hurryButton())];
  if (isInRound(player)) return [duel, stage(), handRow(view), controls(view, player)];
  if (player.phase === "pack") return pack(view, you);
  const between = player.phase === "shop" ? shop(view, you) : blindChoice(view, player);
  return [tagsAndVouchers(you), between];
}

/**
 * @param {View} view
 * @param {Player} player
 */
function controls(view, player) {
  return player.phase === "waiting"
    ? h("p.status-note", { role: "status" }, text.table.outOfHands)
    : handControls(view, player);
}
