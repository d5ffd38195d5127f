import { existsSync } from 'node:fs';
import { join } from 'node:path';
import en from '../../engine/locales/en.json' with { type: 'json' };
import ru from '../../engine/locales/ru.json' with { type: 'json' };
import type { Project } from '../profile/project.ts';
import { readText } from '../support/files.ts';
import { type Locale, parseLocale } from './locale-file.ts';

export type CaptionKey = keyof typeof en;

/** Gives a caption as plain text; whoever shows it escapes it. `count` chooses among plural forms. */
export interface Captions {
  (key: CaptionKey, values?: Record<string, string | number | undefined>): string;
  /** The tag of the language that the captions are in. */
  language: string;
  /** Says so when the project's language has no captions. */
  notice?: string;
}

const BUILT_IN = new Map<string, Locale>([
  ['en', en],
  ['english', en],
  ['ru', ru],
  ['russian', ru],
]);

function tagOf(language: string): string {
  try {
    return Intl.PluralRules.supportedLocalesOf(language)[0] ?? 'en';
  } catch {
    return 'en';
  }
}

/** The captions of a language, with `own` ones on top. Whatever both lack is English. */
export function captionsFor(language: string, own?: Locale): Captions {
  const builtIn = BUILT_IN.get(language.toLowerCase().replace(/[-_].*/, ''));
  const tag = builtIn === ru ? 'ru' : own ? tagOf(language.replace('_', '-')) : 'en';
  const caption = (key: CaptionKey, values: Parameters<Captions>[1] = {}): string => {
    const translated = own?.[key] ?? builtIn?.[key];
    const forms = translated ?? (en as Locale)[key] ?? key;
    const form = (): Intl.LDMLPluralRule => new Intl.PluralRules(translated ? tag : 'en').select(Number(values.count));
    const template = typeof forms === 'string' ? forms : (forms[form()] ?? forms.other);
    return template.replace(/\{(\w+)\}/g, (_, name: string) => String(values[name] ?? ''));
  };
  const notice = `There are no captions in "${language}", so headings are English. Add .qa/locales/${language}.yaml.`;
  return Object.assign(caption, { language: tag, notice: builtIn || own ? undefined : notice });
}

/** The captions in the profile's language. `.qa/locales/<language>.yaml` adds a language, or rewords one. */
export function captionsOf({ root, profile: { language } }: Project): Captions {
  const file = ['yaml', 'yml', 'json']
    .map((ending) => `.qa/locales/${language}.${ending}`)
    .find((path) => existsSync(join(root, path)));
  return captionsFor(language, file ? parseLocale(readText(join(root, file), file), file, en) : undefined);
}
