import { isDeepStrictEqual } from 'node:util';
import { applyEdits, type JSONPath, modify, type ParseError, parse, printParseErrorCode } from 'jsonc-parser';
import { QaError } from '../../support/errors.ts';
import type { Piece } from './piece.ts';
import { isOurs, nameTaken } from './program.ts';

/** Keys of ours in the object at `at`, or one item of ours in the list there. */
export type Setting = { at: string[]; keys: Record<string, unknown> } | { at: string[]; item: unknown };

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** A JSON file with comments, edited in place so that the rest keeps its text. */
class Document {
  constructor(
    private readonly path: string,
    public text: string,
  ) {
    const errors: ParseError[] = [];
    parse(text, errors, { allowTrailingComma: true });
    const [error] = errors;
    if (!error) return;
    const line = text.slice(0, error.offset).split('\n').length;
    throw this.refusal(`:${line} is not valid JSON (${printParseErrorCode(error.error)})`);
  }

  refusal(cause: string): QaError {
    return new QaError('bad-settings', `${this.path}${cause}.`, 'Mend the file, then repeat.');
  }

  get(at: JSONPath): unknown {
    let value: unknown = parse(this.text, [], { allowTrailingComma: true });
    for (const [depth, key] of at.entries()) {
      if (value === undefined) return undefined;
      if (!isObject(value)) throw this.refusal(`: ${at.slice(0, depth).join('.') || 'its content'} is not an object`);
      value = value[key];
    }
    return value;
  }

  list(at: JSONPath): unknown[] {
    const value = this.get(at) ?? [];
    if (!Array.isArray(value)) throw this.refusal(`: ${at.join('.')} is not a list`);
    return value;
  }

  set(at: JSONPath, value: unknown): void {
    const indent = /^[ \t]+(?=")/m.exec(this.text)?.[0] ?? '  ';
    const formattingOptions = { insertSpaces: !indent.includes('\t'), tabSize: indent.length, eol: '\n' };
    this.text = applyEdits(this.text, modify(this.text, at, value, { formattingOptions }));
  }

  /** Sets each key, and leaves the other keys of each object as they are. */
  merge(at: JSONPath, keys: Record<string, unknown>): void {
    for (const [key, value] of Object.entries(keys)) {
      if (isObject(value)) this.merge([...at, key], value);
      else if (!isDeepStrictEqual(this.get([...at, key]), value)) this.set([...at, key], value);
    }
  }

  /** Removes what is at `at`, and each container that this leaves empty. */
  drop(at: JSONPath): void {
    this.set(at, undefined);
    const parent = at.slice(0, -1);
    if (parent.length > 0 && Object.keys(this.get(parent) ?? {}).length === 0) this.drop(parent);
  }
}

function add(document: Document, path: string, setting: Setting): void {
  if ('keys' in setting) {
    const present = document.get(setting.at);
    if (present !== undefined && !isOurs(present)) throw nameTaken(path);
    document.merge(setting.at, setting.keys);
    return;
  }
  const list = document.list(setting.at);
  const index = list.findIndex(isOurs);
  if (!isDeepStrictEqual(list[index], setting.item)) document.set([...setting.at, index], setting.item);
}

function remove(document: Document, setting: Setting): void {
  if ('item' in setting) {
    const index = document.list(setting.at).findIndex(isOurs);
    if (index >= 0) document.drop([...setting.at, index]);
  } else if (isOurs(document.get(setting.at))) document.drop(setting.at);
}

/** Our entries in a JSON settings file of the user's. */
export function jsonSettings(path: string, settings: Setting[]): Piece {
  return {
    path,
    add(text) {
      const document = new Document(path, text?.trim() ? text : '{}\n');
      for (const setting of settings) add(document, path, setting);
      return document.text;
    },
    remove(text) {
      if (!text.trim()) return text;
      const document = new Document(path, text);
      for (const setting of settings) remove(document, setting);
      return document.text !== text && /^\s*{\s*}\s*$/.test(document.text) ? undefined : document.text;
    },
  };
}
