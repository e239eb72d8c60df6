// Players who come to Antehall for one game, and leave in all the ways that people do.

import { setTimeout as sleep } from "node:timers/promises";

import { SEATS } from "../rules.js";
import { openTable, watch } from "./antehall.js";

const ABANDONED_ONE_IN = 5;

export async function comeAndGo(target, tables, stretch, rules) {
  let visits = 0;
  let visitors = 0;

  async function visit(abandons) {
    const seats = await openTable(target, rules);
    const everyone = [...seats, await watch(target, seats)];
    visitors += everyone.length;
    const room = `http://${target.address}/api/rooms/${seats[0].view.room}`;
    await get(room);
    if (abandons) {
      await sleep(stretch.periodMs);
      for (const each of everyone) each.vanish();
      return;
    }
    if (await stretch.playGame(seats)) await get(`${room}/replay`);
    for (const each of everyone) each.close();
  }

  async function keepTableFull() {
    await sleep(Math.random() * SEATS * stretch.periodMs);
    while (!stretch.isOver) {
      await visit(++visits % ABANDONED_ONE_IN === 0).catch((error) => stretch.countError(error));
    }
  }

  await Promise.all(Array.from({ length: tables }, keepTableFull));
  return { ...stretch.result(), visitors };
}

async function get(url) {
  const response = await fetch(url);
  await response.arrayBuffer();
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
}
