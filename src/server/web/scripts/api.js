// Requests to the server.

export const NO_ANSWER = "the server does not answer; try again";

/**
 * Calls the API and returns its answer, or throws an error with its message.
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function call(method, path, body) {
  const request = { method, headers: { "Content-Type": "application/json" } };
  const response = await fetch(path, { ...request, body: JSON.stringify(body) }).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (response?.ok && answer) return answer;
  throw new Error(answer?.message ?? NO_ANSWER);
}

/**
 * Runs `work` on one call at a time, and once more if it was called meanwhile.
 * @param {() => Promise<void>} work
 */
export function oneAtATime(work) {
  let last = Promise.resolve();
  /** @type {Promise<void> | null} */
  let waiting = null;
  return () => {
    waiting ??= last.then(() => {
      waiting = null;
      return work();
    });
    last = waiting.catch(() => {});
    return waiting;
  };
}
