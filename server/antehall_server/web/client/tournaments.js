/** @import { Client } from "./client.js" */
/** @import { NewTournament, TournamentAssignment, TournamentRound } from "./types.js" */
/** @import { TournamentSummary, TournamentView, View } from "./types.js" */

import { backoff } from "./backoff.js";
import { Refusal } from "./refusal.js";

/** How long the server may hold a request for news. Proxies commonly allow 30 or 60 seconds. */
const POLL_SECONDS = 20;
/** The table has started without this player, has lost them, or was closed by an operator. */
const TOO_LATE = ["GAME_ALREADY_STARTED", "ROOM_FULL", "ROOM_NOT_FOUND"];

/**
 * Running a tournament and playing in one. It is `client.tournaments`. A call that changes a
 * tournament resolves with it as it then is, and is safe to repeat.
 */
export class Tournaments {
  #client;
  #get;

  /**
   * @param {Client} client
   * @param {(route: string, how?: { heldMs?: number, isText?: boolean }) => Promise<any>} get
   */
  constructor(client, get) {
    this.#client = client;
    this.#get = get;
  }

  /**
   * The public ones that are open or playing, newest first.
   * @returns {Promise<TournamentSummary[]>}
   */
  async public() {
    return (await this.#get(routeOf())).tournaments;
  }

  /** @type {(id: string) => Promise<TournamentView>} */
  get = (id) => this.#get(routeOf(id));

  /** @type {(id: string) => Promise<TournamentRound[]>} */
  rounds = async (id) => (await this.#get(routeOf(id, "rounds"))).rounds;

  /** @type {(id: string) => Promise<string>} */
  standingsCsv = (id) => this.#get(routeOf(id, "standings.csv"), { isText: true });

  /**
   * The tournament as it is, and then whenever it has changed, until it has finished.
   * @param {string} id
   * @returns {AsyncGenerator<TournamentView, void>}
   */
  async *changes(id) {
    for (let version = -1; ; ) {
      const tournament = await this.#poll(routeOf(id), version < 0 ? "" : `after=${version}`);
      if (tournament.version > version) {
        version = tournament.version;
        yield tournament;
      }
      if (tournament.status === "finished") return;
    }
  }

  /**
   * Waits for the end.
   * @param {string} id
   */
  async finished(id) {
    let last;
    for await (last of this.changes(id));
    return /** @type {TournamentView} */ (last);
  }

  /** @param {string} id */
  async enter(id) {
    return this.#change("POST", [id, "players"], { name: (await this.#identity()).name });
  }

  /** @param {string} id */
  withdraw(id) {
    return this.remove(id, "me");
  }

  /**
   * Takes you to your table in each round, and gives the view once its game has started. Play
   * that game before you ask for the next. It ends when you have no more to play.
   * @param {string} id
   * @returns {AsyncGenerator<View, void>}
   */
  async *games(id) {
    const route = routeOf(id, "players", (await this.#identity()).playerId);
    for (let seen = 0; ; ) {
      /** @type {TournamentAssignment} */
      const { status, playerStatus, round, table } = await this.#poll(route, `afterRound=${seen}`);
      if (status === "finished" || playerStatus !== "active") return;
      if (round > seen && table && table.status !== "finished") {
        const view = await this.#takeSeat(table.room);
        if (view?.room === table.room && view.gameStatus === "playing") yield view;
      }
      seen = round;
    }
  }

  /**
   * @param {NewTournament} settings
   * @returns {Promise<string>} Its id.
   */
  async create(settings) {
    return (await this.#change("POST", [], settings)).tournamentId;
  }

  /** @param {string} id */
  start(id) {
    return this.#change("POST", [id, "start"]);
  }

  /**
   * The round under way goes on, and the next one waits for `resume`.
   * @param {string} id
   */
  pause(id) {
    return this.#change("POST", [id, "pause"]);
  }

  /** @param {string} id */
  resume(id) {
    return this.#change("POST", [id, "resume"]);
  }

  /** @param {string} id */
  end(id) {
    return this.#change("POST", [id, "end"]);
  }

  /**
   * @param {string} id
   * @param {string} playerId
   */
  remove(id, playerId) {
    return this.#change("DELETE", [id, "players", playerId]);
  }

  /**
   * @param {string} id
   * @param {number} round
   * @param {number} table
   * @param {Record<string, number>} places By player id, from 1. Whoever is left out forfeits.
   */
  correct(id, round, table, places) {
    return this.#change("PUT", [id, "rounds", round, "tables", table, "result"], { places });
  }

  /**
   * @param {string} method
   * @param {(string | number)[]} path
   * @param {object} [body]
   * @returns {Promise<TournamentView>}
   */
  async #change(method, path, body) {
    await this.#identity();
    return this.#client.request(method, routeOf(...path), body);
  }

  /** A new guest has no token until the first welcome. */
  async #identity() {
    while (!this.#client.identity) await this.#client.send("ping");
    return this.#client.identity;
  }

  /**
   * Waits for news through any outage, until the client is closed.
   * @param {string} route
   * @param {string} query
   */
  async #poll(route, query) {
    const held = { heldMs: POLL_SECONDS * 1000 };
    for (let failures = 0; ; failures++) {
      try {
        return await this.#get(`${route}?wait=${POLL_SECONDS}&${query}`, held);
      } catch (error) {
        if (!(error instanceof Refusal && error.code === "UNREACHABLE")) throw error;
        await new Promise((resolve) => setTimeout(resolve, backoff(failures)));
      }
    }
  }

  /**
   * The view, once the room waits no longer.
   * @param {string} room
   */
  async #takeSeat(room) {
    const client = this.#client;
    try {
      await client.send("joinRoom", { room });
    } catch (error) {
      if (error instanceof Refusal && TOO_LATE.includes(error.code)) return null;
      throw error;
    }
    while (client.view?.gameStatus === "waiting" && !client.view.tournament?.cancelled) {
      if (["closed", "replaced"].includes(client.status)) await client.send("ping"); // It rejects.
      /** @type {(() => void)[]} */
      let stops = [];
      await new Promise((wake) => (stops = [client.on("view", wake), client.on("status", wake)]));
      stops.forEach((stop) => stop());
    }
    return client.view;
  }
}

/** @param {(string | number)[]} parts */
function routeOf(...parts) {
  return ["tournaments", ...parts].map(encodeURIComponent).join("/");
}
