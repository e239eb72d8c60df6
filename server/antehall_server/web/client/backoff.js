const FIRST_DELAY_MS = 250;
const LONGEST_DELAY_MS = 5000;

/**
 * How long to wait before the next try. The jitter keeps a restarted server's clients from all
 * returning at once.
 * @param {number} failures
 */
export function backoff(failures) {
  const ceiling = Math.min(LONGEST_DELAY_MS, FIRST_DELAY_MS * 2 ** failures);
  return ceiling * (0.5 + Math.random() / 2);
}

/** A wait that someone else can cut short. One waiter at a time. */
export class InterruptibleWait {
  interrupt = () => {};

  /**
   * @param {number} [ms] Without it, only `interrupt` ends the wait.
   * @returns {Promise<void>}
   */
  wait(ms) {
    return new Promise((resolve) => {
      const timer = ms === undefined ? undefined : setTimeout(resolve, ms);
      this.interrupt = () => {
        clearTimeout(timer);
        resolve();
      };
    });
  }
}
