/**
 * Runs the game's code. As with a DOM event, what it throws is reported as uncaught and the other handlers still run.
 * @param {() => unknown} action
 */
export function guarded(action) {
  try {
    action();
  } catch (error) {
    queueMicrotask(() => {
      throw error;
    });
  }
}
