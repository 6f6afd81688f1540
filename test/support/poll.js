/** Makes a function that looks after each `pause` until it finds something truthy, and gives up after `patience` ms. */
export const polling =
  (pause, patience) =>
  async (look, what = String(look)) => {
    const deadline = performance.now() + patience;
    while (performance.now() < deadline) {
      const found = await look();
      if (found) return found;
      await pause();
    }
    throw new Error(`Gave up waiting for ${what}`);
  };
