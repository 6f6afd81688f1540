// Ties what was converted to what the device already has, and keeps it apart from what only has the same id.
import { isObject, type Json } from '../expression/json.js';
import { isFact, type Message } from '../messages/message.js';
import { awaits, idOfAwaitedList } from '../workflow/fields/awaited-list.js';
import type { Workflow } from '../workflow/format.js';
import type { Conversion } from './conversion.js';

type Revive = (key: string, value: Json) => unknown;

const revised = <T>(value: T, revive: Revive) => JSON.parse(JSON.stringify(value), revive) as T;

function fileWantedBy(message: Message): string | undefined {
  const cause = isFact(message) ? message.params?.['cause'] : undefined;
  const file = isFact(cause) && cause.code === 'xlsform.file' ? cause.params?.['file'] : undefined;
  return typeof file === 'string' ? file.replace(/\.\w+$/, '') : undefined;
}

/** Pickers that wait for a file take the list of its name, and the notes that ask for that file go. */
export function withLists(conversion: Conversion, lists: readonly { id: string; name: string }[]): Conversion {
  const listFor = (id: string) => lists.find(({ name }) => awaits(id, name));
  const isOpen = ({ message }: { message: Message }) => !listFor(idOfAwaitedList(fileWantedBy(message) ?? '', ''));
  const link: Revive = (key, value) =>
    key === 'list' && typeof value === 'string' ? (listFor(value)?.id ?? value) : value;
  return {
    notes: conversion.notes.filter(isOpen),
    workflows: conversion.workflows.map((workflow) =>
      workflow.importNotes
        ? { ...revised(workflow, link), importNotes: workflow.importNotes.filter(isOpen) }
        : workflow,
    ),
  };
}

/** Gives workflows other ids, also where they are called or carried. */
export function withIds(workflow: Workflow, ids: ReadonlyMap<string, string>): Workflow {
  const renamed = (id: Json | undefined) => (typeof id === 'string' && ids.get(id)) || id;
  const called = revised(workflow, (_, node) => {
    const config = isObject(node) && node['type'] === 'subflow' ? node['config'] : undefined;
    return isObject(node) && isObject(config)
      ? { ...node, config: { ...config, call: renamed(config['call']) } }
      : node;
  });
  const own = (each: Workflow) => ({ ...each, id: ids.get(each.id) ?? each.id });
  const carried = called.workflows?.map(own).toSorted((a, b) => (a.id < b.id ? -1 : 1));
  return revised({ ...own(called), workflows: carried }, (_, value) => value);
}
