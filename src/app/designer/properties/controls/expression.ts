import { html, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import type { Vocabulary } from '../reading/answers.js';
import type { Slot } from '../slot.js';
import { type Codec, draftOf, type Labelled, TEXT } from './basic.js';
import './expression-input.js';
import type { ExpressionEvent } from './expression-input.js';

interface ExpressionOptions extends Labelled {
  readonly known: Vocabulary;
  readonly placeholder?: string | undefined;
  readonly template?: boolean;
  readonly tall?: boolean;
}

export function expressionField(
  slot: Slot<string>,
  options: ExpressionOptions,
  codec: Codec<string> = TEXT,
): TemplateResult {
  const { label, help = '', quiet, known, placeholder = '', template = false, tall = false } = options;
  const { text, fault = '', type, begin } = draftOf(slot, codec, label);
  return html`<div class="field">
    <span class="caption" aria-hidden="true" ?hidden=${quiet}>${label}</span>
    <ab-expression-input id=${slot.path} .label=${label} .help=${help} .known=${known} .placeholder=${placeholder} .fault=${fault}
      .template=${template} .tall=${tall} .value=${live(text)} @focusin=${begin} @expression-input=${(event: ExpressionEvent) => type(event.text)}></ab-expression-input>
  </div>`;
}
