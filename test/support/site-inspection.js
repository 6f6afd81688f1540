// The site inspection example, on the device of a browser test.
const EXAMPLE = await (await fetch('/examples/site-inspection.json')).json();
const { editions: _, ...definition } = EXAMPLE;
const { outputs } = EXAMPLE.nodes.find(({ id }) => id === 'inspect').config;
const ITEMS = outputs.find(({ name }) => name === 'checks').options.map(({ value }) => value);

export const SITE_INSPECTION = definition;

export const failure = (item, what, who, due, severity = 'minor') => ({ item, what, who, due, severity });

/** Starts an inspection and answers it: every item passes, but for the failures. Gives the instance's id. */
export async function inspect(device, failures = [], workflow = SITE_INSPECTION) {
  const id = await device.start(workflow, { scaffold: { key: 'SC-1', label: 'North tower' } });
  const signed = new File(['signed'], 'signature.png', { type: 'image/png' });
  const hash = await device.engine.putAttachment(await device.task(id, 'inspect'), signed);
  const resultOf = (item) => (failures.some((each) => each.item === item) ? 'fail' : 'pass');
  await device.answer(id, 'inspect', {
    checks: { results: Object.fromEntries(ITEMS.map((item) => [item, resultOf(item)])), failures },
    signature: { hash, name: signed.name, type: signed.type, size: signed.size },
  });
  return id;
}
