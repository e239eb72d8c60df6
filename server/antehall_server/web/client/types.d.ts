/** The shapes that the client takes and gives. Only `tsc` and editors read this file. */

import type { Blinds, Event, Player, Settlement, View as RoomView } from "./protocol.js";
import type { Refusal } from "./refusal.js";

export type { CommandName, FieldsOf, ReplyTo } from "./commands.js";
export type * from "./protocol.js";

export interface ClientOptions {
  /** As in `wss://example.org/ws`. */
  url: string;
  name?: string;
  /** From an earlier `identity`. Without it, the server makes a guest. */
  token?: string;
  /** How long the server may take to answer a ping. Pings follow half as long a silence. */
  timeoutMs?: number;
  /** Of the server's refusals and of the catalog, as in `zh`. What it lacks comes in English. */
  language?: string;
  /** For a runtime that has no global `WebSocket`, such as Node 20: the class from `ws`. */
  WebSocket?: WebSocketClass;
}

/** A class with the standard WebSocket's interface, whose declarations differ by runtime. */
export type WebSocketClass = new (url: string) => any;

export type Status = "connecting" | "online" | "reconnecting" | "replaced" | "closed";

export interface Identity {
  playerId: string;
  name: string;
  /** Only an account has one, and it is its `name`. */
  username?: string;
  token: string;
  /** The last room that the player sat in and had not left, at the latest `hello`. */
  room?: string;
}

export interface SignedIn {
  playerId: string;
  token: string;
  username?: string;
  /** After signing up, and after each new password. It is never given again. */
  recoveryCode?: string;
}

export interface LinkCode {
  linkCode: string;
  expiresAt: number;
  /** These two come if a site was given. The QR code is rows of `0` and `1`, where 1 is dark. */
  url?: string;
  qrCode?: string[];
}

/** What `/api/rooms` says of a room. */
export interface RoomSummary {
  room: string;
  mode: ModeName;
  /** In `versus`, if the room names one. */
  variant?: string;
  gameStatus: View["gameStatus"];
  hostName?: string;
  /** How many seats are taken, by people and bots. */
  players: number;
  seats: number;
  /** How many seats a stranger could take now. */
  freeSeats: number;
  /** How many seats of a rematch are kept for the last game's players. */
  keptSeats: number;
  /** How many of the seated people are there now. */
  connected: number;
  /** The next room's code, once somebody has asked for a rematch. */
  rematch?: string;
  /** `moveSeconds` is absent while the start is to settle it. */
  clocks?: { moveSeconds?: number; catchUpSeconds?: number; graceSeconds: number };
}

export interface ClientEvents {
  view: (view: View | null, events: GameEvent[], previous: View | null) => void;
  status: (status: Status) => void;
  welcome: (identity: Identity) => void;
  lost: (refusal: Refusal, room: string) => void;
  announcement: (text: string) => void;
  silence: (isSilent: boolean) => void;
}

export interface Command {
  type: string;
  room?: string;
  seq?: number;
  [field: string]: unknown;
}

export interface Frame {
  type: "welcome" | "snapshot" | "update" | "ok" | "error" | "announcement";
  [field: string]: any;
}

/** Pages look options up by name, so here they are also an open map. */
export interface View extends Omit<RoomView, "options"> {
  options: RoomView["options"] & Record<string, any>;
}

export type GameEvent = Event;
export type ModeName = View["mode"];
export type Phase = NonNullable<Player["phase"]>;
export type BlindName = keyof Blinds;
export type Result = Settlement["result"];

/** A finished game, as `/api/games/ID` gives it. */
export interface RecordedGame {
  gameId: string;
  room: string;
  mode: View["mode"];
  options: View["options"];
  finishedAt: number;
  rated: boolean;
  /** In ranking order. */
  players: RecordedPlayer[];
}

export interface RecordedPlayer {
  playerId: string;
  name: string;
  /** Only if `name` is that of their own account. */
  username?: string;
  seat: number;
  bot: boolean;
  result: "WIN" | "LOSE" | "DRAW";
  reason?: string;
  finalScore: number;
  bestHand: number;
  ante?: number;
  /** The keys of those held at the end. */
  jokers: string[];
  /** After the game, if it was rated. */
  rating?: number;
  ratingChange?: number;
}

/** What `/api/players/ID` says of a player. */
export interface PlayerProfile {
  playerId: string;
  name: string;
  /** A guest has none. */
  username?: string;
  games: number;
  wins: number;
  bests: { hand: number; ante: number; jokers: { key: string; games: number }[] };
  ratings: Partial<Record<ModeName, PlayerRating>>;
}

export interface PlayerRating {
  rating: number;
  games: number;
  provisional: boolean;
  /** Oldest first. */
  history: RatingChange[];
}

export interface RatingChange {
  gameId: string;
  finishedAt: number;
  /** After the game. */
  rating: number;
  ratingChange: number;
}

export interface LeaderboardEntry {
  playerId: string;
  username: string;
  rating: number;
  games: number;
}
