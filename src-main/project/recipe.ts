import type { Database } from 'better-sqlite3';
import { changedRecipe, DEFAULT_RECIPE, type Recipe } from '../../src-shared/recipe.ts';

export function loadRecipe(db: Database): Recipe {
  const stored = db.prepare<[], string>('SELECT settings FROM recipe WHERE dive_id = open_dive()').pluck().get();
  return changedRecipe(DEFAULT_RECIPE, JSON.parse(stored ?? '{}') as Partial<Recipe>);
}

export function saveRecipe(db: Database, recipe: Recipe): void {
  const settings = JSON.stringify(recipe);
  if (settings === JSON.stringify(loadRecipe(db))) return;
  db.prepare('INSERT INTO recipe VALUES (open_dive(), ?) ON CONFLICT DO UPDATE SET settings = excluded.settings').run(
    settings,
  );
}
