// What an operator can do to a whole instance.
import type { Token } from '../../../engine/state.js';
import { MOVE_WORDS } from '../../../messages/en/moving.js';
import { t } from '../../../messages/t.js';
import type { AppContext } from '../../context.js';
import { paths } from '../../paths.js';
import { confirmAbout, confirmAction } from '../../ui/questions.js';
import { eventForm, eventNeeds, eventTypesOf } from '../event-form.js';
import { requestsOut } from '../requests-out.js';
import { readSituation, type Situation, SITUATION_TOPICS } from '../situation.js';
import { pendingAnswers } from '../standing.js';
import { askValues } from './ask-values.js';
import type { OperatorCommand } from './command.js';
import { decide, question } from './decide.js';

export function cancelInstance(situation: Situation): Promise<void> {
  const { view } = situation;
  const { title } = view.detail;
  return decide(situation, title, ({ view: { detail } }) => ({
    operation: { type: 'cancel' },
    word: () => ({
      heading: t('Cancel “{title}”?', { title }),
      action: t('Cancel the instance'),
      danger: true,
      sentences: [
        t('All its work stops. The answers so far are kept.'),
        detail.openTasks > 0
          ? t('{openTasks, plural, one {# open task is} other {# open tasks are}} withdrawn.', {
              openTasks: detail.openTasks,
            })
          : '',
      ],
      done: t('“{title}” is cancelled.', { title }),
    }),
  }));
}

/** The form is prefilled for `token`, though the event goes to every step that it matches. */
export function deliverEvent(situation: Situation, token: Token | undefined): Promise<void> {
  const { app, view } = situation;
  const { id, state } = view.detail;
  return askValues(situation, () => ({
    heading: t('Deliver an event'),
    intro: eventNeeds(view, token),
    action: t('Deliver'),
    form: eventForm(view, token),
    subject: token?.id ?? '',
    isOpen: (now) => !token || now.tokens.has(token.id),
    operation: (event) => ({ type: 'event', event }),
    async done() {
      const kept = (await app.engine.getInstance(id))?.state.events ?? [];
      const untaken = kept.length > (state.events?.length ?? 0) && kept.at(-1)?.takenBy.length === 0;
      return untaken
        ? t('No step took the event. It is kept for a step that opens later.')
        : t('The event is delivered.');
    },
  }));
}

const whatGoes = () => t('Its history, drafts, photos and signatures go from this device.');

async function remove(app: AppContext, id: string, done: string): Promise<void> {
  const goOn = app.navigateLater();
  await app.engine.deleteInstance(id);
  app.toast(done);
  goOn(paths.instances(), { replace: true });
}

async function deleteInstance({ app, view }: Situation): Promise<void> {
  const { id, title } = view.detail;
  const agreed = await confirmAbout(app, SITUATION_TOPICS, async () => {
    const now = await readSituation(app, id);
    if (!now) return t('“{title}” is no longer on this device.', { title });
    const { detail } = now.view;
    const pending = pendingAnswers(detail);
    const sentences = [
      pending > 0
        ? t(
            '{pending, plural, one {# answer is} other {# answers are}} not confirmed by the device in charge, and may exist nowhere else. Export the instance first.',
            { pending },
          )
        : '',
      detail.home && detail.status === 'waiting'
        ? t('It is still running, and this device is its home: answers from copies will have nowhere to go.')
        : '',
      whatGoes(),
    ];
    const words = { heading: t('Delete “{name}”?', { name: title }), action: t('Delete'), danger: true };
    return question(words, sentences, requestsOut(now, detail.state.activeBranches));
  });
  if (agreed) await remove(app, id, t('“{name}” is deleted.', { name: title }));
}

export async function deleteUnreadable(app: AppContext, id: string): Promise<void> {
  const words = { heading: t('Delete the instance {id}?', { id: id.slice(0, 8) }), action: t('Delete'), danger: true };
  const advice = t('If its data is damaged, delete it here and then import it from a backup or from another device.');
  if (await confirmAction(app, question(words, [advice, whatGoes()])))
    await remove(app, id, t('The instance is deleted.'));
}

function moveCommand({ app, view }: Situation): OperatorCommand {
  const { id: instanceId, workflowId } = view.detail;
  const run = async () => {
    const askedOn = app.screen.value;
    const { showMoveDialog } = await import('../../migration/move-dialog.js');
    if (app.screen.value === askedOn) await showMoveDialog(app, { workflowId, instanceId });
  };
  return { label: MOVE_WORDS.offer, icon: 'up', run };
}

export function instanceCommands(situation: Situation): OperatorCommand[] {
  const { view } = situation;
  const receiver = view.detail.state.activeBranches.find(({ awaits }) => awaits === 'event');
  const commands: (OperatorCommand | false)[] = [
    view.operable && view.detail.newerVersion !== undefined && moveCommand(situation),
    view.operable &&
      eventTypesOf(view).length > 0 && {
        label: t('Deliver an event'),
        icon: 'bolt',
        run: () => deliverEvent(situation, receiver),
      },
    view.operable && {
      label: t('Cancel the instance'),
      icon: 'cancelled',
      danger: true,
      run: () => cancelInstance(situation),
    },
    !(view.inTeam && view.detail.status === 'waiting') && {
      label: t('Delete'),
      icon: 'trash',
      danger: true,
      run: () => deleteInstance(situation),
    },
  ];
  return commands.filter((command) => command !== false);
}
