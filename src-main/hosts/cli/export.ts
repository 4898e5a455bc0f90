import { exportClicks } from '../../operations/export-clicks.ts';
import { Project } from '../../project/project.ts';

export function exportProject(path: string, out: string): void {
  const project = Project.open(path);
  try {
    console.error(exportClicks(project, out));
  } finally {
    project.close();
  }
}
