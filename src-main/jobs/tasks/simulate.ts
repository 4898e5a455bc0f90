import { writeSimulatedDive } from '../../exchange/simulated-dive.ts';
import type { Scenario } from '../../simulation/scenario.ts';

export function simulate(task: { folder: string; scenario: Partial<Scenario>; seed: number }): void {
  writeSimulatedDive(task.folder, task.scenario, task.seed);
}
