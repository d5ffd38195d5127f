/** Ends each text that we post. By it a post is found again, and our own words are never read as criteria. */
export const markerOf = (key: string): string => `proofmark:${key}`;

export const isOwnPost = (body: string): boolean => /\bproofmark:[0-9a-f]{16}\W*$/.test(body);

export const carries = (body: string, key: string): boolean => body.includes(markerOf(key));
