// What `anabranch keep` says while it runs: a line whenever its standing changes.
import { wordProblem as word } from '../../messages/word-problem.js';
import type { TeamStatus, TeamTrouble } from '../../protocol/team.js';
import type { Core } from '../../runtime/core.js';

const ANOTHER_INVITATION = 'Ask an admin for a new invitation, and give it with --join.';

/** The troubles that no waiting mends, each with its way out. */
const FINAL: Partial<Record<TeamTrouble, string>> = {
  removed: 'An admin has removed this device from the team. To run an office again, invite one in a new folder.',
  'invitation-used': `Another device has used the invitation. ${ANOTHER_INVITATION}`,
  'invitation-expired': `The invitation has expired. ${ANOTHER_INVITATION}`,
  'invitation-revoked': `The invitation was withdrawn. ${ANOTHER_INVITATION}`,
};

function describe({ state, trouble, teamName, isOffice }: TeamStatus): string {
  if (trouble) return word(trouble.message);
  if (state === 'joining') return `Waiting to be let into ${teamName}. An admin must have the app open.`;
  if (state === 'catching-up') return `Catching up with ${teamName}.`;
  return isOffice
    ? `In step, as the office of ${teamName}.`
    : `In step with ${teamName}, but not as its office. An admin can name this device as that.`;
}

/** Resolves, with the reason, only if the office cannot go on. */
export function reportOn(core: Core, say: (line: string) => void): Promise<string> {
  const { api } = core;
  let standing = '';
  const mentioned = new Set<string>();
  const mention = (line: string) => {
    if (!mentioned.has(line)) say(line);
    mentioned.add(line);
  };

  async function reportOutbox(): Promise<void> {
    const { requested, missingTypes = [] } = await api.getOutbox();
    for (const origin of requested) mention(`An action waits to send to ${origin}. Start with --allow ${origin}.`);
    for (const type of missingTypes) mention(`A step waits for the action type "${type}". Give it with --actions.`);
  }

  return new Promise((resolve) => {
    async function reportStanding(): Promise<void> {
      const status = await api.getTeamStatus();
      const final = status?.trouble && FINAL[status.trouble.cause];
      if (final) return resolve(final);
      const line = status && describe(status);
      if (line && line !== standing) say((standing = line));
    }
    const [onTeam, onOutbox] = [oneAtATime(reportStanding), oneAtATime(reportOutbox)];
    core.subscribe(({ topics, notices }) => {
      if (topics.includes('team')) onTeam();
      if (topics.includes('outbox')) onOutbox();
      for (const { instanceTitle, title, message } of notices)
        say(['Notice', instanceTitle, title, message].filter(Boolean).join(': '));
    });
    onTeam();
    onOutbox();
  });
}

/** Commits come in bursts, and one look after each burst is enough. */
function oneAtATime(look: () => Promise<void>): () => void {
  let isQueued = false;
  return () => {
    if (isQueued) return;
    isQueued = true;
    setTimeout(() => {
      isQueued = false;
      look().catch(() => undefined);
    }, 100).unref();
  };
}
