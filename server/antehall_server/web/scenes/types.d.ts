import type { CashOut, HandScored, Item, Step, View } from "../client/types.js";
import type { SeatedPlayer } from "../lib/players.js";
import type { SoundName } from "../state/sound.js";

/** One still picture of a scene. */
export interface Frame {
  /** How long it stays, at the usual speed. */
  ms: number;
  /** What the table shows meanwhile, if not the present view. */
  view?: View;
  sound?: SoundName;
  pitch?: number;
  /** The id of the joker that acts. */
  item?: string;
  /** How many of the scene's steps or lines have been shown. */
  count?: number;
  step?: Step;
  chips?: number;
  mult?: number;
  /** A hand's score, once its steps are over. */
  score?: number;
}

interface AnyScene {
  frames: Frame[];
  /** What a screen reader says of it, and the notice that takes its place if it is not shown. */
  words?: string;
  /** It is shown in full at any scoring speed. */
  isEssential?: boolean;
}

export interface HandScene extends AnyScene {
  kind: "hand";
  hand: HandScored;
  /** The view that it was played from. */
  before: View;
  /** The cards that stayed in the hand, as they were laid out. */
  held: string[];
}

export interface DuelScene extends AnyScene {
  kind: "duel";
  headline: string;
  /** The highest score first. */
  rows: { player: SeatedPlayer; score: number; hasLost: boolean; isMine: boolean }[];
}

export interface ReceiptScene extends AnyScene {
  kind: "receipt";
  title: string;
  cashOut: CashOut;
}

/** A playing card or an item, as `itemArt` takes it. */
export type Thing = Omit<Item, "item">;

export interface EffectScene extends AnyScene {
  kind: "effect";
  sources: Thing[];
  changes: { label: string; things: Thing[]; areGone: boolean }[];
  /** What has no picture, such as money. */
  notes: string[];
}

export type Scene = HandScene | DuelScene | ReceiptScene | EffectScene;
