const SOURCE = 'src/app/embed/public.ts';
const BUILT = 'dist/elements/index.js';

/** The manifest is made from the declarations, and has to name the file that a page loads. */
const nameBuiltFile = {
  name: 'name-built-file',
  packageLinkPhase({ customElementsManifest: manifest }) {
    const [module] = JSON.parse(JSON.stringify(manifest.modules).replaceAll(SOURCE, BUILT));
    const elements = module.declarations.filter(({ tagName }) => tagName);
    module.exports = [
      ...module.exports.filter(
        ({ kind, name }) => kind === 'js' && module.declarations.some((known) => known.name === name),
      ),
      ...elements.map(({ tagName, name }) => ({
        kind: 'custom-element-definition',
        name: tagName,
        declaration: { name, module: BUILT },
      })),
    ];
    manifest.modules = [module];
  },
};

export default { globs: [SOURCE], outdir: 'dist/elements', packagejson: false, plugins: [nameBuiltFile] };
