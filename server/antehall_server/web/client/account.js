/** @import { Client } from "./client.js" */
/** @import { LinkCode, SignedIn } from "./types.js" */

/**
 * A player's account and tokens. It is `client.account`. Each call that gives a token makes it the
 * client's, and moves the connection over to it.
 */
export class Account {
  #client;
  #changeToken;

  /**
   * @param {Client} client
   * @param {(method: string, route: string, body?: object) => Promise<any>} changeToken
   */
  constructor(client, changeToken) {
    this.#client = client;
    this.#changeToken = changeToken;
  }

  /**
   * Keeps the guest's id and seats. The answer's `recoveryCode` is given only this once.
   * @param {string} username
   * @param {string} password
   * @returns {Promise<SignedIn>}
   */
  async signUp(username, password) {
    await this.#welcomed();
    return this.#changeToken("POST", "account", { username, password });
  }

  /**
   * @param {string} username
   * @param {string} password
   * @returns {Promise<SignedIn>}
   */
  signIn(username, password) {
    return this.#changeToken("POST", "sessions", { username, password });
  }

  /**
   * Lets another device be this player. It is good once, and for 5 minutes.
   * @param {string} [site] The page's address, for a link and its QR code.
   * @returns {Promise<LinkCode>}
   */
  async linkCode(site) {
    await this.#welcomed();
    return this.#client.request("POST", "link-codes", { site });
  }

  /**
   * @param {string} linkCode
   * @returns {Promise<SignedIn>}
   */
  useLinkCode(linkCode) {
    return this.#changeToken("POST", "sessions", { linkCode });
  }

  /**
   * Ends every other session. The answer has a new `recoveryCode`.
   * @param {string} password
   * @param {string} newPassword
   * @returns {Promise<SignedIn>}
   */
  changePassword(password, newPassword) {
    return this.#changeToken("POST", "account/password", { password, newPassword });
  }

  /**
   * Signs in with a new password. The answer has a new `recoveryCode`.
   * @param {string} username
   * @param {string} recoveryCode
   * @param {string} newPassword
   * @returns {Promise<SignedIn>}
   */
  recover(username, recoveryCode, newPassword) {
    return this.#changeToken("POST", "account/recovery", { username, recoveryCode, newPassword });
  }

  /**
   * All that the server holds about this player.
   * @returns {Promise<Record<string, unknown>>}
   */
  download() {
    return this.#client.request("GET", "account/data");
  }

  /** Ends this token, and closes the client. */
  async signOut() {
    await this.#changeToken("DELETE", "sessions/current");
  }

  /**
   * Deletes the player for good, and closes the client.
   * @param {string} [password] A guest needs none.
   */
  async delete(password) {
    await this.#changeToken("DELETE", "account", { password });
  }

  /** A new guest has no token until the first welcome. */
  async #welcomed() {
    if (!this.#client.identity) await this.#client.send("ping");
  }
}
