/** Text to match: the whole of it, or with `~` a part. White space is collapsed on both sides. */
export interface TextMatch {
  text: string;
  partial: boolean;
}

export type Selector =
  | { by: 'role'; role: string; name?: TextMatch }
  | { by: 'label' | 'placeholder' | 'text'; match: TextMatch }
  | { by: 'testid' | 'css' | 'frame'; value: string }
  | { by: 'ref'; ref: string };

/** One link of a target's `>>` chain. */
export type TargetPart = Selector & {
  has?: string[];
  icon?: string;
  /** From 1; negative from the end. */
  nth?: number;
};

export type Target = TargetPart[];
