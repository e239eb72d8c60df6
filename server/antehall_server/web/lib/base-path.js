/** Empty at the root. This file is `BASE_PATH/static/lib/base-path.js`. */
export const BASE_PATH = new URL("../..", import.meta.url).pathname.slice(0, -1);
