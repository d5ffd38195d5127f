import type { Project } from '../../profile/project.ts';
import type { Masker } from '../../secrets/masker.ts';
import { scanText } from '../../secrets/scan.ts';
import { escapePattern } from '../../support/pattern.ts';

/** Something that ties a text to one real project. A secret's own characters are not given. */
export interface Identifier {
  line: number;
  kind: 'host' | 'address' | 'task id' | 'home path' | 'project name' | 'secret';
  text?: string;
}

const ENDINGS =
  'com|org|net|io|dev|ai|co|cloud|tech|info|biz|ru|de|uk|fr|nl|eu|us|ca|cn|jp|br|ua|kz|by|internal|local|corp|lan|intranet';
const NOBODYS_HOST = /(^|[.@/])(example(\.(com|org|net))?|invalid|localhost|127\.0\.0\.1|0\.0\.0\.0)(:\d+)?$/i;
/** Requirements, findings and cases of any project, and standards. */
const NOBODYS_ID = /^(N?FR|AC|REQ|TC|UTF|ISO|RFC|SHA|AES|RSA|MD|CRC|CVE|CWE|WCAG|ES|HTTP|TLS|UTC|GMT|CP|GPT)-/;

const PATTERNS: { kind: Identifier['kind']; pattern: RegExp; except?: RegExp }[] = [
  { kind: 'address', pattern: /(?<![\w.+-])[\w.+-]+@[\w-]+(\.[\w-]+)*\.[a-z]{2,}/gi, except: NOBODYS_HOST },
  { kind: 'address', pattern: /(?<![\w.])(\d{1,3}\.){3}\d{1,3}(?!\.?\d)/g, except: NOBODYS_HOST },
  {
    kind: 'host',
    pattern: /(?<=\b[a-z]+:\/\/([^\s/@]+@)?)[\p{L}\d][\p{L}\d.-]*[\p{L}\d](?![^\s/]*@)/giu,
    except: NOBODYS_HOST,
  },
  {
    kind: 'host',
    pattern: new RegExp(`(?<![\\w.$/-])([a-z\\d-]+\\.)+(${ENDINGS})(?![\\w(-]|\\.\\w)`, 'gi'),
    except: NOBODYS_HOST,
  },
  { kind: 'task id', pattern: /\b[A-Z][A-Z\d]{1,9}-\d+\b/g, except: NOBODYS_ID },
  { kind: 'task id', pattern: /(?<![\w&"'`])([\w.-]+\/[\w.-]+)?#\d{1,5}\b/g },
  { kind: 'home path', pattern: /((?<![\w.])\/(home|Users)\/|[A-Z]:\\Users\\)[^\s/\\]+/g },
];

/** The names by which this project's own things are known, whatever their shape. */
export function projectNames({ profile }: Project, more: (string | undefined)[] = []): string[] {
  const urls = Object.values(profile.environments === 'none' ? {} : profile.environments).map(({ url }) => url);
  const tracker = Object.entries(profile.tracker).flatMap(([key, value]) =>
    ['url', 'project'].includes(key) ? String(value) : [],
  );
  return [...urls, ...tracker, ...more]
    .map((name = '') => (/^https?:/.test(name) && URL.canParse(name) ? new URL(name).hostname : name))
    .filter((name) => name.length > 2 && !NOBODYS_HOST.test(name));
}

const wholeWord = (name: string): RegExp => new RegExp(`(?<![\\p{L}\\d])${escapePattern(name)}(?![\\p{L}\\d])`, 'giu');

/** Every match, also one that is part of another, such as the host of an e-mail address. */
export async function everyIdentifier(text: string, names: string[], masker?: Masker): Promise<Identifier[]> {
  const patterns = [
    ...PATTERNS,
    ...names.map((name) => ({ kind: 'project name' as const, pattern: wholeWord(name), except: undefined })),
  ];
  const secrets = new Set((await scanText(text, 'lesson.md', masker)).map(({ line }) => line));
  return text.split('\n').flatMap((content, index): Identifier[] => {
    const line = index + 1;
    if (secrets.has(line)) return [{ line, kind: 'secret' }];
    return patterns.flatMap(({ kind, pattern, except }) =>
      (content.match(pattern) ?? [])
        .filter((found) => !except?.test(found))
        .map((found) => ({ line, kind, text: found })),
    );
  });
}

/** The one scanner of the retro, the git hooks and CI. What an earlier match on its line contains is not named again. */
export async function findIdentifiers(text: string, names: string[] = [], masker?: Masker): Promise<Identifier[]> {
  const all = await everyIdentifier(text, names, masker);
  const holds = (one: Identifier, part: Identifier): boolean =>
    one.line === part.line && (one.text ?? '').includes(part.text ?? '');
  return all.filter((found, at) => all.findIndex((other) => holds(other, found)) === at);
}

export const describeIdentifier = ({ kind, text }: Identifier): string => (text ? `the ${kind} ${text}` : `a ${kind}`);
