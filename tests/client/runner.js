/** Runs the JavaScript client for runners.py. Each line in is a request, and each line out answers one. */

import { createInterface } from "node:readline";
import { WebSocket } from "ws";
import { Client, Refusal } from "../../server/antehall_server/web/client/index.js";

let client;

const methods = {
  async connect(url, token) {
    client?.close();
    client = new Client({ url, token: token ?? undefined, WebSocket });
    await client.send("ping");
    return client.identity;
  },
  send: (type, fields) => client.send(type, fields),
  view: () => client.view,
  roomInfo: (room) => client.roomInfo(room),
  publicRooms: () => client.publicRooms(),
  call: (method, ...parameters) => client[method](...parameters),
  account: (method, ...parameters) => client.account[method](...parameters),
};

async function answer({ id, method, parameters }) {
  let result;
  try {
    result = await methods[method](...parameters);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    result = { type: "error", code: error.code };
  }
  console.log(JSON.stringify({ id, result: result ?? null }));
}

createInterface(process.stdin)
  .on("line", (line) => answer(JSON.parse(line)))
  .on("close", () => process.exit());
