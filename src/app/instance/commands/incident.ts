// What an operator can do to resolve an incident.
import { html, nothing } from 'lit';
import { correctedOutput } from '../../../engine/corrected-output.js';
import type { Resolution } from '../../../engine/command.js';
import { resolutionsOf } from '../../../engine/commands/resolve.js';
import { isVisit } from '../../../engine/history.js';
import type { Incident } from '../../../engine/state.js';
import { t } from '../../../messages/t.js';
import { word } from '../../../messages/word.js';
import { banner } from '../../ui/marks.js';
import { outputsForm, retryForm } from '../context-form.js';
import { readChronicle, readHistory } from '../history.js';
import { requestsOut } from '../requests-out.js';
import type { Situation } from '../situation.js';
import { InstanceView } from '../view.js';
import { askValues } from './ask-values.js';
import { cancelCommand } from './branch.js';
import type { OperatorCommand } from './command.js';
import { cancelInstance } from './instance.js';
import { goOnCommand, isItemsJoin } from './items.js';
import { fireJoin } from './join.js';

const stands = (incident: Incident) => (now: InstanceView) =>
  now.detail.state.incidents.some(({ id }) => id === incident.id);

function retryIncident(situation: Situation, incident: Incident): Promise<void> {
  const { app, view } = situation;
  const { id, nodeId, subject, message } = incident;
  const name = view.nameOf(nodeId);
  return askValues(situation, async () => ({
    heading: t('Retry “{name}”', { name }),
    intro: html`<p>${word(message)}</p>
      <p class="muted small">${t('Correct any value that caused it, or retry as it is. The record keeps the old value, the new one and your name.')}</p>`,
    action: t('Retry'),
    form: retryForm(await readChronicle(app, view), incident),
    subject,
    isOpen: stands(incident),
    operation: (values) => ({ type: 'resolve', incident: id, resolution: 'retry', values }),
    done: () => t('“{name}” was tried again.', { name }),
  }));
}

/** The step is done, and only its way on failed. New outputs then correct it, and nothing is skipped. */
const isCorrection = ({ stage }: Incident): boolean => stage === 'route';

function skipIncident(situation: Situation, incident: Incident): Promise<void> {
  const { view } = situation;
  const { id, nodeId, subject } = incident;
  const name = view.nameOf(nodeId);
  const words = isCorrection(incident)
    ? {
        heading: t('Correct “{name}”', { name }),
        lead: t(
          'The step is done, but no path could be taken from it. These values replace its own, and a path is chosen again. The record keeps the old values, the new ones and your name.',
        ),
        action: t('Correct the step'),
        done: () => t('“{name}” is corrected.', { name }),
      }
    : {
        heading: t('Skip “{name}”', { name }),
        lead: t('The workflow goes on as if the step had given these values. This cannot be undone.'),
        action: t('Skip the step'),
        done: () => t('“{name}” is skipped.', { name }),
      };
  const [warning] = isCorrection(incident) ? [] : requestsOut(situation, [{ id: subject }]);
  return askValues(situation, async () => ({
    ...words,
    intro: html`${warning ? banner('warning', warning) : nothing}<p>${words.lead}</p>`,
    form: outputsForm(view, nodeId, await outputOf(situation, subject)),
    subject,
    isOpen: stands(incident),
    operation: (values) => ({ type: 'resolve', incident: id, resolution: 'skip', values }),
  }));
}

/** What the visit has written, as operators have corrected it. A sibling may have written the same keys since. */
async function outputOf(situation: Situation, visitId: string) {
  const { app, view } = situation;
  const history = await readHistory(app, view.detail.id);
  const visit = history[view.tokens.get(visitId)?.seq ?? -1];
  return visit && isVisit(visit) ? correctedOutput(history, visit) : undefined;
}

/** The likeliest way out comes first. */
export function incidentCommands(situation: Situation, incident: Incident): OperatorCommand[] {
  const { view } = situation;
  const token = view.tokens.get(incident.subject);
  const join = view.detail.joins.find(({ id }) => id === incident.subject);
  const commands: Record<Resolution, OperatorCommand | undefined> = {
    retry: { label: t('Retry'), run: () => retryIncident(situation, incident) },
    skip: { label: isCorrection(incident) ? t('Correct') : t('Skip'), run: () => skipIncident(situation, incident) },
    fire:
      join &&
      (isItemsJoin(join)
        ? goOnCommand(situation, join)
        : { label: t('Fire the join'), run: () => fireJoin(situation, join) }),
    cancel: token
      ? cancelCommand(situation, token)
      : { label: t('Cancel the instance'), danger: true, run: () => cancelInstance(situation) },
  };
  return resolutionsOf(incident).flatMap((resolution) => commands[resolution] ?? []);
}
