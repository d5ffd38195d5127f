import * as z from 'zod';

export const autotests = z.looseObject({ when: z.enum(['ask', 'always', 'never']).default('ask') });
