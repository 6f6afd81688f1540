// One run of WebKitGTK: a virtual screen, the window on it, and WebKitWebDriver.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { WebDriver } from 'selenium-webdriver';
import { Executor, HttpClient } from 'selenium-webdriver/http/index.js';
import { waitForServer } from 'selenium-webdriver/http/util.js';
import { findWebKit } from '../browsers.js';
import { freePort } from '../free-port.js';

const WINDOW = fileURLToPath(new URL('window.py', import.meta.url));
const PATIENCE = 60_000;

/** A virtual screen has no graphics card, and no desktop's services. */
const NO_DESKTOP = {
  GDK_BACKEND: 'x11',
  GSETTINGS_BACKEND: 'memory',
  LIBGL_ALWAYS_SOFTWARE: '1',
  NO_AT_BRIDGE: '1',
  WEBKIT_DISABLE_COMPOSITING_MODE: '1',
  WEBKIT_DISABLE_DMABUF_RENDERER: '1',
};

/** Runs a program, and passes each line that it prints to `onLine`. */
function run(program, args, env = {}, onLine = () => {}) {
  const child = spawn(program, args, { env: { ...process.env, ...env }, stdio: ['ignore', 'pipe', 'pipe'] });
  const [lines, errorLines] = [child.stdout, child.stderr].map((output) => createInterface(output).on('line', onLine));
  let errors = '';
  errorLines.on('line', (line) => (errors += `\n${line}`));
  // A test that dies must leave no browser behind.
  const kill = () => child.kill();
  process.once('exit', kill);
  const closed = once(child, 'close').finally(() => process.off('exit', kill));
  return {
    id: child.pid,
    /** The next line that matches. */
    says: (pattern) =>
      new Promise((resolve, reject) => {
        lines.on('line', (line) => pattern.test(line) && resolve(line));
        closed.then(() => reject(new Error(`${program} has ended.${errors}`)), reject);
      }),
    /** Resolves once it has ended, and so has every process that shares its output. */
    async stop() {
      kill();
      await closed;
    },
  };
}

export class Session {
  /** Selenium's driver. */
  driver;
  /** The X display that the window is on. */
  display;
  #programs = findWebKit();
  #screen;
  #window;
  #windowAddress;
  #driverServer;

  /** Starts WebKit on the `profile` folder. `onLine` hears each line that `window.py` prints. */
  async start({ profile, downloads, colorScheme, language, onLine }) {
    if (!this.#programs) throw new Error('WebKitGTK was not found. docs/testing.md names the packages to install.');
    this.#screen = run(this.#programs.xvfb, ['-displayfd', '1', '-screen', '0', '1280x2400x24', '-nolisten', 'tcp']);
    this.display = `:${await this.#screen.says(/^\d+$/)}`;
    this.#windowAddress = `127.0.0.1:${await freePort()}`;
    const env = {
      DISPLAY: this.display,
      GTK_THEME: `Adwaita:${colorScheme}`,
      WEBKIT_INSPECTOR_SERVER: this.#windowAddress,
    };
    this.#window = run(
      this.#programs.python,
      [WINDOW, profile, downloads, language],
      { ...NO_DESKTOP, ...env },
      onLine,
    );
    await this.#window.says(/^READY/);
    await this.#drive();
  }

  async stop() {
    await this.#driverServer?.stop();
    await this.#window?.stop();
    await this.#screen?.stop();
  }

  /** WebKit ends its WebDriver session along with its network process. The page lives on, so a new one takes it over. */
  async killNetworkProcess() {
    const released = this.#window.says(/^RELEASED/);
    const id = execFileSync('pgrep', ['--parent', String(this.#window.id), 'WebKitNetwork'], { encoding: 'utf8' });
    process.kill(Number(id), 'SIGKILL');
    await released;
    await this.#driverServer.stop();
    await this.#drive();
  }

  async #drive() {
    const port = await freePort();
    const url = `http://127.0.0.1:${port}`;
    const addresses = ['--host=127.0.0.1', `--port=${port}`, `--target=${this.#windowAddress}`];
    this.#driverServer = run(this.#programs.driver, addresses);
    await waitForServer(url, PATIENCE);
    this.driver = await WebDriver.createSession(new Executor(new HttpClient(url)), {});
  }
}
