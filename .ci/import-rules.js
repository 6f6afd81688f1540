import { posix } from 'node:path';
import { parseSync } from 'vite';

const PURE = ['src/messages', 'src/expression', 'src/workflow', 'src/engine', 'src/snapshot'];
const PURE_LIBRARIES = /^(@noble\/hashes|big\.js|fflate|jsonc-parser|tinyqueue|valibot)(\/|$)/;

/** What each folder may import besides itself: the folders above it, and libraries that suit its thread. */
const LAYERS = [
  { folder: 'src/messages', folders: [], allows: () => false },
  { folder: 'src/expression', folders: ['src/messages'], allows: (library) => library === 'big.js' },
  ...PURE.slice(2).map((folder, index) => ({
    folder,
    folders: PURE.slice(0, index + 2),
    allows: (library) => PURE_LIBRARIES.test(library),
  })),
  {
    folder: 'src/sheets',
    folders: PURE,
    allows: (library) => /^(fflate|papaparse|read-excel-file\/universal)$/.test(library),
  },
  {
    folder: 'src/formats',
    folders: [...PURE, 'src/sheets'],
    allows: (library) => /^(bpmn-moddle|lezer-feel|moddle-xml)$/.test(library),
  },
  { folder: 'src/crypto', folders: PURE.slice(0, 3), allows: (library) => library.startsWith('@noble/hashes/') },
  { folder: 'src/actions', folders: [...PURE, 'src/crypto'], allows: () => false },
  { folder: 'src/protocol', folders: [...PURE, 'src/crypto', 'src/actions'], allows: () => false, typesOnly: true },
  {
    folder: 'src/runtime',
    folders: [...PURE, 'src/sheets', 'src/crypto', 'src/actions', 'src/protocol'],
    allows: (library) => PURE_LIBRARIES.test(library),
  },
  {
    folder: 'src/team',
    folders: [...PURE, 'src/crypto', 'src/actions', 'src/protocol', 'src/runtime'],
    allows: (library) => PURE_LIBRARIES.test(library),
  },
  {
    folder: 'worker',
    folders: [...PURE, 'src/crypto', 'src/actions', 'src/protocol', 'src/runtime', 'src/team'],
    allows: (library) => !/^(node:|@?lit|workbox-window)/.test(library),
  },
  {
    folder: 'src/app',
    folders: [...PURE, 'src/formats', 'src/crypto', 'src/protocol'],
    allows: (library, file) =>
      library.startsWith('workbox-') ? isIn('src/app/offline', file) : !/^(node:|dexie)/.test(library),
  },
  {
    folder: 'src/cli',
    folders: [...PURE, 'src/formats', 'src/crypto', 'src/actions', 'src/protocol', 'src/runtime', 'src/team'],
    allows: (library) => /^(node:|node-sqlite3-wasm$|sirv$)/.test(library),
  },
];

const isIn = (folder, path) => path.startsWith(`${folder}/`);

export function listImports(file, text) {
  const { staticImports, staticExports, dynamicImports } = parseSync(file, text).module;
  const reexports = staticExports.flatMap(({ entries }) => entries).filter((entry) => entry.moduleRequest);
  return [
    ...staticImports.map(({ moduleRequest, entries }) => ({
      source: moduleRequest.value,
      isType: entries.length > 0 && entries.every(({ isType }) => isType),
    })),
    ...reexports.map(({ moduleRequest, isType }) => ({ source: moduleRequest.value, isType })),
    // The command loads the host's own module by its path, and that is no part of the layering.
    ...dynamicImports
      .filter(({ moduleRequest: { start } }) => !text.startsWith('pathToFileURL(', start))
      .map(({ moduleRequest: { start, end } }) => ({ source: text.slice(start + 1, end - 1) })),
  ];
}

/** The imports of a source file that break the layering, as messages. `file` is its path from the project's root. */
export function findBreaches(file, text) {
  const layer = LAYERS.find(({ folder }) => isIn(folder, file));
  if (!layer) return [`${file} is in no known folder`];
  return listImports(file, text).flatMap(({ source, isType }) => {
    const target = posix.join(posix.dirname(file), source);
    const isOwn = isIn(layer.folder, target);
    const isAllowed = source.startsWith('.')
      ? isOwn || layer.folders.some((folder) => isIn(folder, target))
      : layer.allows(source, file);
    if (!isAllowed) return [`${file} may not import ${source}`];
    return layer.typesOnly && !isType && !isOwn ? [`${file} may import only types from ${source}`] : [];
  });
}
