// Checks that the `search` table has one entry for each task and listing, and that it says what the row does.
import { expect } from 'chai';

/** The terms in a block's `words` or `shelves`, for each of its entries. */
function termsOf(lines, count) {
  const terms = Array.from({ length: count }, () => []);
  for (const line of lines.split('\n').filter(Boolean)) {
    const [term, holders] = line.split('\t');
    for (const holder of holders) terms[holder.charCodeAt(0) - 32].push(term);
  }
  return terms;
}

function entriesIn(block, section) {
  const keys = block.keys.split('\n');
  const [words, shelves] = [termsOf(block.words, keys.length), termsOf(block.shelves, keys.length)];
  const width = block.ranks.length / keys.length;
  const rankOf = (at) =>
    Array.from(block.ranks.slice(at * width, (at + 1) * width), (code) => block.numbers[code.charCodeAt(0) - 32]);
  return keys.map((key, at) => [key, { section, words: words[at], shelves: shelves[at], rank: rankOf(at) }]);
}

const isBelow = ([number, visit], other) => number < other[0] || (number === other[0] && visit < other[1]);

/** The entries that count, by their keys as JSON. */
function entriesOf(list, dump, numbers) {
  const rowsOf = (kind) => dump.search.filter(([key]) => key[0] === list && key[1] === kind);
  const blocks = new Map(rowsOf('block').map(([key, block]) => [key[2], block]));
  const stretches = rowsOf('directory')[0]?.[1].stretches ?? [];
  const named = stretches.flatMap((stretch) => Object.values(stretch.blocks));
  expect([...blocks.keys()], `${list}: blocks`).to.have.members(named);

  const packed = stretches.flatMap((stretch, at) => {
    const own = Object.entries(stretch.blocks).flatMap(([section, number]) => entriesIn(blocks.get(number), section));
    const next = stretches[at + 1];
    const isStray = (key) => (at > 0 && isBelow(key, stretch.from)) || (next && !isBelow(key, next.from));
    expect(
      own.filter(([key]) => isStray(JSON.parse(key))),
      `${list}: entries outside their stretch`,
    ).to.deep.equal([]);
    return own;
  });
  expect(new Map(packed).size, `${list}: different keys in blocks`).to.equal(packed.length);

  const all = [...packed, ...rowsOf('change').map(([, { key, entry }]) => [JSON.stringify(key), entry])];
  expect(
    all.filter(([key]) => !numbers.has(JSON.parse(key)[0])),
    `${list}: entries of no instance`,
  ).to.deep.equal([]);
  return new Map([...new Map(all)].filter(([, entry]) => entry));
}

/** Only words that folding does no more to than to make them capitals, in a text that is too short to lose any. */
function plainWordsOf(text) {
  return text.length > 300
    ? []
    : text
        .toUpperCase()
        .split(' ')
        .filter((word) => /^[A-Z\d]{1,24}$/.test(word));
}

function auditList(list, dump, rows) {
  const entries = entriesOf(list, dump, new Set(dump.heads.map(([, { number }]) => number)));
  expect(entries.size, `${list}: entries`).to.equal(rows.length);
  for (const { key, section, order, text } of rows) {
    const name = `${list}: the entry of ${JSON.stringify(key)}`;
    const entry = entries.get(JSON.stringify(key)) ?? expect.fail(`${name} is missing`);
    const shelves = new Set(order.map((place) => JSON.stringify(place.slice(0, 2))));
    expect(entry.shelves, name).to.have.members([...shelves]);
    const lacking = plainWordsOf(text).filter((word) => !entry.words.includes(word));
    const found = JSON.stringify([entry.section, entry.rank, lacking]);
    expect(found, name).to.equal(JSON.stringify([section, order[0].slice(3), []]));
  }
}

export function auditSearch(dump) {
  const tasks = dump.tasks.map(([key, { order, summary }]) => {
    const { closed, title, instanceTitle, assignee = '' } = summary;
    return {
      key,
      order,
      section: closed ? 'done' : 'open',
      text: `${title} ${instanceTitle} ${closed?.by ?? assignee}`,
    };
  });
  auditList('tasks', dump, tasks);
  const heads = new Map(dump.heads);
  const listings = dump.listings.map(([number, { id, order }]) => {
    return { key: [number, ''], order, section: 'instances', text: heads.get(id).summary.title };
  });
  auditList('listings', dump, listings);
}
