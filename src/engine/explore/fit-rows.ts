// The search reads no list, and makes up the rows that are picked. These are made to pass a picker's `rowIf`.
import { evaluateExpression, type Scope, syntaxOf, type Term } from '../../expression/index.js';
import { getOwn, isList, type Json, type JsonObject } from '../../expression/json.js';
import { type Field, kindOf } from '../../workflow/fields/field.js';
import { isCell, isListRow } from '../../workflow/fields/list-row.js';
import { partsOfPath, readLiteral, readPath } from '../../workflow/source.js';

function valueOf(term: Term, scope: Scope): Json | undefined {
  try {
    return readLiteral(term) ?? evaluateExpression(readPath(term), scope);
  } catch {
    return undefined;
  }
}

/** The cells that a condition fixes by tests such as `row.site == form.site`, joined by "and". */
function cellsFixedBy(term: Term | undefined, scope: Scope): JsonObject {
  if (term?.kind !== 'operations') return {};
  const operands = [term.first, ...term.rest.map(({ operand }) => operand)];
  if (term.rest.every(({ operator }) => operator === '&&')) {
    return Object.fromEntries(operands.flatMap((operand) => Object.entries(cellsFixedBy(operand, scope))));
  }
  const cell = operands.find((operand) => partsOfPath(operand)?.[0] === 'row');
  const [column, other] = [partsOfPath(cell)?.[1], operands.find((operand) => operand !== cell)];
  const value = other && operands.length === 2 && term.rest[0]?.operator === '==' ? valueOf(other, scope) : undefined;
  return column !== undefined && isCell(value) ? { [column]: value } : {};
}

export function withFittingRows(fields: readonly Field[], answer: JsonObject, scopeOf: () => Scope): JsonObject {
  let form = answer;
  for (const field of fields.filter((each) => each.rowIf && kindOf(each) === 'picker')) {
    const cells = cellsFixedBy(syntaxOf(field.rowIf ?? ''), { ...scopeOf(), form });
    const fit = (row: Json) => (isListRow(row) && !field.rows ? { ...row, ...cells } : row);
    const value = getOwn(form, field.name) ?? null;
    form = { ...form, [field.name]: isList(value) ? value.map(fit) : fit(value) };
  }
  return form;
}
