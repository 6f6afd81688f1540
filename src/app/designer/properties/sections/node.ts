import { html, nothing, type TemplateResult } from 'lit';
import { t } from '../../../../messages/t.js';
import { answersOf } from '../../../../workflow/answers.js';
import type { LinkedNode } from '../../../diagram/links.js';
import { ownSections } from '../../kinds/node-types.js';
import type { ControlMemory } from '../binding.js';
import type { PanelContext } from '../context.js';
import { checkbox, section, selectField, textField } from '../controls/basic.js';
import { nodeBinding } from '../node-binding.js';
import { forEachSection } from './for-each.js';
import { interruptionsSection } from './interruptions.js';
import { joinSection } from './join.js';
import { pathsSection } from './paths.js';
import { onErrorList } from './workflow.js';

export function nodeFields(panel: PanelContext, linked: LinkedNode, memory: ControlMemory): TemplateResult {
  const { node } = linked;
  const binding = nodeBinding(panel, node, memory);
  const own = ownSections(panel, linked, binding);
  const join = joinSection(panel, linked, binding);
  return html`
    <div class="lead">${textField(binding.at('name'), { label: t('Name'), placeholder: node.id })}</div>
    ${own.main}${forEachSection(panel, node, binding)}${interruptionsSection(panel, linked)}${join}${pathsSection(panel, linked, binding)}
    ${section(t('More'), false, [
      selectField(binding.at('onError'), [[undefined, t('As set for the workflow')], ...onErrorList()], {
        label: t('If this step fails'),
      }),
      own.more,
      node.config?.keepAnswer || (panel.links.loops.size > 0 && node.type !== 'start' && answersOf(node).length > 0)
        ? checkbox(binding.at('config').at('keepAnswer'), {
            label: t('Keep its answers when a later round skips it'),
            help: t('For redoing only what failed. Otherwise a skipped step has no answers in that round.'),
          })
        : nothing,
      checkbox(binding.at('config').at('confirmedOnly'), {
        label: t('Only once confirmed'),
        help: t('On another device, this step waits until the home device has taken the answers before it.'),
      }),
    ])}
  `;
}
