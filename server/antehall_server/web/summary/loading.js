import { lazy } from "../lib/lazy.js";

export const summaryCode = lazy(() => import("./card.js"), "summary");
