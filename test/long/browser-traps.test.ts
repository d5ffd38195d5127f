import { testTraps } from '../support/trap-tests.ts';
import { ODDITIES } from '../support/traps/oddities.ts';
import { TIMING } from '../support/traps/timing.ts';

testTraps([...TIMING, ...ODDITIES]);
