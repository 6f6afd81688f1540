// Why a BPMN file is refused, and the notes on its elements. Each note follows its element's name.
import { formatList } from '../language.js';
import type { Message, Say } from '../message.js';
import { t } from '../t.js';

type Text = { text: string };
type Parts = { parts: readonly string[] };

export const bpmn = {
  'bpmn.notBpmn': () => t('The file is not BPMN 2.0. Export the diagram from its tool as BPMN 2.0 XML.'),
  'bpmn.noProcess': () => t('The file has no process with any steps. Export a diagram that has one.'),
  'bpmn.doctype': () =>
    t('The file has a DOCTYPE or entities, which BPMN does not use. Export it again from its tool, or remove them.'),
  'bpmn.encoding': (p: { encoding: string }) => t('The file cannot be read as {encoding} text. Save it as UTF-8.', p),
  'bpmn.malformed': (p: { line: number; cause: Message }, say: Say) =>
    t('The XML is damaged at line {line} ({cause}). Export it again from its tool.', {
      line: p.line,
      cause: say(p.cause),
    }),
  'bpmn.mostlyUnreadable': (p: { limit: number }) =>
    t(
      'More than {limit, number} parts of the file are not BPMN 2.0. Export it again from its tool as BPMN 2.0 XML.',
      p,
    ),
  'bpmn.tooMany': (p: { part: string; limit: number }) =>
    t(
      '{part, select, processes {The file has more than {limit, number} processes.} subprocessDepth {The file has more than {limit, number} subprocesses inside each other.} steps {The file would make more than {limit, number} steps.} other {The file has more than {limit, number} elements.}} Split it into several.',
      p,
    ),
  'bpmn.cannotExport': (p: { cause: Message }, say: Say) =>
    t('The workflow cannot be drawn as BPMN until this is mended. {cause}', { cause: say(p.cause) }),

  'bpmn.unreadable': (p: { line: number; cause: string }) =>
    t(
      'Something at line {line} of the file could not be read, and is left out ({cause}). Compare the workflow with the diagram.',
      p,
    ),
  'bpmn.unresolved': (p: { id: string }) => t('It refers to “{id}”, which is not in the file. Check its settings.', p),
  'bpmn.unsupported': (p: Parts) =>
    t('Anabranch has nothing like {parts}, so that is left out. Add steps that do the same, if you need it.', {
      parts: formatList(p.parts),
    }),
  'bpmn.leftOut': (p: Parts) => t('Settings for another tool are left out: {parts}.', { parts: formatList(p.parts) }),
  'bpmn.data': () =>
    t('Data objects and stores are left out. Ask for the document or the value in the form of a task.'),
  'bpmn.messageFlow': (p: { other: string }) =>
    t(
      'The message flow to or from “{other}” is left out. Each pool runs by itself, so someone has to pass the message on.',
      p,
    ),
  'bpmn.looseFlow': () =>
    t('This flow does not connect two steps of its process, and is left out. Draw the path again.'),
  'bpmn.looseBoundary': () =>
    t(
      'This boundary event is attached to no activity, and is left out. Add it to a step as a time limit or an interruption.',
    ),
  'bpmn.linkNowhere': () =>
    t(
      'No link event of the same name takes this link, so its path ends here. Connect it to the step where it goes on.',
    ),
  'bpmn.noBeginning': () => t('It does not have one clear place to begin. Connect its start to its first step.'),

  'bpmn.expression': (p: Text) =>
    t('“{text}” cannot be translated, and is left out. A path with it is never taken. Write it again here.', p),
  'bpmn.conditionIgnored': (p: Text) => t('The condition “{text}” has no effect on this flow, and is left out.', p),
  'bpmn.choiceByHand': () =>
    t('The diagram has no conditions that can be worked out here, so a person chooses the way.'),
  'bpmn.activation': (p: Text) =>
    t('The rule “{text}” for when to go on cannot be translated. Choose here how many must arrive.', p),
  'bpmn.race': () =>
    t('An event-based gateway can only wait for a message, a signal or a timer here. Check how this path is taken.'),
  'bpmn.quantity': () => t('It takes or sends several tokens at once, and here only one. Draw a path for each.'),

  'bpmn.action': (p: { type: string }) =>
    t('It is now an action of the type “{type}”. A person does it, unless the app is given that type.', p),
  'bpmn.script': () =>
    t(
      'Its script is kept, but the app runs no scripts. A person does this step, unless the app is given the action type “script”.',
    ),
  'bpmn.serviceByHand': () => t('The diagram names no program for this, so it is a task for a person.'),
  'bpmn.callByHand': () => t('Its steps are not in the file, so it is one task for a person.'),
  'bpmn.callUnknown': () =>
    t('It does not name one process to call, so it is a task for now. Replace it with a step that uses a workflow.'),
  'bpmn.callElsewhere': (p: { called: string }) =>
    t(
      'It shares all variables with “{called}”, which is not in the file. Publish that workflow, and choose here which values go in and out.',
      p,
    ),
  'bpmn.adHoc': () =>
    t(
      'In an ad hoc subprocess people choose what to do. Here all its steps begin at once, and each is done once. Add a question if people are to choose.',
    ),
  'bpmn.candidateUsers': (p: { users: string }) =>
    t('A task is for one person or for groups, so the candidates {users} are left out. Put them in a group.', p),
  'bpmn.followUp': () => t('Its follow-up date is left out. The task shows in the inbox at once.'),
  'bpmn.priority': (p: { given: string; priority: number }) =>
    t('Priorities go from 0 to 100, so {given} is now {priority}.', p),
  'bpmn.formElsewhere': (p: { form: string }) => t('Its form “{form}” is not in the file. Add the questions here.', p),
  'bpmn.formUnreadable': () => t('Its form cannot be read. Add the questions here.'),
  'bpmn.formPart': (p: { field: string; part: string }) =>
    t('“{part}” of the field “{field}” has no equivalent, and is left out. Set the question up here.', p),
  'bpmn.startTexts': () => t('The texts and read-only fields of its form are left out.'),
  'bpmn.nestedTarget': (p: { name: string }) =>
    t(
      'Its mapping to “{name}” is left out, because only a whole value can be saved. Save it under a name with no dot.',
      p,
    ),
  'bpmn.inputsShared': () => t('Its inputs are saved for the whole workflow, and not only for the steps inside it.'),
  'bpmn.outputsShared': () =>
    t('All that it gives back is saved for the whole workflow, and not only its output mappings.'),
  'bpmn.asksFor': (p: { names: readonly string[] }) =>
    t('The diagram reads {names} without saying who gives that, so it is asked for here.', {
      names: formatList(p.names),
    }),
  'bpmn.staysWithItem': (p: { name: string }) =>
    t(
      'Each item keeps its own “{name}”, but a step outside reads it. Collect the answers into a list, and read that.',
      p,
    ),
  'bpmn.typeOverwritten': () =>
    t('Its event would overwrite the variable “type”. Choose here which of its values to save.'),

  'bpmn.cardinality': (p: { count: string; limit: number }) =>
    t('It is to run {count} times, which is no whole number from 0 to {limit, number}. Give it a list here.', p),
  'bpmn.completion': (p: Text) =>
    t(
      'The completion condition “{text}” cannot be translated, so it waits for everything. Choose here when it goes on.',
      p,
    ),
  'bpmn.behavior': () =>
    t('It throws events as its instances finish, which is left out. Send a signal from inside each item.'),
  'bpmn.itemsByHand': () =>
    t('The diagram does not say what it is repeated for, so a person is asked for the list first.'),
  'bpmn.loopByHand': () => t('The diagram has no condition for its loop, so a person is asked whether to repeat it.'),
  'bpmn.compensationRepeated': () =>
    t('It can run several times, but is undone only once here. Add steps that undo each run.'),
  'bpmn.compensationHandler': () => t('It leads to no single task that undoes the activity. Add the steps that do.'),
  'bpmn.compensationWaits': () => t('Here it waits until everything has been undone.'),
  'bpmn.handlerUnused': () => t('Nothing asks for this compensation, so it is left out.'),

  'bpmn.startByHand': (p: { kind: string }) =>
    t(
      'The workflow does not start on this {kind, select, Timer {timer} Message {message} Signal {signal} other {event}} by itself. A person or a program starts it.',
      p,
    ),
  'bpmn.timerStart': (p: Text) =>
    t('The timer “{text}” does not start the workflow. Give it a schedule, or start it by hand.', p),
  'bpmn.severalStarts': (p: { starts: readonly string[] }) =>
    t('A workflow has one start, so a person then chooses among {starts}.', { starts: formatList(p.starts) }),
  'bpmn.timer': (p: Text) =>
    t('The time “{text}” cannot be read. Give it here in days, hours or minutes, or as a date.', p),
  'bpmn.timerByHand': (p: Text) =>
    p.text === ''
      ? t('The timer has no time, so a person says when it is up.')
      : t('The time “{text}” is in words, so a person says when it is up.', p),
  'bpmn.timerFromWords': (p: Text) => t('The timer has no formal time, so it is set from the words “{text}”.', p),
  'bpmn.timerDate': () => t('A timer that leaves its step open needs a fixed duration. Give it one here.'),
  'bpmn.secondTimer': () => t('A step has only one time limit, and this is a second. Keep the one that comes first.'),
  'bpmn.cycleInFlow': () => t('A wait cannot repeat, so it waits once. Use a reminder on a step, or draw a loop.'),
  'bpmn.eventByHand': () => t('The diagram does not say what to wait for, so a person reports that it has happened.'),
  'bpmn.eventKind': (p: { kind: string }) =>
    t('An event of the kind “{kind}” has no equivalent in this place. Add steps that do the same.', p),
  'bpmn.button': (p: { button: string }) => t('A person reports it with the button “{button}”.', p),
  'bpmn.anyFailure': (p: { code: string }) =>
    t('An action gives no error code, so any failure takes this path, and not only “{code}”.', p),
  'bpmn.payload': () => t('The values that come with this message stay in the history. Later steps cannot read them.'),
  'bpmn.correlation': () => t('Its correlation key is left out, because an event is sent to one instance.'),
  'bpmn.signalStays': (p: { signal: string }) => t('The signal “{signal}” reaches only its own instance.', p),
  'bpmn.conditional': () =>
    t('Its condition is tested when the wait begins, and again after each step that lists a value which it reads.'),
  'bpmn.inEveryItem': () =>
    t(
      'It lies in a step that runs for several items at once, and would be set off in all of them. Take the items one at a time.',
    ),
  'bpmn.terminateBeside': () =>
    t(
      'It does not end an event subprocess that is running beside it. Have it raise an error, and end the workflow on that.',
    ),

  'bpmn.keptUnreadable': () =>
    t(
      'The settings that Anabranch stored with it are damaged, so it has only what the diagram says. Check its form and rules.',
    ),
  'bpmn.keptOtherKind': () =>
    t('It was changed to another kind of step after the export, so its form and rules are left out. Set it up again.'),
};
