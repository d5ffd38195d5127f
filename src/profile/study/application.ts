import type { Repository } from './repository.ts';

/** How the application starts and where it then answers. `from` names the evidence. */
export interface Application {
  start?: string;
  url?: string;
  from?: string;
}

interface Guess {
  start: string;
  from: string;
  /** Text that may name the port, the most telling first. */
  clues?: string[];
  usualPort?: number;
}

const USUAL_PORTS: [RegExp, number][] = [
  [/\bvite preview/, 4173],
  [/\b(?:vite|svelte-kit|react-router dev)\b/, 5173],
  [/\bastro\b/, 4321],
  [/\bng serve/, 4200],
  [/\b(?:gatsby|uvicorn|runserver)\b/, 8000],
  [/\b(?:vue-cli-service|webpack(?: serve|-dev-server)|http-server|eleventy)\b/, 8080],
  [/\bparcel\b/, 1234],
  [/\b(?:next|nuxt|nuxi|react-scripts|remix|nest|docusaurus|rails)\b/, 3000],
];

const PORT =
  /(?:--port[= ]|\s-p ?|\bport\b[^\n\d]{0,40}?|\.listen\(\s*|(?:localhost|127\.0\.0\.1|0\.0\.0\.0|["']):)([1-9]\d{3,4})\b/i;
const COMPOSE_FILES = ['compose.yaml', 'compose.yml', 'docker-compose.yml', 'docker-compose.yaml'];
const DATA_PORTS = /^(?:1025|1433|3306|5432|5672|6379|9092|9200|11211|27017)$/;

export function studyApplication(repository: Repository): Application {
  const guess = [nodeScript, framework, compose, nodeFile].map((way) => way(repository)).find(Boolean);
  const { PORT: variable = '', APP_PORT = '' } = repository.variables();
  const [command = '', ...sources] = guess?.clues ?? [];
  const documented = repository.text('playwright.config.ts', 'playwright.config.js', 'README.md');
  const port =
    [command, `port ${variable || APP_PORT}`, ...sources].map((clue) => PORT.exec(clue)?.[1]).find(Boolean) ??
    guess?.usualPort ??
    /http:\/\/(?:localhost|127\.0\.0\.1):(\d{2,5})/.exec(documented)?.[1];
  return {
    start: guess?.start,
    from: guess?.from,
    url: port && Number(port) < 65_536 ? `http://localhost:${port}` : undefined,
  };
}

function nodeScript(repository: Repository): Guess | undefined {
  const { scripts = {} } = repository.manifest;
  const name = ['dev', 'start:dev', 'start', 'serve', 'preview'].find(
    (script) => typeof scripts?.[script] === 'string',
  );
  // Beside these, package.json only builds the assets.
  if (!name || repository.first('manage.py', 'artisan', 'bin/rails')) return undefined;
  const script = scripts[name] ?? '';
  const lock = repository.first('pnpm-lock.yaml', 'yarn.lock', 'bun.lock', 'bun.lockb');
  const entry = /[\w./-]+\.[cm]?[jt]s\b/.exec(script)?.[0] ?? repository.manifest.main;
  const configs = ['vite.config.ts', 'vite.config.js', 'vite.config.mjs', 'src/main.ts'];
  return {
    start: lock ? `${/^[a-z]+/.exec(lock)?.[0]} run ${name}` : name === 'start' ? 'npm start' : `npm run ${name}`,
    from: 'package.json',
    clues: [script, repository.text(...(typeof entry === 'string' ? [entry] : []), ...configs)],
    usualPort: USUAL_PORTS.find(([tool]) => tool.test(script))?.[1],
  };
}

function framework(repository: Repository): Guess | undefined {
  const settings = repository.text('src/main/resources/application.properties', 'src/main/resources/application.yml');
  const spring = /server\.port.*|^server:\n(?: .*\n)*/m.exec(settings)?.[0] ?? '';
  const [maven, gradle] = [
    repository.first('mvnw') ? './mvnw' : 'mvn',
    repository.first('gradlew') ? './gradlew' : 'gradle',
  ];
  const ways: [file: string, sign: RegExp, start: string, usualPort?: number][] = [
    ['manage.py', /^/, 'python3 manage.py runserver', 8000],
    ['bin/rails', /^/, 'bin/rails server', 3000],
    ['artisan', /^/, 'php artisan serve', 8000],
    ['mix.exs', /:phoenix/, 'mix phx.server', 4000],
    ['pom.xml', /spring-boot/, `${maven} spring-boot:run`, 8080],
    ['build.gradle', /springframework\.boot/, `${gradle} bootRun`, 8080],
    ['build.gradle.kts', /springframework\.boot/, `${gradle} bootRun`, 8080],
    ['main.py', /FastAPI\(/, 'uvicorn main:app', 8000],
    ['app/main.py', /FastAPI\(/, 'uvicorn app.main:app', 8000],
    ['app.py', /FastAPI\(/, 'uvicorn app:app', 8000],
    ['app.py', /__main__/, 'python3 app.py'],
    ['app.py', /Flask\(/, 'flask run', 5000],
    ['main.go', /^/, 'go run .'],
    ['src/main.rs', /^/, 'cargo run'],
  ];
  const [from, , start, usualPort] =
    ways.find(([file, sign]) => repository.first(file) && sign.test(repository.text(file))) ?? [];
  if (!from || !start) return undefined;
  const source = repository.text(from);
  return {
    start,
    from,
    usualPort: usualPort ?? (/Flask\(/.test(source) ? 5000 : undefined),
    clues: ['', usualPort ? spring : source],
  };
}

function compose(repository: Repository): Guess | undefined {
  const from = repository.first(...COMPOSE_FILES);
  if (!from) return undefined;
  const published = [...repository.text(from).matchAll(/(\d{2,5})\}?:(\d{2,5})\b/g)];
  const port = published.find(([, , inside = '']) => !DATA_PORTS.test(inside))?.[1];
  return port ? { start: 'docker compose up', from, usualPort: Number(port) } : undefined;
}

function nodeFile(repository: Repository): Guess | undefined {
  const from = repository.first('server.js', 'server.mjs', 'app.js', 'app.mjs');
  return from ? { start: `node ${from}`, from, clues: ['', repository.text(from)] } : undefined;
}
