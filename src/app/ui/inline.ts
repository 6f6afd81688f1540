// The tags that `rich` messages share: rich('<strong>Stopped.</strong> Wait here.', { strong }).
import { html, type TemplateResult } from 'lit';

export const strong = (content: unknown): TemplateResult => html`<strong>${content}</strong>`;

/** For a screen reader alone. */
export const hidden = (content: unknown): TemplateResult => html`<span class="visually-hidden">${content}</span>`;
