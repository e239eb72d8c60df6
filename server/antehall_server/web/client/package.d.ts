/** What the npm package declares: the module's exports, and every type. */

export * from "./index.js";
export type * from "./types.js";
