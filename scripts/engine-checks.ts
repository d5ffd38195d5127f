export { overBudget } from '../src/learning/engine/budgets.ts';
export { contractBreaks, currentContract } from '../src/learning/engine/contract.ts';
export { describeIdentifier, findIdentifiers } from '../src/learning/engine/identifiers.ts';
