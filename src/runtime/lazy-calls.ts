type Call = (...args: never[]) => Promise<unknown>;

/**
 * Stands in for calls whose code loads at its first use, so that it does not delay the start. Each waits for `load`, and
 * is then passed on. `names` is a record, so that the compiler notices a call that is left out.
 */
export function lazyCalls<Calls extends Record<keyof Calls, Call>>(
  names: Readonly<Record<keyof Calls, true>>,
  load: () => Calls | Promise<Calls>,
): Calls {
  const forward =
    (name: keyof Calls) =>
    async (...args: never[]) => {
      const loading = load();
      // Code that has loaded is called at once, so its calls begin in the order in which they were made.
      return (loading instanceof Promise ? await loading : loading)[name](...args);
    };
  const all = Object.keys(names) as (keyof Calls)[];
  return Object.fromEntries(all.map((name) => [name, forward(name)])) as Record<keyof Calls, unknown> as Calls;
}
