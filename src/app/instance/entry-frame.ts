// What every entry of the timeline and the report looks like.
import { css, html, nothing, type TemplateResult } from 'lit';
import type { Actor } from '../../engine/command.js';
import type { JsonObject } from '../../expression/json.js';
import { attachmentsIn } from '../../workflow/fields/attachment.js';
import type { ShownField } from '../../workflow/labels.js';
import '../form/answers.js';
import type { Signatures } from '../../protocol/exchange.js';
import type { AttachmentSource } from '../form/attachments.js';
import { type IconName, icon } from '../ui/icons.js';
import type { Tone } from '../ui/marks.js';
import type { Nesting } from './nesting.js';
import type { Uncounted } from './uncounted.js';
import type { InstanceView } from './view.js';

export const entryStyles = css`
  .entries { padding: 0; list-style: none; }
  .entry { --dot: 1.5rem; position: relative; padding-block: 0 var(--space-4); padding-inline: calc(var(--dot) + var(--space-2)) 0; overflow-wrap: anywhere; }
  .entry:not(:last-child)::before { content: ''; position: absolute; inset-block: var(--dot) 0; inset-inline: calc(var(--dot) / 2 - 1px) auto; border-inline-start: 2px solid var(--line); }
  .entry:last-child { padding-bottom: 0; }
  .dot { position: absolute; inset-inline-start: 0; display: grid; place-items: center; width: var(--dot); height: var(--dot); border-radius: 50%; background: var(--tone-soft); color: var(--tone); font-size: 0.75rem; }
  .dot.neutral { --tone: var(--muted); --tone-soft: var(--sunken); }
  .entry .row { gap: 0 var(--space-2); }
  .entry h3 { line-height: 1.5; font-weight: 600; }
  .entry ab-answers, .shown, .whose { margin-top: var(--space-2); }
  .whose { font-weight: 600; }
  .shown { display: flow-root; padding-inline-start: var(--space-3); border-inline-start: 2px solid var(--line); color: var(--muted); }
  /* A photo is large once, in the answer that gave it. */
  .shown, .cleared { --picture-height: var(--target); }
  .shown > :first-child { margin-top: 0; }
`;

export type Mark = readonly [tone: Tone, symbol: IconName];

export interface Telling {
  /** Only a report has them. */
  readonly signatures?: Signatures | undefined;
  readonly view: InstanceView;
  readonly nesting: Nesting;
  readonly uncounted: Uncounted;
  /** Who is looking. Other people's ballots can be sealed from them. */
  readonly reader: Actor;
  /** The round of each visit by `seq`, where the history is known from its start. */
  readonly rounds?: ReadonlyMap<number, number> | undefined;
  readonly attachments: AttachmentSource;
  /** As on paper: also what each person was shown and the fields that they left blank, with nothing folded away. */
  readonly inFull: boolean;
}

/**
 * An item for an `ol.entries`. One with several pictures among its `values` may be split between printed pages. Any
 * other stays whole, so a signature stays with its name.
 */
export function frame([tone, symbol]: Mark, head: unknown, body: unknown, values: JsonObject = {}): TemplateResult {
  return html`<li class="entry ${attachmentsIn(values).length > 1 ? 'long' : ''}">
    <div class="head"><span class="dot ${tone}">${icon(symbol)}</span>${head}</div>${body}
  </li>`;
}

/** Values keyed by context key, under their labels. With `replaced`, each is shown as it was and as it is. */
export function answers(
  { attachments, inFull }: Telling,
  fields: readonly ShownField[],
  values: JsonObject = {},
  replaced?: JsonObject,
): TemplateResult | typeof nothing {
  const told = Object.entries(values).filter(([, value]) => inFull || replaced || value !== null);
  if (told.length === 0) return nothing;
  return html`<ab-answers .fields=${fields} .values=${Object.fromEntries(told)} .replaced=${replaced} .whole=${inFull}
    .attachments=${attachments} keyed-by="key"></ab-answers>`;
}
