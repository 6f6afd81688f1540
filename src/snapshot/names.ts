// Outside a team a name is whatever a device says. What can be shown is which keys have used it.
import { foldName } from '../engine/audience.js';
import { append } from '../workflow/collections.js';
import { isGivenBy } from './commands.js';
import { linkKeyOf, signerOf } from './proof.js';
import type { InstanceRecord } from './record.js';

/** A signed command in a person's name. */
export interface NameUse {
  readonly id: string;
  readonly name: string;
  readonly key: string;
  readonly isAnswer: boolean;
}

/** The keys that have used a name, the first one first. */
export interface KnownName {
  readonly name: string;
  readonly keys: readonly string[];
}

export type NameDoubt =
  | { readonly kind: 'new-key'; readonly name: string; readonly key: string }
  | { readonly kind: 'many-names'; readonly names: readonly string[]; readonly key: string };

/** A link's key is new each time, and in `team` the roster has said whose a key is. Neither is listed. */
export function nameUses({ log, pending }: InstanceRecord, ownKey: string, team?: string): NameUse[] {
  return [...log, ...pending].flatMap((held) => {
    const { command, proof } = held;
    const key = signerOf(held, ownKey);
    const isVouchedFor =
      linkKeyOf(command) !== undefined || (team !== undefined && (proof?.team === team || key === ownKey));
    if (key === undefined || !command.by || isVouchedFor || isGivenBy(command, 'host')) return [];
    return { id: command.id, name: command.by.name, key, isAnswer: isGivenBy(command, 'answerer') };
  });
}

/** What is `known`, with these uses added. It is keyed by folded name, and keeps the rows that do not change. */
export function withUses(
  known: readonly KnownName[],
  uses: readonly Pick<NameUse, 'name' | 'key'>[],
): Map<string, KnownName> {
  const names = new Map(known.map((row) => [foldName(row.name), row]));
  for (const { name, key } of uses) {
    const row = names.get(foldName(name)) ?? { name, keys: [] };
    if (!row.keys.includes(key)) names.set(foldName(name), { ...row, keys: [...row.keys, key] });
  }
  return names;
}

/** What is odd about these uses, each thing once. `names` comes from `withUses`, and has them too. */
export function findNameDoubts(uses: readonly NameUse[], names: ReadonlyMap<string, KnownName>): NameDoubt[] {
  const namesByKey = new Map<string, string[]>();
  for (const { name, keys } of names.values()) for (const key of keys) append(namesByKey, key, name);
  const doubts = new Map<string, NameDoubt>();
  for (const { name, key, isAnswer } of uses) {
    const [first = key] = names.get(foldName(name))?.keys ?? [];
    if (first !== key) doubts.set(`${key} ${foldName(name)}`, { kind: 'new-key', name, key });
    const all = namesByKey.get(key) ?? [];
    if (isAnswer && all.length > 1) doubts.set(key, { kind: 'many-names', names: all, key });
  }
  return [...doubts.values()];
}
