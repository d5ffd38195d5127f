// The words that tell what a part of a task holds. In a language that is not here, ids and lists still count.

const anyOf = (words: string): RegExp =>
  new RegExp(
    words
      .trim()
      .split(/\s*[,\n]\s*/)
      .join('|'),
    'iu',
  );

const CRITERIA = anyOf(`
  acceptance, criteri, requirement, definition of done, done when, ^acs?$, ^dod$, expected (behaviou?r|result|outcome), ^expected$
  критери, требовани, при[её]мк, ожидаем, вимог, очікуван, kriteri, anforderung, erwartet, critère, exigence, attendu
  requisit, critério, esperado, atteso, kryteri, wymagani, oczekiwan, ^eisen, verwacht, kabul, gereksinim
  受け?入れ?(基準|条件), 要件, 完了条件, 期待, 验收, 驗收, 需求, 预期, 인수 ?(기준|조건), 요구 ?사항`);

const EXCLUDED = anyOf(`
  out of scope, not in scope, non-?goals?, вне (рамок|скоупа), не входит, nicht im umfang, hors périmètre
  fuera del? alcance, fora do escopo, 対象外`);

const OTHER = anyOf(`
  reproduc, ^repro\\b, ^steps\\b, ^actual\\b, ^current (behaviou?r|state), ^observed
  ^environments?$, ^(useful |related )?links$, ^references$, ^related\\b, ^see also, ^(\\S+ )?notes?$, ^(open )?questions$
  ^background$, ^context$, ^attachments$, ^screenshots?$, ^logs?$, ^workarounds?$, ^(pre-?conditions?|prerequisites?)$
  ^test (data|accounts?|users?)$, ^(accounts?|credentials)$, ^how to (run|start|test), ^set-?up$, ^changelog$
  воспроизв, ^шаги, відтвор, ^фактическ, ^окружение, ^ссылки, ^примечани, ^заметки, ^вопросы, ^предуслови
  reproduz, ^schritte, ^tatsächlich, ^umgebung, ^hinweise, reprodui, ^étapes, ^pasos, ^passos
  ^notas, riprodu, ^kroki, odtworz, ^stappen, 再現, 复现, 重现, 재현`);

/** Under `other`, such as notes or steps to reproduce, only an id or Gherkin makes a criterion; under `excluded` nothing. */
export type Section = 'criteria' | 'other' | 'excluded' | 'unknown';

/** What stands under a heading, a caption or a field's name. */
export function sectionOf(caption: string): Section {
  const words = caption.replace(/^[^\p{L}]+|[^\p{L}]+$/gu, '');
  if (EXCLUDED.test(words)) return 'excluded';
  return OTHER.test(words) ? 'other' : CRITERIA.test(words) ? 'criteria' : 'unknown';
}

/** Announces a change in a comment, as in "Update to AC2: …". */
export const CHANGE = anyOf(
  'chang, updat, revis, correct, amend, \\bnew\\b, \\bnow\\b, \\badd, instead, clarif, измен, уточн, обнов, теперь, нов[ыа], änder, modifi, cambi, 変更, 更新',
);

/** Reports on a criterion without restating it, as in "AC2: done". */
export const REMARK =
  /^[^\p{L}\d]*(?:(?:pass(?:ed|es)?|fail(?:ed|s)?|ok(?:ay)?|done|fixed|works|verified|tested|implemented|blocked|agreed|lgtm|looks good|готово|сделано|исправлено|проверено|ок)(?:\s*$|\s*[.,;:!(—–-]|\s+(?:in|on|by|for me|now|в|на)\s)|$)|[?？]\s*$/iu;
