// Makes the workflow's JSON Schema from the members that src/workflow declares.
import { fileURLToPath } from 'node:url';
import { parseSync, runnerImport, Visitor } from 'vite';

const source = (path) => fileURLToPath(new URL(`../../src/workflow/${path}`, import.meta.url));

/**
 * A member's description is the comment above it, so that one text serves readers of the source, of the types and of
 * the schema, and the app loads none of it. This plugin puts each such comment on its member while the source loads.
 */
const commentsAsDescriptions = {
  name: 'comments-as-descriptions',
  enforce: 'pre',
  transform(code, id) {
    if (!id.includes('/src/workflow/')) return undefined;
    const { program, comments } = parseSync(id, code);
    const edits = [];
    new Visitor({
      Property({ start, value, shorthand, key }) {
        const comment = comments.findLast(({ end }) => end <= start);
        if (!comment?.value.startsWith('*') || code.slice(comment.end, start).trim() !== '') return;
        const description = JSON.stringify(comment.value.replaceAll(/(?:^|\n)\s*\*\s*/g, ' ').trim());
        edits.push([value.start, `${shorthand ? `${key.name}: ` : ''}{ ...`]);
        edits.push([value.end, `, description: ${description} }`]);
      },
    }).visit(program);
    return edits
      .toSorted(([a], [b]) => b - a)
      .reduce((text, [at, insert]) => text.slice(0, at) + insert + text.slice(at), code);
  },
};

async function load(path) {
  return (await runnerImport(source(path), { plugins: [commentsAsDescriptions] })).module;
}

const reference = (name) => ({ $ref: `#/definitions/${name}` });

/** The format treats null like an absent member. */
function orNull(schema) {
  if (schema.enum) return { ...schema, enum: [...schema.enum, null] };
  return schema.type ? { ...schema, type: [schema.type, 'null'].flat() } : schema;
}

function schemaOf({ json, members, items }) {
  const entries = Object.entries(members ?? {});
  const required = entries.filter(([, { isRequired }]) => isRequired).map(([name]) => name);
  const properties = entries.map(([name, { shape, isRequired, description }]) => [
    name,
    { ...(description && { description }), ...(isRequired ? schemaOf(shape) : orNull(schemaOf(shape))) },
  ]);
  return {
    ...(required.length > 0 && { required }),
    ...json,
    ...(members && { properties: Object.fromEntries(properties) }),
    ...(items && !json.items && { items: schemaOf(items) }),
  };
}

export async function makeJsonSchema() {
  const { WORKFLOW_MEMBERS } = await load('schema/workflow.ts');
  const { NODE_TYPES } = await load('node-types/index.ts');
  const { FIELD_MEMBERS } = await load('fields/declaration.ts');
  const { FIELD_KINDS } = await load('fields/kinds.ts');
  const objectOf = (members) => schemaOf({ json: { type: 'object' }, members });

  const workflow = objectOf(WORKFLOW_MEMBERS);
  workflow.properties.nodes.items.allOf = Object.keys(NODE_TYPES).map((type) => ({
    if: { required: ['type'], properties: { type: { const: type } } },
    // oxlint-disable-next-line unicorn/no-thenable -- a keyword of JSON Schema
    then: { properties: { config: reference(type) } },
  }));
  const field = objectOf(FIELD_MEMBERS);
  const widgets = Object.values(FIELD_KINDS).flatMap(({ declared }) => declared.widget ?? []);
  field.properties.widget.examples = ['text', 'select', ...widgets];
  const configs = Object.entries(NODE_TYPES).map(([type, { config }]) => [type, orNull(schemaOf(config))]);

  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'Anabranch workflow',
    description:
      'For completion and type checks in an editor. Only `anabranch validate` checks how the parts fit together. Null counts as absent, and unknown members are kept.',
    ...workflow,
    definitions: { ...Object.fromEntries(configs), field },
  };
}
