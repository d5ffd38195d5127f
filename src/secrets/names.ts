/** The endings of a key that holds a secret, once its words are joined by `_`. */
const SECRET =
  /(?:^|_)(?:pass(?:word|wd|phrase|code)s?(?:_?(?:confirm(?:ation)?|repeat|again|hash|\d))?|pwd|(?<=_)pass|secrets?|secret_key(?:_base)?|token|(?:api|access|private|signing|encryption)_?key|credentials?|authorization|cookie|jwt|otp|totp|cvv|cvc|csrf|xsrf|jsessionid|phpsessid|sessionid)$/;

/** Keys that only look like one. */
const HARMLESS =
  /(?:^|_)(?:page|next|prev|previous|continuation|sync|cancel|design|idempotency)_token$|^(?:has|is|show|hide|use|needs?|requires?|forgot|change|must|allow|can|first|second|last|boarding)_|allow_credentials$/;

const known = new Map<string, boolean>();

/** Whether a JSON key, header, parameter or variable of this name holds a secret. */
export function isSecretName(name: string): boolean {
  let secret = known.get(name);
  if (secret === undefined) {
    const words = name
      .replace(/%5[bd]/gi, '_')
      .replace(/([a-z\d])([A-Z])/g, '$1_$2')
      .replace(/[^a-z\d]+/gi, '_')
      .replace(/_+$/, '')
      .toLowerCase();
    secret = SECRET.test(words) && !HARMLESS.test(words);
    if (known.size < 10_000) known.set(name, secret);
  }
  return secret;
}
