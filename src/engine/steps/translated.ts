// The texts of a visit that hold values, in each of its workflow's other languages. They are filled in together with
// the original, so every language shows the same values. A text with no values is looked up when it is read.
import { evaluateExpression, fillTemplate, type Scope, toText } from '../../expression/index.js';
import { isObject, type Json } from '../../expression/json.js';
import type { Workflow, WorkflowNode } from '../../workflow/format.js';
import { sameJson } from '../../workflow/json.js';
import { hasText } from '../../workflow/optional.js';
import { dictionariesOf, languageFor, lookUp } from '../../workflow/texts/dictionary.js';
import type { Filled, Visit } from '../history.js';
import { compact } from '../run/records.js';

/** Nothing if the expression is blank, fails or gives no text. */
export function textFrom(expression: string | null | undefined, scope: Scope): string | undefined {
  if (!hasText(expression)) return undefined;
  try {
    const text = toText(evaluateExpression(expression, scope));
    return hasText(text) ? text : undefined;
  } catch {
    return undefined;
  }
}

type Translate = (text: Json | undefined) => string | undefined;

function fill(def: WorkflowNode, translate: Translate, scope: Scope): Filled {
  if (def.type === 'action') {
    const { title, message } = def.config?.inputs ?? {};
    return compact<Filled>({ title: textFrom(translate(title), scope), body: textFrom(translate(message), scope) });
  }
  const { title, body } = (def.type === 'human-task' && def.config) || {};
  const filled = body?.includes('${') ? fillTemplate(translate(body), scope) : undefined;
  return compact<Filled>({ title: textFrom(translate(title), scope), body: filled?.text, holes: filled?.holes });
}

/** A checklist's failure carries its item's label, which a step for each failure puts into its title. */
function withItemsTranslated(scope: Scope, translate: Translate): Scope {
  const { each } = scope;
  if (!isObject(each)) return scope;
  const translated = (value: Json) =>
    isObject(value) && typeof value['item'] === 'string' && typeof value['label'] === 'string'
      ? { ...value, label: translate(value['label']) ?? value['label'] }
      : value;
  return { ...scope, each: Object.fromEntries(Object.entries(each).map(([name, value]) => [name, translated(value)])) };
}

/** For a task or a `notify`. Empty if nothing differs in any language. */
export function fillTranslations(workflow: Workflow, def: WorkflowNode, scope: Scope): Pick<Visit, 'translated'> {
  if (languageFor(workflow, []) === undefined) return {};
  const inEach = [...dictionariesOf(workflow)].flatMap(([tag, dictionary]) => {
    const translate: Translate = (text) => (typeof text === 'string' ? lookUp(dictionary, text, def.id) : undefined);
    const orOriginal: Translate = (text) => translate(text) ?? (typeof text === 'string' ? text : undefined);
    const own = withItemsTranslated(scope, translate);
    const differs = own !== scope && !sameJson(own['each'], scope['each']);
    const filled = fill(def, differs ? orOriginal : translate, own);
    return Object.keys(filled).length > 0 ? [[tag, filled] as const] : [];
  });
  return inEach.length > 0 ? { translated: Object.fromEntries(inEach) } : {};
}
