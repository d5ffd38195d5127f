const KNOWN = /^(AC|FR|NFR|REQ|R|BR|US|UC|CR|SR|AK|CA|ФТ|НФТ|КП|ТР|АС)$/;
const NEVER = /^(STEP|NOTE|PHASE|PAGE|DAY|WEEK|PART|FIG|TABLE|HTTP|ERROR|CODE|UTF|ISO|RFC|SHA|V|Q|B|ШАГ|ЭТАП)$/;
const LEADING =
  /^([[(]?)(\p{L}{1,8}(?:-\p{L}{1,8})?)([-‐‑–_ .]?)#?(\d{1,4}(?:\.\d{1,3})*[a-z]?)(?![\p{L}\d])(\s*[\])]\s*[:：.]?|\s*[:：]|\.(?=\s|$)|\s+[-–—](?=\s)|\s*[–—]|\s*$)?\s*/iu;

export interface Labelled {
  id: string;
  /** The prefix is one that requirements commonly have, unlike a ticket's key. */
  known: boolean;
  /** A mark such as a colon sets the id off from the text. */
  marked: boolean;
  rest: string;
}

/** The id that a text opens with, in capitals. */
export function leadingId(text: string): Labelled | undefined {
  const [whole, , letters = '', joint = '', number = '', mark] = LEADING.exec(text) ?? [];
  if (whole === undefined) return undefined;
  const prefix = letters.toUpperCase();
  const known = KNOWN.test(prefix);
  if (NEVER.test(prefix) || (!known && (mark === undefined || joint === ' '))) return undefined;
  const id = `${prefix}${joint.trim() ? '-' : ''}${number.toLowerCase()}`;
  return { id, known, marked: mark !== undefined, rest: text.slice(whole.length) };
}

/** `AC-02` and `AC2` are one id. */
export const idKey = (id: string): string => id.replace(/-|(?<![\d.])0+(?=\d)/g, '');

export const familyOf = (id: string): string => id.replace(/-?\d.*$/, '');
