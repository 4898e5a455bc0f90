import * as fc from 'fast-check';

fc.configureGlobal({ seed: 2009, numRuns: 60 });
