import * as z from 'zod';

export const tracker = z.looseObject({ kind: z.string() });
