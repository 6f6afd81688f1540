import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ActionTypes } from '../../actions/action-types.js';
import { webOrigin } from '../../actions/send.js';
import { causeOf } from '../../messages/message.js';
import { wordProblem as word } from '../../messages/word-problem.js';
import { readArguments, UsageError } from '../usage.js';
import type { OfficeSettings } from './office.js';

const OPTIONS = {
  join: { type: 'string' },
  actions: { type: 'string' },
  allow: { type: 'string', multiple: true },
  authorize: { type: 'string', multiple: true },
  post: { type: 'string' },
} as const;

function originIn(option: string, address: string): string {
  const origin = webOrigin(address);
  if (!origin) throw new UsageError(`--${option} needs a whole address, such as https://example.org.`);
  const { username, password } = new URL(address);
  if (username || password) throw new UsageError(`--${option} takes no password in its address. Use --authorize.`);
  return origin;
}

/** A path would seem to narrow the permission, which is always for the whole origin. */
function onlyOrigin(option: string, address: string): string {
  const origin = originIn(option, address);
  if (new URL(address).href !== `${origin}/`) throw new UsageError(`--${option} takes no path. Write ${origin}.`);
  return origin;
}

function readAuthorization(setting: string, reached: readonly string[]): [origin: string, header: string] {
  const [, address, variable] = /^(.+)=(\w+)$/.exec(setting) ?? [];
  if (!address || !variable) throw new UsageError('Write --authorize ORIGIN=VARIABLE, with the name of a variable.');
  const origin = onlyOrigin('authorize', address);
  if (!reached.includes(origin)) throw new UsageError(`Nothing is sent to ${origin}. Name it in --allow or --post.`);
  const header = process.env[variable]?.trim();
  // What was given as the variable's name may be the secret itself, so it is not printed.
  if (!header) throw new UsageError(`The variable that --authorize names for ${origin} is not set.`);
  if (/[^ -~]/.test(header)) throw new UsageError(`${variable} must be one line of plain ASCII text.`);
  return [origin, header];
}

async function loadActions(path: string | undefined): Promise<ActionTypes> {
  const actions = new ActionTypes();
  if (path === undefined) return actions;
  try {
    actions.add(((await import(pathToFileURL(resolve(path)).href)) as { default?: unknown }).default);
  } catch (error) {
    throw new UsageError(`The action types in "${path}" cannot be loaded: ${word(causeOf(error))}`);
  }
  return actions;
}

export async function readOptions(args: string[]): Promise<OfficeSettings & { invitation: string | undefined }> {
  const { values, positionals } = readArguments(args, OPTIONS);
  const [folder, ...others] = positionals;
  if (!folder || others.length > 0) throw new UsageError('Write: anabranch keep FOLDER, with one folder.');
  const origins = (values.allow ?? []).map((address) => onlyOrigin('allow', address));
  const reached = values.post === undefined ? origins : [...origins, originIn('post', values.post)];
  return {
    folder,
    origins,
    authorizations: new Map((values.authorize ?? []).map((setting) => readAuthorization(setting, reached))),
    postTo: values.post,
    invitation: values.join ?? (process.env.ANABRANCH_INVITATION || undefined),
    actions: await loadActions(values.actions),
  };
}
