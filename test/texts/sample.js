// A small inspection in English, with translations into Spanish and Arabic.
const TITLE = "'Check ' += context.site";
const BODY = 'Walk round **${context.site}** (SC-12).';

const TEXTS = [
  ['Site check', 'Revisión de obra', 'فحص الموقع'],
  ['Asked for', 'Solicitada', 'تم الطلب'],
  ['Site', 'Obra', 'الموقع'],
  ['Check', 'Revisar', 'فحص'],
  [TITLE, "'Revisar ' += context.site", "'فحص ' += context.site"],
  [BODY, 'Recorra **${context.site}** (SC-12).', 'تجوّل في **${context.site}** (SC-12).'],
  ['State', 'Estado', 'الحالة'],
  ['Safe', 'Segura', 'آمن'],
  ['Unsafe', 'Insegura', 'غير آمن'],
  ['Approve', 'Aprobar', 'موافقة'],
  ['Read what was found.', 'Lea lo encontrado.', 'اقرأ ما وُجد.'],
  ['Found', 'Encontrado', 'النتيجة'],
  ['Decision', 'Decisión', 'القرار'],
  ['Go ahead', 'Adelante', 'المتابعة'],
  ['Wait', 'Esperar', 'الانتظار'],
  ['Filed', 'Archivada', 'تمت الأرشفة'],
];

const choice = (name, label, ...labels) => ({
  name,
  label,
  required: true,
  widget: 'radio',
  options: labels.map((each, index) => ({ label: each, value: `${name}${index}` })),
});

export const siteCheck = () => ({
  id: 'site-check',
  name: 'Site check',
  language: 'en',
  defaults: { freshRounds: true },
  nodes: [
    {
      id: 'start',
      type: 'start',
      name: 'Asked for',
      config: { inputs: [{ name: 'site', label: 'Site', required: true }] },
    },
    {
      id: 'check',
      type: 'human-task',
      name: 'Check',
      config: { title: TITLE, description: 'Check', body: BODY, outputs: [choice('state', 'State', 'Safe', 'Unsafe')] },
    },
    {
      id: 'approve',
      type: 'human-task',
      name: 'Approve',
      config: {
        description: 'Read what was found.',
        inputs: { Found: 'context.state' },
        outputs: [choice('decision', 'Decision', 'Go ahead', 'Wait')],
      },
    },
    { id: 'end', type: 'end', name: 'Filed' },
  ],
  edges: [
    { id: 'a', source: 'start', target: 'check' },
    { id: 'b', source: 'check', target: 'approve' },
    { id: 'c', source: 'approve', target: 'end' },
  ],
  translations: {
    es: Object.fromEntries(TEXTS.map(([text, es]) => [text, es])),
    ar: Object.fromEntries(TEXTS.map(([text, , ar]) => [text, ar])),
  },
});

/** The sample with these Spanish entries in place of its own. */
export function withSpanish(entries, workflow = siteCheck()) {
  return { ...workflow, translations: { ...workflow.translations, es: { ...workflow.translations.es, ...entries } } };
}

export { BODY, TITLE };
