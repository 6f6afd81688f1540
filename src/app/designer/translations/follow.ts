// A translation is filed under its original's words, so it must follow when those are edited.
import { getOwn } from '../../../expression/json.js';
import { readTemplate, templateHoles } from '../../../expression/template.js';
import type { Workflow } from '../../../workflow/format.js';
import { sameJson } from '../../../workflow/json.js';
import type { Dictionary, Outdated } from '../../../workflow/schema/translations.js';
import { keyFor, keyIn, lookUp } from '../../../workflow/texts/dictionary.js';
import { type TextSite, textsOf } from '../../../workflow/texts/sites.js';
import { withLabelsOf } from '../properties/answers/shown-labels.js';
import { isOutdated, withDictionary } from './edits.js';
import { asStored, asWritten, isComputed } from './written.js';

type Entry = string | Outdated;

/** A field's name may change with its label, and an option's position with its neighbours, so neither is part of this. */
const placeOf = ({ node, edge, role }: TextSite) => JSON.stringify([node?.id, edge?.id, role]);
const identityOf = (site: TextSite) => JSON.stringify([placeOf(site), site.owner, site.text]);

const wordsOf = (site: TextSite) => readTemplate(asWritten(site))?.flatMap((part) => ('text' in part ? part.text : []));

/** Where only the values in a text have changed, as when an answer is renamed, its translation gets the same change. */
function withNewValues(translation: string, from: TextSite, to: TextSite): string | undefined {
  if (from.syntax === 'plain' || isComputed(from) || isComputed(to) || !sameJson(wordsOf(from), wordsOf(to)))
    return undefined;
  const [old, next] = [templateHoles(asWritten(from)), templateHoles(asWritten(to))];
  const changes = new Map(old.map((hole, at) => [hole, next[at] ?? hole]));
  const parts = readTemplate(asWritten(from, translation));
  const holes = new Set(templateHoles(asWritten(from, translation)));
  if (!parts || old.some((hole, at) => changes.get(hole) !== next[at] || (hole !== next[at] && !holes.has(hole))))
    return undefined;
  const written = parts.map((part) =>
    'text' in part ? part.text.replaceAll('${', () => '\\${') : `\${${changes.get(part.hole) ?? part.hole}}`,
  );
  return asStored(to, written.join(''));
}

function carried(entry: Entry, from: TextSite, to: TextSite): Entry {
  if (isOutdated(entry) || from.text === to.text) return entry;
  return withNewValues(entry, from, to) ?? { text: entry, was: from.text };
}

function followed(dictionary: Dictionary, before: readonly TextSite[], after: readonly TextSite[]): Dictionary {
  const entries = new Map(Object.entries(dictionary));
  const keyOf = ({ text, owner }: TextSite) => keyIn(dictionary, text, owner);
  const [earlier, inUse] = [new Set(before.map(identityOf)), new Set(after.map(keyOf))];
  const added = Map.groupBy(
    after.filter((site) => !earlier.has(identityOf(site))),
    placeOf,
  );
  for (const site of before) {
    const key = keyOf(site);
    const entry = entries.get(key);
    if (!entry || inUse.has(key)) continue;
    const successor = added.get(placeOf(site))?.shift();
    const next = successor && (key === site.text ? successor.text : keyFor(successor.text, successor.owner));
    if (successor && next !== undefined && !entries.has(next)) {
      entries.delete(key);
      entries.set(next, carried(entry, site, successor));
    } else if (!isOutdated(entry)) {
      // Its text has gone. It is set aside, and counts again if the same words come back.
      entries.set(key, { text: entry, was: site.text });
    }
  }
  const moved = Object.fromEntries(entries);
  for (const site of after) {
    const key = keyIn(moved, site.text, site.owner);
    const entry = entries.get(key);
    if (isOutdated(entry) && entry.was === site.text) entries.set(key, entry.text);
  }
  return Object.fromEntries(entries);
}

/** A title or a body that shows an option's label shows that label's translation. */
function withLabels(dictionary: Dictionary, sites: readonly TextSite[]): Dictionary {
  const say = (label: string) => lookUp(dictionary, label) ?? label;
  const labelled = sites.flatMap((site) => {
    const key = keyIn(dictionary, site.text, site.owner);
    const entry = getOwn(dictionary, key);
    if (site.syntax === 'plain' || isComputed(site) || typeof entry !== 'string') return [];
    return [[key, withLabelsOf(site.text, entry, site.syntax === 'expression', say)] as const];
  });
  return { ...dictionary, ...Object.fromEntries(labelled) };
}

/** Both are whole workflows. */
export function withTranslationsFollowing(before: Workflow, after: Workflow): Workflow {
  if (!after.translations) return after;
  const [was, now] = [textsOf(before), textsOf(after)];
  return Object.entries(after.translations).reduce((workflow, [tag, dictionary]) => {
    const next = withLabels(followed(dictionary, was, now), now);
    return sameJson(next, dictionary) ? workflow : withDictionary(workflow, tag, next);
  }, after);
}
