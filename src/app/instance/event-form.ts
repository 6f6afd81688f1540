// The form that delivers an event by hand.
import { html, nothing, type TemplateResult } from 'lit';
import { scopeOf } from '../../engine/queries.js';
import type { Token } from '../../engine/state.js';
import { correlationKey } from '../../engine/steps/receiver.js';
import { isObject, type Json } from '../../expression/json.js';
import { t } from '../../messages/t.js';
import type { EventConfig } from '../../workflow/format.js';
import { hasText } from '../../workflow/optional.js';
import type { ValuesForm } from './values-dialog.js';
import type { InstanceView } from './view.js';

export function eventTypesOf({ nodes, edges }: InstanceView): string[] {
  const received = [...nodes.values()].map((node) => (node.type === 'receive-event' ? node.config?.eventType : ''));
  const caught = [...edges.values()].map(({ on }) => on?.event);
  return [...new Set([...received, ...caught].filter(hasText))];
}

export function eventConfigOf(view: InstanceView, token: Token | undefined): EventConfig {
  const node = token && view.nodes.get(token.nodeId);
  return (node?.type === 'receive-event' && node.config) || {};
}

/** An event that carries the key which the step correlates on, where that key sits at a plain path. */
function correlated(view: InstanceView, token: Token): Json {
  const { subscriptionKey, eventKey } = eventConfigOf(view, token).correlationKey ?? {};
  const path = /^\s*event((?:\.\w+)+)\s*$/.exec(eventKey ?? '')?.[1];
  const key = correlationKey(subscriptionKey, scopeOf(view.detail.state, token));
  if (path === undefined || key === null) return null;
  return path
    .split('.')
    .slice(1)
    .reduceRight<Json>((inner, name) => ({ [name]: inner }), key);
}

/** What the waiting step tests and reads, so that the person knows what to put in. */
export function eventNeeds(view: InstanceView, token: Token | undefined): TemplateResult {
  if (!token) return html`<p>${t('No step waits for an event now. One that opens later can look back for it.')}</p>`;
  const { match, correlationKey: keys, outputs } = eventConfigOf(view, token);
  const tests = [...(keys ? [`${keys.eventKey} == ${keys.subscriptionKey}`] : []), ...(match ?? [])];
  const reads = (outputs ?? []).map(({ expression }) => expression).filter(hasText);
  const listed = (lead: string, texts: readonly string[]) =>
    texts.length > 0
      ? html`<p class="small">${lead} ${texts.map((text, at) => html`${at > 0 ? ', ' : ''}<code>${text}</code>`)}</p>`
      : nothing;
  return html`<p>${t('“{name}” waits for it. A delivery cannot be undone.', { name: view.nameOf(token.nodeId) })}</p>
    ${listed(t('It must meet'), tests)} ${listed(t('The step reads'), reads)}`;
}

export function eventForm(view: InstanceView, token: Token | undefined): ValuesForm {
  const types = eventTypesOf(view);
  const options = types.map((value) => ({ value }));
  return {
    fields: [
      { name: 'type', label: t('Event type'), widget: 'select', required: true, options },
      {
        name: 'data',
        label: t('Event data'),
        type: 'object',
        description: t('Its other members, as JSON.'),
      },
    ],
    values: {
      type: eventConfigOf(view, token).eventType ?? types[0] ?? null,
      data: token ? correlated(view, token) : null,
    },
    read({ type = null, data }) {
      const members = data ?? {};
      if (!isObject(members)) throw new Error(t('Write the event’s data as a JSON object, such as {"key": "value"}.'));
      if (members['type'] !== undefined && members['type'] !== type) {
        throw new Error(t('The data has a “type” other than the one chosen. Remove it, or choose that type.'));
      }
      return { ...members, type };
    },
  };
}
