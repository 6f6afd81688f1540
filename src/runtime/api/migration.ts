import type { MigrationApi } from '../../protocol/migration.js';

// PENDING(runtime)
export function migrationApi(): MigrationApi {
  const pending = () => Promise.reject(new Error('Not built yet.'));
  return { previewMigration: pending, migrate: pending };
}
