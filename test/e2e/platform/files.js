import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** The paths of a built app's files, as they are in its addresses. */
export const builtFiles = (folder) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((path) => statSync(join(folder, path)).isFile())
    .map((path) => path.replaceAll('\\', '/'))
    .filter((path) => path !== 'service-worker.js')
    .sort();

/** The paths of the files that the service worker holds. */
export const savedFiles = (page) =>
  page.evaluate(async () => {
    const held = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
    return held
      .flat()
      .map(({ url }) => new URL(url).pathname.slice(location.pathname.length))
      .sort();
  });

/** Turns a built app into a next version that shares no script or stylesheet with it. The old files are gone. */
export function publishNextVersion(folder) {
  const read = (path) => readFileSync(join(folder, path), 'utf8');
  const revision = () => createHash('md5').update(read('index.html')).digest('hex');
  const assets = readdirSync(join(folder, 'assets'));
  const rename = (text) => assets.reduce((all, name) => all.replaceAll(name, name.replace(/\.\w+$/, '-next$&')), text);
  const oldRevision = revision();
  for (const path of ['index.html', 'service-worker.js', ...assets.map((name) => `assets/${name}`)]) {
    const text = read(path);
    rmSync(join(folder, path));
    writeFileSync(join(folder, rename(path)), rename(text).replace(oldRevision, revision));
  }
}
