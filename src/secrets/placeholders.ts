const STAND_IN =
  /^(?:[*•xX.…-]+|%2A.*|<[^>]*>?|\[[^\]]*\]?|\{\w+\}|\$(?:[A-Z_][A-Z\d_]*|[{(.[].*)|%\w+%|null|none|undefined|true|false|redacted|hidden|masked|string)$|\{\{|\*\*\*/;
const MESSAGE =
  /(?:^| )(?:is|are|was|must|should|cannot|can't|may|does|do|not|too|required|invalid|expired|missing|wrong|incorrect|least|enter|your)(?:[ .]|$)/i;

/** Whether a value under a secret's key is no secret: empty, a stand-in such as `<TOKEN>`, or a message about the field. */
export function isPlaceholder(value: string): boolean {
  const text = value.trim();
  return (
    !text || STAND_IN.test(text) || /^(?:null|none|true|false|redacted|password)$/i.test(text) || MESSAGE.test(text)
  );
}
