// What the rows of an instance's page have in common.
import { css, html, nothing, type TemplateResult } from 'lit';
import '../ui/menu.js';
import type { MenuItem } from '../ui/menu.js';
import type { OperatorCommand } from './commands/command.js';
import type { Folds } from './folds.js';
import type { Situation } from './situation.js';

export interface Screen extends Situation {
  readonly folds: Folds;
  /** Runs an operator's action, one at a time, and reports its failure. */
  readonly act: (action: () => Promise<void>) => void;
}

export const nowStyles = css`
  .list > li { align-items: start; }
  .list > li > .icon { margin-top: 0.125rem; color: var(--tone, var(--muted)); }
  .list > li.danger, .list > li.warning { box-shadow: inset calc(4px * var(--forward)) 0 var(--tone); }
  .list > li > ab-menu { margin-block: calc(-1 * var(--space-2)); margin-inline: 0 calc(-1 * var(--space-2)); }
  .list h3 { line-height: 1.5; font-weight: 600; }
  .list .facts { margin-top: var(--space-2); gap: var(--space-1) var(--space-3); }
  .ways:has(*), .badges:has(*) { margin-top: var(--space-2); }
  .badges { gap: var(--space-1); }
  @media (width < 30rem) {
    .list .facts { grid-template-columns: minmax(0, 1fr); gap: 0; }
    .list dd + dt { margin-top: var(--space-1); }
  }
`;

/** A button whose name stays short, and which is described by its row's heading. */
export function commandButton(
  { act }: Screen,
  command: OperatorCommand,
  headingId: string,
  isMain = false,
): TemplateResult {
  const kind = command.danger ? 'danger' : isMain ? 'primary' : '';
  return html`<button class="small ${kind}" aria-describedby=${headingId} @click=${() => act(command.run)}>${command.label}</button>`;
}

export function menuItems({ act }: Screen, commands: readonly OperatorCommand[]): MenuItem[] {
  return commands.map((command) => ({ ...command, run: () => act(command.run) }));
}

/** A row's menu, where an operator can decide and has something to choose. */
export function commandMenu(screen: Screen, label: string, commands: readonly OperatorCommand[]) {
  if (!screen.view.operable || commands.length === 0) return nothing;
  return html`<ab-menu label=${label} .items=${menuItems(screen, commands)}></ab-menu>`;
}
