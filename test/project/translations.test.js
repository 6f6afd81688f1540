import { readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { expect } from 'chai';
import { validateWorkflow } from '../../dist/lib/engine/index.js';
import { bestMatch } from '../../dist/lib/workflow/texts/languages.js';
import { BASE, taskIn, withTask } from '../links/codes.js';
import { pasted, Person } from '../links/people.js';
import { BODY, siteCheck, TITLE, withSpanish } from '../texts/sample.js';

const [ES, AR, EN] = [['es-MX', 'en'], ['ar'], ['en-GB']];
const codes = (workflow) => validateWorkflow(workflow).map(({ severity, code }) => `${severity} ${code}`);
const labels = ([field]) => [field.label, ...field.options.map(({ label }) => label)];
const started = (t, workflow = siteCheck()) => new Person(t, 'Sam').start(workflow, { site: 'Quay 4' });

async function openTask({ runtime }, languages) {
  const [task] = (await runtime.api.listTasks({ view: 'open' })).items;
  return runtime.api.getTask(task, undefined, languages);
}

async function answer(person, output, languages) {
  const { instanceId, visit, seen } = await openTask(person, languages);
  await person.runtime.api.answer(
    { id: crypto.randomUUID(), by: person.by, instanceId, visit, seen, output },
    languages,
  );
}

async function linkFrom({ runtime, instanceId, by }) {
  await runtime.issueLinks(instanceId, { by });
  const [{ key }] = (await runtime.listLinks(instanceId)).rows;
  return (await runtime.writeLink({ instanceId, key }, { base: BASE, from: by.name })).url;
}

const history = async ({ runtime, instanceId }, languages) =>
  (await runtime.api.listHistory(instanceId, {}, languages)).items;

describe('the choice of a language', () => {
  it('takes the exact tag, then the bare language, then another region, before the next wish', () => {
    expect(bestMatch(['en', 'pt', 'pt-BR'], ['PT-br'])).to.equal('pt-BR');
    expect(bestMatch(['en', 'pt-BR', 'pt'], ['pt-PT'])).to.equal('pt');
    expect(bestMatch(['en', 'pt-BR'], ['fr', 'pt-PT', 'en'])).to.equal('pt-BR');
    expect(bestMatch(['en', 'est'], ['es'])).to.equal(undefined);
  });
});

describe('the checks on translations', () => {
  it('pass a whole translation', () => expect(codes(siteCheck())).to.eql([]));

  const faults = [
    ['a title that cannot be read', { [TITLE]: 'Revisar la obra' }, 'error INVALID_TRANSLATION'],
    ['an unclosed hole', { [BODY]: 'Recorra ${context.site' }, 'error INVALID_TRANSLATION'],
    [
      'a value that the original does not show',
      { [BODY]: '${context.site} ${context.state}' },
      'error INVALID_TRANSLATION',
    ],
    ['a value that is left out', { [BODY]: 'Recorra la obra.' }, 'warning TRANSLATION_LACKS_VALUE'],
    ['a use that does not suit its answer', { [BODY]: '${context.site > 3}' }, 'error ANSWER_DOES_NOT_SUIT'],
    ['two options that now read alike', { Unsafe: 'Segura' }, 'warning DUPLICATE_OPTION_LABEL'],
    ['a blank text', { Safe: ' ' }, 'warning MISSING_TRANSLATION'],
    ['an outdated text', { Safe: { text: 'Bien', was: 'Fine' } }, 'warning MISSING_TRANSLATION'],
    ['a mistyped key', { Saef: 'Segura' }, 'warning UNUSED_TRANSLATION'],
    ['an entry that is no text', { Safe: 1 }, 'error INVALID_TRANSLATIONS'],
  ];
  faults.forEach(([what, entries, problem]) => {
    it('find '.concat(what), () => {
      expect(codes(withSpanish(entries))).to.eql([problem]);
      expect(validateWorkflow(withSpanish(entries))[0].message).to.include('Spanish');
    });
  });

  it('refuse a name in place of a tag, and too many languages', () => {
    expect(codes({ ...siteCheck(), language: 'English' })).to.eql(['error INVALID_LANGUAGE']);
    expect(codes({ ...siteCheck(), translations: { Spanish: {} } })).to.eql(['error INVALID_TRANSLATIONS']);
    const translations = Object.fromEntries(Array.from({ length: 51 }, (_, n) => [`es-${n}`, {}]));
    expect(codes({ ...siteCheck(), translations })).to.eql(['error INVALID_TRANSLATIONS']);
  });
});

describe('a translated workflow at work', () => {
  it('gives each reader the lists in their language, and finds a task by any', async (t) => {
    const { api } = (await started(t)).runtime;
    expect((await api.listWorkflows(ES))[0].name).to.equal('Revisión de obra');
    expect((await api.countInbox(undefined, undefined, AR)).workflows[0].name).to.equal('فحص الموقع');
    const [instance] = (await api.listInstances({ search: 'revision' }, ES)).items;
    expect(instance).to.deep.include({ title: 'Revisión de obra: Quay 4', steps: ['Revisar'] });
    const titleFor = async (languages) =>
      (await api.listTasks({ view: 'open', search: 'revisar' }, languages)).items[0].title;
    const titles = await Promise.all([ES, AR, ['fr'], ['en', 'es'], undefined].map(titleFor));
    expect(titles).to.eql(['Revisar Quay 4', 'فحص Quay 4', 'Check Quay 4', 'Check Quay 4', 'Check Quay 4']);
  });

  it('shows a task, its values and the earlier answers, under one fingerprint', async (t) => {
    const sam = await started(t);
    const task = await openTask(sam, ES);
    expect(task.body).to.equal('Recorra **Quay 4** (SC-12).');
    expect(task.holes.map(({ start, end }) => task.body.slice(start, end))).to.eql(['Quay 4']);
    expect(labels(task.fields)).to.eql(['Estado', 'Segura', 'Insegura']);
    const { translations: _, ...plain } = siteCheck();
    expect(task.seen).to.equal((await openTask(await started(t, plain))).seen);

    await answer(sam, { state: 'state0' }, ES);
    const next = await openTask(sam, AR);
    expect(next).to.include({ title: 'موافقة', body: 'اقرأ ما وُجد.' });
    expect(labels(next.inputFields)).to.eql(['النتيجة', 'آمن', 'غير آمن']);
    const { answers } = await sam.runtime.api.getEarlierAnswers(next, AR);
    expect(answers.map(({ step, fields }) => [step, fields[0].label]).at(-1)).to.eql(['فحص', 'الحالة']);
  });

  it('shows the original where a translation is out of date or fails, and a field’s own where it has one', async (t) => {
    const entries = {
      Safe: { text: 'Bien', was: 'Fine' },
      'Unsafe ## state': 'Peligrosa',
      [TITLE]: 'context.site * 2',
    };
    const task = await openTask(await started(t, withSpanish(entries)), ES);
    expect([task.title, ...labels(task.fields)]).to.eql(['Check Quay 4', 'Estado', 'Safe', 'Peligrosa']);
  });

  it('keeps the language of an answer from a copy, and the wording that was seen', async (t) => {
    const sam = await started(t);
    const amal = Object.assign(sam.meet('Amal'), { instanceId: sam.instanceId });
    const carry = async (from, to) => {
      const { blob } = await from.runtime.exportInstances([sam.instanceId]);
      await to.runtime.importFiles([new File([blob], 'check.json')]);
    };
    await carry(sam, amal);
    await answer(amal, { state: 'state1' }, AR);
    await carry(amal, sam);
    expect((await history(sam, EN))[1]).to.deep.include({
      by: 'Amal',
      title: 'Check Quay 4',
      language: 'ar',
      translated: { ar: { title: 'فحص Quay 4' } },
      output: { state: 'state1' },
    });
    await carry(sam, amal);
    expect((await history(amal, ES))[1]).to.include({ title: 'Revisar Quay 4', nodeName: 'Revisar', language: 'ar' });
  });

  it('records no language for a workflow that has only one', async (t) => {
    const sam = await started(t, { ...siteCheck(), translations: undefined });
    await answer(sam, { state: 'state0' }, ES);
    expect((await history(sam, ES))[1]).to.not.have.any.keys('language', 'translated');
  });

  it('translates a called workflow by its own translations', async (t) => {
    const call = { id: 'use', type: 'subflow', config: { call: 'site-check', inputs: { site: 'context.site' } } };
    const { nodes, edges } = siteCheck();
    const caller = {
      id: 'caller',
      name: 'Caller',
      nodes: [nodes[0], call, nodes[3]],
      edges: [
        { ...edges[0], target: 'use' },
        { ...edges[2], source: 'use' },
      ],
      workflows: [siteCheck()],
    };
    const task = await openTask(await started(t, caller), ES);
    expect([task.title, task.fields[0].label]).to.eql(['Revisar Quay 4', 'Estado']);
  });

  it('names a checklist’s failure in the title of its task, and stores the original', async (t) => {
    const workflow = withSpanish({ "'Mend ' += each.item.label": "'Reparar ' += each.item.label" });
    const [, check, mend] = workflow.nodes;
    Object.assign(check.config.outputs[0], { type: 'object', widget: 'checklist' });
    Object.assign(mend, { forEach: { in: 'context.state.failures' }, config: { title: "'Mend ' += each.item.label" } });
    const sam = await started(t, workflow);
    await answer(sam, { state: { results: { state0: 'fail', state1: 'pass' } } }, ES);
    expect((await openTask(sam, ES)).title).to.equal('Reparar Segura');
    expect((await openTask(sam, EN)).title).to.equal('Mend Safe');
  });

  it('translates a notice and a button', async (t) => {
    const workflow = withSpanish({ Stop: 'Parar', "'Stopped at ' += context.site": "'Parada en ' += context.site" });
    const inputs = { message: "'Stopped at ' += context.site" };
    workflow.nodes.push({ id: 'tell', type: 'action', name: 'Wait', config: { actionType: 'notify', inputs } });
    workflow.edges.push(
      { id: 'stop', source: 'check', target: 'tell', on: { button: 'Stop' } },
      { id: 'd', source: 'tell', target: 'end' },
    );
    const sam = await started(t, workflow);
    const { api } = sam.runtime;
    const { instanceId, visit, buttons } = await openTask(sam, ES);
    expect(buttons[0]).to.include({ label: 'Parar', step: 'Revisar' });
    const told = new Promise((resolve) => sam.runtime.subscribe(({ notices }) => notices.length > 0 && resolve()));
    await api.press({ id: crypto.randomUUID(), instanceId, visit, edgeId: 'stop', output: {} }, ES);
    await told;
    expect((await api.listNotices(ES))[0]).to.include({ title: 'Esperar', message: 'Parada en Quay 4' });
    expect((await api.listNotices(EN))[0]).to.include({ title: 'Wait', message: 'Stopped at Quay 4' });
    const pressed = (await history(sam, ES)).find(({ note }) => note === 'pressed');
    expect([pressed.language, pressed.message.params.label]).to.eql(['es', 'Parar']);
  });
});

describe('a link to a translated task', () => {
  it('opens in its recipient’s language, which the reply records', async (t) => {
    const sam = await started(t);
    const { api } = sam.meet('Inés').runtime;
    const taskId = await api.receiveLink(await linkFrom(sam));
    const task = await api.getLinkTask(taskId, ES);
    expect(task).to.include({
      title: 'Revisar Quay 4',
      workflowName: 'Revisión de obra',
      body: 'Recorra **Quay 4** (SC-12).',
    });
    expect(labels(task.fields)).to.eql(['Estado', 'Segura', 'Insegura']);
    expect((await api.getLinkTask(taskId, ['fr'])).title).to.equal('Check Quay 4');
    await api.answerLinkTask({ id: crypto.randomUUID(), taskId, name: 'Inés', output: { state: 'state0' } }, ES);
    await sam.runtime.importFiles([pasted((await api.writeReply(taskId, { base: BASE })).url)]);
    expect((await history(sam, EN))[1]).to.include({ by: 'Inés', language: 'es' });
  });

  it('is refused if a translation’s holes lie outside its text', async (t) => {
    const sam = await started(t);
    const link = await linkFrom(sam);
    const task = taskIn(link);
    task.shown.translated.es.holes[0].end = 999;
    const refusal = await sam.runtime.receiveLink(withTask(link, task)).catch((error) => error);
    expect(refusal).to.be.an('error');
  });

  it('stays under 2,000 characters for a ballot in four languages', async (t) => {
    const vote = JSON.parse(readFileSync(new URL('../../public/examples/board-vote.json', import.meta.url)));
    const title = (words) => `'${words} ' += each.member += ': ' += context.motion`;
    const keys = ['Board vote', vote.nodes[1].config.title, 'Your vote', 'For', 'Against', 'Abstain', 'Comment'];
    const dictionary = (...texts) => Object.fromEntries(keys.map((key, at) => [key, texts[at]]));
    const translations = {
      es: dictionary(
        'Votación de la junta',
        title('Voto de'),
        'Su voto',
        'A favor',
        'En contra',
        'Abstención',
        'Comentario',
      ),
      de: dictionary(
        'Vorstandsabstimmung',
        title('Stimme von'),
        'Ihre Stimme',
        'Dafür',
        'Dagegen',
        'Enthaltung',
        'Kommentar',
      ),
      ar: dictionary('تصويت المجلس', title('صوت'), 'صوتك', 'موافق', 'معارض', 'ممتنع', 'تعليق'),
    };
    const sam = await new Person(t, 'Sam').start(
      { ...vote, translations },
      {
        motion: 'That the board spend up to 48,000 on mending the roof of the east hall before winter',
        background: 'Three builders have quoted. The surveyor prefers the second, whose price includes new gutters.',
        members: ['Annabel Fairweather', 'Ben'],
        closes: '2030-02-01',
      },
    );
    const link = await linkFrom(sam);
    t.diagnostic(`${link.length} characters`);
    expect(link.length).to.be.below(2000);
    expect(Object.keys(taskIn(link).shown.translated)).to.eql(['en', 'es', 'de', 'ar']);
  });
});
