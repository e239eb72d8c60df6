/** test_npm_package.py compiles this against the installed package. Each marked line must fail. */

import { Client, Refusal, type GameEvent, type RoomSummary, type View } from "antehall-client";

declare const client: Client;

const room: string = (await client.send("createRoom", { mode: "run", options: { seed: "a" } })).room;
const time: number = (await client.send("ping")).time;
const rooms: RoomSummary[] = await client.publicRooms();
const view: View | null = client.view;
const code: string = new Refusal("CLOSED", "").code;
await client.send("resign", { room, seq: 3 });
await client.send("setHandicap", { playerId: "p", lives: 2, hands: -1 });
await client.send("chooseDeck", { deck: "blue" });
await client.send("aLaterCommand" as string, { anything: true });

// @ts-expect-error There is no such command.
await client.send("startGmae");
// @ts-expect-error Its fields are required.
await client.send("joinRoom");
// @ts-expect-error Cards are a list.
await client.send("selectCards", { action: "play", selectedCards: "AS" });
// @ts-expect-error There is no such field.
await client.send("chat", { text: "Hi", loud: true });
// @ts-expect-error A handicap is for somebody.
await client.send("setHandicap", { lives: 2 });
// @ts-expect-error The option is a number.
await client.send("createRoom", { mode: "classic", options: { seats: "two" } });
// @ts-expect-error A duplicate has no events.
(await client.send("resign")).events;
// @ts-expect-error A spectator's view has no `you`.
view?.you.hand;
// @ts-expect-error There is no such field.
view?.gameState;
// @ts-expect-error The option is a number.
view?.options.seats.length;
// @ts-expect-error There is no such listener.
client.on("update", () => {});

client.on("view", (_, events) => {
  for (const event of events satisfies GameEvent[]) {
    if (event.type === "handScored") event.score.toFixed();
    // @ts-expect-error Only a scored hand has one.
    if (event.type === "chat") event.score;
  }
});
