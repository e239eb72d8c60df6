/** The types of `send`, worked out from a command's name. A plain `string` is left unchecked. */

import type { AnyCommand, Header, OkFrame, Options, SnapshotFrame, UpdateFrame } from "./protocol.js";
import type { Frame } from "./types.js";

/** The client says `hello` by itself. */
export type CommandName = Exclude<AnyCommand["type"], "hello">;

/** Makes a misspelt name an error that lists the right ones. */
export type KnownName<Name> = string extends Name
  ? Name
  : Name extends CommandName
    ? Name
    : CommandName;

export type FieldsOf<Name> = Omit<Extract<AnyCommand, { type: Name }>, "type"> &
  Omit<Header, "id"> &
  (Name extends "createRoom" ? { options?: Partial<Options> } : unknown);

/** The fields may be left out if none is required. */
export type FieldsArgument<Name> = string extends Name
  ? [fields?: Record<string, unknown>]
  : {} extends FieldsOf<Name>
    ? [fields?: FieldsOf<Name>]
    : [fields: FieldsOf<Name>];

/** A move gets an update, or an `ok` with `duplicate` if its first reply was lost. */
export type ReplyTo<Name> = string extends Name
  ? Frame
  : Name extends keyof Replies
    ? Replies[Name]
    : UpdateFrame | OkFrame;

interface Replies {
  ping: OkFrame & { time: number };
  createRoom: SnapshotFrame;
  joinRoom: SnapshotFrame;
  rematch: SnapshotFrame;
  sync: SnapshotFrame;
  leaveRoom: OkFrame;
  quickMatch: OkFrame;
  cancelMatch: OkFrame;
  previewHand: OkFrame;
  previewItems: OkFrame;
}
